#include <dlfcn.h>
#include <tactus/error.hpp>

#include "daemon/platform/library.hpp"

namespace tactus::platform {

Library::Library(const char* name) : handle_(dlopen(name, RTLD_LAZY | RTLD_LOCAL)) {
  if (!handle_) throw Error(dlerror());
}

void* Library::function(const char* name) const {
  void* found = dlsym(handle_, name);
  if (!found) throw Error(dlerror());
  return found;
}

}  // namespace tactus::platform
