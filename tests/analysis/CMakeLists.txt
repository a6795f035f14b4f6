tactus_test(analysis SOURCES analysis_test.cpp saved_files_test.cpp LIBRARIES tactus_test_music tactus_scratch)
add_subdirectory(notes)

if(unit_tests_only)
  return()
endif()
tactus_test(analyze_command SOURCES command_test.cpp LIBRARIES tactus_test_music tactus_e2e_support Tactus::import)
target_compile_definitions(analyze_command_test PRIVATE TACTUS_PROGRAM="$<TARGET_FILE:tactus>")
add_dependencies(analyze_command_test tactus)
