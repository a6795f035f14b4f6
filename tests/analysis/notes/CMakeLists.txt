add_library(tactus_note_band STATIC EXCLUDE_FROM_ALL band.cpp)
target_link_libraries(tactus_note_band PUBLIC tactus_notes PRIVATE tactus_test_music)

tactus_test(notes SOURCES hands_test.cpp notes_test.cpp LIBRARIES tactus_note_band)

if(unit_tests_only)
  return()
endif()
tactus_test(notes_command SOURCES command_test.cpp LIBRARIES tactus_note_band tactus_e2e_support Tactus::import)
target_compile_definitions(notes_command_test PRIVATE TACTUS_PROGRAM="$<TARGET_FILE:tactus>")
add_dependencies(notes_command_test tactus)
