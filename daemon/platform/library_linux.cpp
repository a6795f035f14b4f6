#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <span>

#include "daemon/platform/library.hpp"

namespace tactus::platform {

void Library::release_pages() const {
  // On these no library has its read-only pages patched by the loader, so the files still hold the same.
#if defined(__x86_64__) || defined(__aarch64__)
  link_map* first = nullptr;
  if (dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&first)) != 0) return;
  // They come in the order of loading. Those before this one may be serving the audio callback.
  const auto release = [](dl_phdr_info* library, std::size_t /*size*/, void* data) {
    link_map*& awaited = *static_cast<link_map**>(data);
    if (awaited && awaited->l_addr != library->dlpi_addr) return 0;
    awaited = nullptr;
    const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
    for (const ElfW(Phdr) & segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
      const std::uintptr_t begin = (library->dlpi_addr + segment.p_vaddr + page - 1) / page * page;
      const std::uintptr_t end = (library->dlpi_addr + segment.p_vaddr + segment.p_filesz) / page * page;
      if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0 || end <= begin) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      madvise(reinterpret_cast<void*>(begin), end - begin, MADV_DONTNEED);
    }
    return 0;
  };
  dl_iterate_phdr(release, static_cast<void*>(&first));
#endif
}

std::string library_name(const std::string& name, int version) {
  return "lib" + name + ".so." + std::to_string(version);
}

}  // namespace tactus::platform
