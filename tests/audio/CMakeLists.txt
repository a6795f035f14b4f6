tactus_test(playback SOURCES ltc_test.cpp playback_test.cpp LIBRARIES tactus_audio tactus_scratch)

if(unit_tests_only)
  return()
endif()
tactus_test(callback SOURCES callback_test.cpp LIBRARIES tactus_audio tactus_demo tactus_e2e_support LABELS realtime)
set_tests_properties(callback PROPERTIES RESOURCE_LOCK sound_server)
tactus_thread_cases(callback)
