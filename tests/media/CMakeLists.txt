add_subdirectory(demo)
add_subdirectory(keysounds)
tactus_test(audio_file SOURCES audio_file_test.cpp decoder_test.cpp mono_test.cpp LIBRARIES tactus_media tactus_scratch)

if(unit_tests_only)
  return()
endif()
tactus_test(formats SOURCES damage_test.cpp formats_test.cpp refusals_test.cpp LIBRARIES tactus_media tactus_e2e_support)
tactus_thread_cases(formats)
