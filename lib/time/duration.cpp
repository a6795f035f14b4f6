#include "lib/time/duration.hpp"

namespace tactus {

Duration from_seconds(double seconds) { return from_nanoseconds(seconds * 1e9); }
Duration from_milliseconds(double milliseconds) { return from_nanoseconds(milliseconds * 1e6); }

}  // namespace tactus
