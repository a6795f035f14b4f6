#include "daemon/songs/files/unpacked_file.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <cerrno>
#include <fstream>

#include "daemon/platform/file.hpp"
#include "lib/files/files.hpp"
#include "lib/import/reading.hpp"
#include "lib/platform/path.hpp"

namespace tactus {

platform::SharedFile unpack_file(const importing::Archive& archive, const importing::Archive::Entry& entry) {
  const auto packed = archive.open(entry);
  const Draft draft(platform::make_temporary_file());
  std::ofstream file(platform::system_path(draft.path), std::ios::binary);
  while (file && packed->sgetc() != std::streambuf::traits_type::eof())
    file << importing::read_up_to(*packed, packed->in_avail());
  file.close();
  if (!file) {
    throw Error(fmt::format("cannot unpack {} into {}: {}", in_quotes(entry.name),
                            printable_path(draft.path.parent_path()),
                            std::generic_category().message(errno)));
  }
  return platform::share_file(draft.path);
}

}  // namespace tactus
