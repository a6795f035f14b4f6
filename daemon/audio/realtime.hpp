#pragma once

#include <boost/lockfree/spsc_queue.hpp>

/// Marks what the audio callback runs. RealtimeSanitizer stops the program if it allocates, locks or does IO.
#if defined(__has_feature)
#if __has_feature(realtime_sanitizer)
#define TACTUS_REALTIME noexcept [[clang::nonblocking]]
#endif
#endif
#ifndef TACTUS_REALTIME
#define TACTUS_REALTIME noexcept
#endif

namespace tactus {

/// Wait-free, for one producer and one consumer. A push to a full ring fails and says so.
template <class Item>
using Ring = boost::lockfree::spsc_queue<Item>;

}  // namespace tactus
