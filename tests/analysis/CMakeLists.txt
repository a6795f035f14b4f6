tactus_test(analysis SOURCES analysis_test.cpp command_test.cpp LIBRARIES tactus_test_music Tactus::import)
target_compile_definitions(analysis_test PRIVATE TACTUS_PROGRAM="$<TARGET_FILE:tactus>")
add_dependencies(analysis_test tactus)
