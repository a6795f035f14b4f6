#include "daemon/console/show_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/platform/file.hpp"
#include "lib/files/files.hpp"
#include "lib/import/encoding.hpp"
#include "lib/import/reading.hpp"
#include "lib/platform/path.hpp"

namespace tactus::console {

namespace fs = std::filesystem;

void WritablePlaces::check(const fs::path& file) const {
  const fs::path folder = platform::absolute_path(platform::end_of_links(file)).parent_path();
  const auto is_there = [&](const fs::path& own) {
    return platform::same_file(platform::absolute_path(own).parent_path(), folder);
  };
  if (media_.is_media(folder) || std::ranges::any_of(show_files_, is_there)) return;
  throw Error(printable_path(file.filename()) +
              " would be outside the media folders: add its folder under Set-up");
}

SeenFile::SeenFile(fs::path path) : path_(std::move(path)) {
  constexpr std::size_t most_mebibytes = 128;
  if (platform::facts_of(path_).kind != platform::FileFacts::Kind::missing)
    bytes_ = importing::naming_file(path_, [&] { return read_file(path_, most_mebibytes); });
}

std::string SeenFile::text() const {
  return bytes_ ? importing::naming_file(path_, [&] { return decode_text(*bytes_); }) : "";
}

std::string SeenFile::version() const {
  return bytes_ ? fmt::format("{:016x}", proto::hash_of(proto::Bytes(bytes_->begin(), bytes_->end()))) : "";
}

void SeenFile::expect(const std::string& seen) const {
  if (seen != version())
    throw Error(printable_path(path_.filename()) +
                " has changed since it was opened here, so it is left as it is");
}

void SeenFile::replace(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (platform::facts_of(path_).read_only)
    throw Error(printable_path(path_) + " is read-only, so it is left as it is");
  const bool has_returns = bytes_ && bytes_->find('\r') != std::string::npos;
  std::string bytes(bytes_ && bytes_->starts_with(byte_order_mark) ? byte_order_mark : "");
  for (const char letter : text) {
    if (letter == '\n' && has_returns) bytes += '\r';
    bytes += letter;
  }
  replace_file(path_, [&](const fs::path& draft) {
    if (!write_bytes(draft, bytes) || !platform::flush_to_disk(draft)) return false;
    SeenFile(path_).expect(version());
    return true;
  });
  bytes_ = std::move(bytes);
}

fs::path SeenFile::keep_copy() const {
  // A link that leads nowhere would be written through.
  const auto is_taken = [](const fs::path& name) {
    return platform::facts_of(name).exists() || platform::end_of_links(name).filename() != name.filename();
  };
  fs::path copy = fs::path(path_).concat(".before");
  for (int number = 2; is_taken(copy); ++number)
    copy = fs::path(path_).concat(fmt::format(".{}.before", number));
  replace_file(copy, bytes_.value_or(""));
  return copy;
}

}  // namespace tactus::console
