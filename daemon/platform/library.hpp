#pragma once

namespace tactus::platform {

/// A shared library, which stays loaded until the process ends. Both methods throw `Error`.
class Library {
 public:
  explicit Library(const char* name);
  void* function(const char* name) const;

 private:
  void* handle_;
};

}  // namespace tactus::platform
