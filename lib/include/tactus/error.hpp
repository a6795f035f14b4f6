#pragma once

#include <stdexcept>

namespace tactus {

/// Input that Tactus refuses. `what()` is one line that names the cause, fit to show to a user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tactus
