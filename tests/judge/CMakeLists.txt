tactus_test(judge SOURCES beat_test.cpp live_test.cpp rewind_test.cpp rules_test.cpp LIBRARIES Tactus::import)
