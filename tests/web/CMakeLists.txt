find_package(nlohmann_json REQUIRED)

tactus_test(site SOURCES site_test.cpp LIBRARIES tactus_web nlohmann_json::nlohmann_json)

if(unit_tests_only)
  return()
endif()
tactus_test(web SOURCES server_test.cpp web_peer.cpp
            LIBRARIES tactus_e2e_support tactus_web nlohmann_json::nlohmann_json)
add_dependencies(web_test tactus)
tactus_thread_cases(web)
