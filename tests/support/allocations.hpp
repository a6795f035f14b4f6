// A test that includes this also lists allocations.cpp among its sources.
#pragma once

#include <cstddef>

/// How often this thread has allocated. Compare two readings.
std::size_t allocations();
