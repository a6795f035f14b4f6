#include <windows.h>
#include <tactus/error.hpp>

#include "daemon/platform/library.hpp"

namespace tactus::platform {

Library::Library(const char* name) : handle_(LoadLibraryA(name)) {
  if (!handle_) throw Error(std::string(name) + " cannot be loaded; it belongs beside tactus.exe");
}

void* Library::function(const char* name) const {
  const FARPROC found = GetProcAddress(static_cast<HMODULE>(handle_), name);
  if (!found) throw Error(std::string("the library has no function ") + name);
  return reinterpret_cast<void*>(found);
}

// Windows reads a library's pages only as they are used.
void Library::release_pages() const {}

std::string library_name(const std::string& name, int version) {
  return name + "-" + std::to_string(version) + ".dll";
}

}  // namespace tactus::platform
