tactus_test(wire SOURCES wire_test.cpp LIBRARIES tactus_proto rapidcheck)
