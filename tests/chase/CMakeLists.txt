tactus_test(chase SOURCES chase_test.cpp ../support/allocations.cpp)
