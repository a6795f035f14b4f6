#pragma once

namespace tactus::test {

/// Moves this process, and all that it starts, to a new network namespace that has only loopback.
/// Call it before any thread is made. False, with the cause in `errno`, if the system does not allow it.
bool enter_own_network();

}  // namespace tactus::test
