find_package(nlohmann_json REQUIRED)

tactus_test(text SOURCES text_test.cpp LIBRARIES nlohmann_json::nlohmann_json)
