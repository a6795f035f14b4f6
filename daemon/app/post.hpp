#pragma once

#include <functional>

namespace tactus {

/// Runs a task on the engine's thread, from any thread.
using Post = std::function<void(std::function<void()>)>;

}  // namespace tactus
