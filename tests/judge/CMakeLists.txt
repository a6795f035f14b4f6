tactus_test(judge SOURCES live_test.cpp rules_test.cpp LIBRARIES Tactus::import)
