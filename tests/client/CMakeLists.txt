tactus_test(offline SOURCES offline_test.cpp ../support/allocations.cpp)
