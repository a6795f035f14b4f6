tactus_test(demo SOURCES demo_test.cpp LIBRARIES tactus_demo)
