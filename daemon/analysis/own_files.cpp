#include "daemon/analysis/own_files.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <fstream>
#include <optional>
#include <utility>

#include "daemon/platform/file.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "proto/bytes.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t checksum_digits = 16;
constexpr std::string_view checksum_mark = blank_checksum.substr(0, blank_checksum.size() - checksum_digits);

struct FileChecksum {
  std::size_t place = 0;  ///< Of its digits.
  std::string stated;
  std::string actual;  ///< Of the whole file, with zeros for those digits.
};

/// Nothing if the file cannot be read, or has no checksum in its first block.
std::optional<FileChecksum> checksum_of(const fs::path& path) {
  std::ifstream file(platform::system_path(path), std::ios::binary);
  std::string block(std::size_t{1} << 16, '\0');
  const auto read_block = [&] { block.resize(file.read(block.data(), std::ssize(block)).gcount()); };
  read_block();
  const std::size_t mark = block.find(checksum_mark);
  if (mark == std::string::npos || block.size() - mark < blank_checksum.size()) return std::nullopt;
  const std::size_t place = mark + checksum_mark.size();
  const std::string stated = block.substr(place, checksum_digits);
  block.replace(mark, blank_checksum.size(), blank_checksum);
  std::uint64_t hash = 0;
  for (; !block.empty(); read_block()) hash = proto::hash_of(proto::Writer().u64(hash).raw(block).take());
  if (file.bad()) return std::nullopt;
  return FileChecksum{place, stated, fmt::format("{:016x}", hash)};
}

bool fill_in_checksum(const fs::path& path) {
  const auto checksum = checksum_of(path);
  if (!checksum) return true;  // It is whole all the same, and will be kept as a user's file is.
  std::fstream file(platform::system_path(path), std::ios::binary | std::ios::in | std::ios::out);
  file.seekp(static_cast<std::streamoff>(checksum->place)) << checksum->actual;
  file.close();
  return file.good();
}

}  // namespace

OwnFile::OwnFile(fs::path path, bool force) : path_(std::move(path)), force_(force) { check(); }

void OwnFile::check() const {
  const std::string name = printable_path(path_);
  using Kind = platform::FileFacts::Kind;
  const platform::FileFacts facts = platform::facts_of(path_);
  if (facts.kind == Kind::missing) {
    if (!platform::facts_of(platform::absolute_path(path_).parent_path()).is_folder())
      throw Error("cannot write " + name + ": there is no such folder");
    return;
  }
  if (facts.fault) throw Error("cannot write " + name + ": " + facts.fault.message());
  if (facts.is_folder()) throw Error("cannot write " + name + ": it is a folder");
  // A terminal or a pipe holds nothing that could be lost.
  if (force_ || facts.kind == Kind::stream) return;

  std::string_view cause = "is there already, and is not known to be Tactus's own";
  if (facts.is_file()) {
    const auto checksum = checksum_of(path_);
    if (checksum && checksum->stated != checksum->actual) {
      cause = "has been edited since Tactus wrote it";
    } else if (facts.read_only) {
      cause = "is read-only";
    } else if (checksum || facts.version.bytes == 0) {
      return;
    }
  }
  throw Error(
      fmt::format("{} {}, so it is kept; choose another name, or add --force to replace it", name, cause));
}

void OwnFile::write(const std::function<bool(const fs::path&)>& fill) const {
  check();
  replace_file(path_, [&](const fs::path& draft) {
    if (!fill(draft)) return false;
    if (draft == path_) return true;
    if (!fill_in_checksum(draft) || !platform::flush_to_disk(draft)) return false;
    check();
    return true;
  });
}

void OwnFile::write(std::string_view contents) const {
  write([&](const fs::path& draft) { return write_bytes(draft, contents); });
}

}  // namespace tactus
