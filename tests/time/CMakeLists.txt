tactus_test(time SOURCES tempo_map_test.cpp text_test.cpp LIBRARIES rapidcheck)
