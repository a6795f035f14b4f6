tactus_test(transport SOURCES metronome_test.cpp transport_test.cpp LIBRARIES rapidcheck)
