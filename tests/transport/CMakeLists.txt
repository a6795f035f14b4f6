tactus_test(transport SOURCES transport_test.cpp LIBRARIES rapidcheck)
