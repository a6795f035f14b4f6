find_package(nlohmann_json REQUIRED)

tactus_test(text SOURCES decimal_test.cpp text_test.cpp LIBRARIES nlohmann_json::nlohmann_json)
