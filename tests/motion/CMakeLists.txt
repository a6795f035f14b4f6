tactus_test(motion SOURCES motion_test.cpp ../support/allocations.cpp)
