tactus_test(import
  SOURCES bms_test.cpp cue_script_test.cpp json_test.cpp limits_test.cpp midi_test.cpp osu_test.cpp
          saved_files_test.cpp simfile_test.cpp
  LIBRARIES tactus_scratch Tactus::import)
target_compile_definitions(import_test PRIVATE TACTUS_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
