# A case with the tag [linux] needs JACK, or something else that Wine lacks. tests/systems/windows/end_to_end runs
# the others against the Windows program.
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
tactus_test(e2e SOURCES ${sources} LIBRARIES tactus_asio tactus_e2e_support tactus_test_music nlohmann_json::nlohmann_json)
target_compile_definitions(e2e_test PRIVATE TACTUS_CONFIG_FOLDER="${PROJECT_SOURCE_DIR}/config")
add_dependencies(e2e_test tactus)
set_tests_properties(e2e PROPERTIES RESOURCE_LOCK sound_server)
tactus_thread_cases(e2e)
