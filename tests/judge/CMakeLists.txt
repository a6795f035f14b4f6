tactus_test(judge SOURCES calibration_test.cpp live_test.cpp rules_test.cpp LIBRARIES Tactus::import)
