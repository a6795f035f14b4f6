// An entry has two parts, the marks and the rows. Before them are a stamp, and each one's size and checksum.
#include "daemon/library/print_cache.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <tuple>

#include "lib/files/files.hpp"
#include "lib/platform/path.hpp"
#include "proto/bytes.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

/// Rises when the layout, the rows or the marks change.
constexpr std::uint32_t print_version = 1;
constexpr std::int64_t head_bytes = 32;

std::uint64_t print_stamp(platform::DiskVersion audio) {
  return proto::hash_of(proto::Writer().u32(print_version).i64(audio.bytes).u64(audio.written).take());
}

proto::Bytes bytes_at(const platform::HeldFile& file, std::int64_t offset, std::int64_t count) {
  std::string text(static_cast<std::size_t>(std::min(count, file.version().bytes)), '\0');
  text.resize(static_cast<std::size_t>(file.read(offset, text)));
  return {text.begin(), text.end()};
}

}  // namespace

std::string cache_name_of(const fs::path& path) {
  return fmt::format("{:016x}", proto::hash_of(proto::Writer().raw(platform::utf8_of(path)).take()));
}

fs::path PrintCache::entry_of(const fs::path& song) const { return folder_ / cache_name_of(song); }

proto::Bytes PrintCache::part_of(const fs::path& song, platform::DiskVersion version, int part) const {
  if (folder_.empty() || !platform::facts_of(entry_of(song)).is_file()) return {};
  try {
    const platform::HeldFile file(entry_of(song));
    const proto::Bytes head = bytes_at(file, 0, head_bytes);
    proto::Reader in(head);
    const std::uint64_t stamp = in.u64();
    const std::array<std::int64_t, 2> sizes{in.u32(), in.u32()};
    const std::array checksums{in.u64(), in.u64()};
    if (stamp != print_stamp(version) || file.version().bytes != head_bytes + sizes[0] + sizes[1]) return {};
    proto::Bytes bytes = bytes_at(file, head_bytes + part * sizes[0], sizes.at(part));
    if (proto::hash_of(bytes) == checksums.at(part)) return bytes;
  } catch (const Error&) {
    return {};
  }
  platform::remove_file(entry_of(song));
  return {};
}

recognition::Marks PrintCache::marks_of(const fs::path& song, platform::DiskVersion version) const {
  const proto::Bytes bytes = part_of(song, version, 0);
  recognition::Marks marks(bytes.size() / sizeof(std::uint64_t));
  proto::Reader in(bytes);
  for (std::uint64_t& word : marks) word = in.u64();
  return marks;
}

recognition::PackedRows PrintCache::rows_of(const fs::path& song, platform::DiskVersion version) const {
  return part_of(song, version, 1);
}

void PrintCache::keep(const fs::path& song, platform::DiskVersion version, const recognition::Marks& marks,
                      const recognition::PackedRows& rows) const {
  if (folder_.empty()) throw Error("there is no home folder");
  proto::Writer words;
  for (const std::uint64_t word : marks) words.u64(word);
  const proto::Bytes first = words.take();
  proto::Writer out;
  out.u64(print_stamp(version))
      .u32(static_cast<std::uint32_t>(first.size()))
      .u32(static_cast<std::uint32_t>(rows.size()));
  const proto::Bytes entry =
      out.u64(proto::hash_of(first)).u64(proto::hash_of(rows)).raw(first).raw(rows).take();
  platform::make_folders(folder_);
  replace_file(entry_of(song), std::string(entry.begin(), entry.end()));
}

void PrintCache::keep_only(const std::set<fs::path>& songs) const {
  if (folder_.empty()) return;
  std::set<fs::path> wanted;
  for (const fs::path& song : songs) wanted.insert(cache_name_of(song));
  std::ignore = platform::list_folder(folder_, [&](const platform::FolderEntry& entry) {
    // A longer name is that of a draft, which another daemon may be writing.
    const fs::path name = entry.path.filename();
    if (name.native().size() == 16 && !wanted.contains(name)) platform::remove_file(entry.path);
    return true;
  });
}

}  // namespace tactus
