#include "daemon/platform/library.hpp"

namespace tactus::platform {

// macOS has no call that gives back a library's pages. It takes them by itself when memory is short.
void Library::release_pages() const {}

// A bare name would be looked for in the working folder, and not in Homebrew's. The build sets the run path.
std::string library_name(const std::string& name, int version) {
  return "@rpath/lib" + name + "." + std::to_string(version) + ".dylib";
}

}  // namespace tactus::platform
