#include "lib/import/zip_format.hpp"

#include <zlib.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <ios>
#include <limits>
#include <new>
#include <string_view>
#include <utility>

#include "lib/import/raw_bytes.hpp"
#include "lib/import/reading.hpp"

namespace tactus::importing {
namespace {

constexpr std::string_view file_mark = "PK\3\4";

std::string damaged(std::string_view how) { return "the archive is damaged (" + std::string(how) + ")"; }

/// Fewer where the file ends or cannot be read.
std::string bytes_at(std::streambuf& file, std::uint64_t at, std::size_t size) {
  if (at > std::numeric_limits<std::int64_t>::max()) return "";
  try {
    return file.pubseekpos(static_cast<std::streamoff>(at), std::ios::in) < 0 ? "" : read_up_to(file, size);
  } catch (const std::ios::failure&) {
    return "";
  }
}

/// Takes `size` bytes from the front.
std::string_view take(std::string_view& bytes, std::size_t size) {
  if (bytes.size() < size) throw Error(damaged("its list of files is cut short"));
  return std::exchange(bytes, bytes.substr(size)).substr(0, size);
}

std::uint64_t field(std::string_view bytes, std::size_t at, std::size_t size) {
  take(bytes, at);
  return static_cast<std::uint64_t>(little_endian(take(bytes, size)));
}

std::uint32_t checksum_of(std::string_view bytes, std::uint32_t so_far = 0) {
  return static_cast<std::uint32_t>(
      crc32(so_far, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uInt>(bytes.size())));
}

struct ListPlace {
  std::uint64_t disk;
  std::uint64_t records;
  std::uint64_t size;
  std::uint64_t start;
};

/// An archive ends with a record that says where its list is, and then a comment.
ListPlace find_list(std::streambuf& file) {
  constexpr std::size_t end_bytes = 22;
  constexpr std::size_t locator_bytes = 20;
  constexpr std::uint64_t tail_bytes = locator_bytes + end_bytes + 0xffff;
  const std::uint64_t size = std::max<std::streamoff>(file.pubseekoff(0, std::ios::end, std::ios::in), 0);
  if (size == 0) throw Error("the file is empty");
  const std::string tail = bytes_at(file, size - std::min(size, tail_bytes), tail_bytes);
  for (std::size_t after = tail.size(); after >= end_bytes; --after) {
    const std::size_t at = after - end_bytes;
    const std::string_view end = std::string_view(tail).substr(at, end_bytes);
    if (!end.starts_with("PK\5\6") || field(end, 20, 2) > tail.size() - after) continue;
    if (at >= locator_bytes && tail.compare(at - locator_bytes, 4, "PK\6\7") == 0) {
      const std::string end64 = bytes_at(file, field(tail, at - locator_bytes + 8, 8), 56);
      if (end64.starts_with("PK\6\6"))
        return {field(end64, 16, 4), field(end64, 32, 8), field(end64, 40, 8), field(end64, 48, 8)};
    }
    return {field(end, 4, 2), field(end, 10, 2), field(end, 12, 4), field(end, 16, 4)};
  }
  throw Error(bytes_at(file, 0, 4) == file_mark ? "the archive is cut short: its list of files is missing"
                                                : "not a zip archive");
}

void read_extras(std::string_view extras, ZipRecord& record) {
  constexpr std::uint64_t zip64 = 0x0001;
  constexpr std::uint64_t unicode_name = 0x7075;
  while (extras.size() >= 4) {
    const std::string_view head = take(extras, 4);
    std::string_view data = take(extras, field(head, 2, 2));
    if (field(head, 0, 2) == zip64) {
      for (std::uint64_t* number : {&record.size, &record.packed_size, &record.place}) {
        if (*number == 0xffff'ffff) *number = field(take(data, 8), 0, 8);
      }
    } else if (field(head, 0, 2) == unicode_name && data.size() > 5) {
      // It is stale if a tool that does not know of it has renamed the file.
      if (field(data, 1, 4) == checksum_of(record.name)) record.name = data.substr(5);
    }
  }
}

ZipRecord take_record(std::string_view& list) {
  const std::string_view head = take(list, 46);
  if (!head.starts_with("PK\1\2")) throw Error(damaged("its list of files is not where it says"));
  ZipRecord record{.name = std::string(take(list, field(head, 28, 2))),
                   .size = field(head, 24, 4),
                   .packed_size = field(head, 20, 4),
                   .place = field(head, 42, 4),
                   .checksum = static_cast<std::uint32_t>(field(head, 16, 4)),
                   .method = static_cast<std::uint16_t>(field(head, 10, 2)),
                   .is_encrypted = (field(head, 8, 2) & 1) != 0};
  read_extras(take(list, field(head, 30, 2)), record);
  take(list, field(head, 32, 2));
  std::ranges::replace(record.name, '\0', ' ');
  return record;
}

class Unzipper final : public std::streambuf {
 public:
  Unzipper(std::streambuf& file, ZipRecord record, std::string name)
      : file_(file), rest_(std::move(record)), name_(std::move(name)) {
    if (rest_.is_encrypted) fail("it is encrypted; pack it again with no password");
    if (rest_.method != stored && rest_.method != Z_DEFLATED)
      fail("it is packed by a method that is not read; pack it again as an ordinary zip");
    constexpr std::size_t head_bytes = 30;
    const std::string head = bytes_at(file_, rest_.place, head_bytes);
    if (head.size() < head_bytes || !head.starts_with(file_mark))
      fail(damaged("it is not where it is listed"));
    rest_.place += head_bytes + field(head, 26, 2) + field(head, 28, 2);
    if (inflateInit2(&zlib_, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Unzipper(const Unzipper&) = delete;
  Unzipper& operator=(const Unzipper&) = delete;
  ~Unzipper() override { inflateEnd(&zlib_); }

 private:
  static constexpr std::uint16_t stored = 0;
  static constexpr std::size_t block_bytes = 65'536;

  [[noreturn]] void fail(const std::string& cause) const { throw Error(name_ + ": " + cause); }

  /// Empty after the last.
  std::string next_packed() {
    std::string bytes = bytes_at(file_, rest_.place, std::min<std::uint64_t>(rest_.packed_size, block_bytes));
    rest_.place += bytes.size();
    rest_.packed_size -= bytes.size();
    return bytes;
  }

  std::string next_inflated() {
    std::string bytes(block_bytes, '\0');
    zlib_.next_out = reinterpret_cast<Bytef*>(bytes.data());
    zlib_.avail_out = block_bytes;
    for (int result = Z_OK; result != Z_STREAM_END && zlib_.avail_out > 0;) {
      if (zlib_.avail_in == 0) {
        packed_ = next_packed();
        zlib_.next_in = reinterpret_cast<Bytef*>(packed_.data());
        zlib_.avail_in = static_cast<uInt>(packed_.size());
      }
      // Some tools write no bytes at all for an empty file.
      if (zlib_.total_in == 0 && zlib_.avail_in == 0) break;
      result = inflate(&zlib_, Z_NO_FLUSH);
      if (result != Z_OK && result != Z_STREAM_END) fail(damaged("it does not unpack"));
    }
    bytes.resize(block_bytes - zlib_.avail_out);
    return bytes;
  }

  int_type underflow() override {
    block_ = rest_.method == stored ? next_packed() : next_inflated();
    setg(block_.data(), block_.data(), block_.data() + block_.size());
    if (block_.size() > rest_.size) fail(damaged("it unpacks to more than it states"));
    rest_.size -= block_.size();
    checksum_ = checksum_of(block_, checksum_);
    if (!block_.empty()) return traits_type::to_int_type(block_[0]);
    if (rest_.size > 0) fail(damaged("it unpacks to less than it states"));
    if (checksum_ != rest_.checksum) fail(damaged("its checksum is wrong"));
    return traits_type::eof();
  }

  std::streambuf& file_;
  ZipRecord rest_;  ///< Its place and sizes are of what has yet to be read.
  std::string name_;
  z_stream zlib_{};
  std::string packed_;
  std::string block_;
  std::uint32_t checksum_ = 0;
};

}  // namespace

std::vector<ZipRecord> read_zip_list(std::streambuf& file, std::size_t max_records, std::size_t max_bytes) {
  const auto check_count = [&](std::uint64_t count) {
    check_room(std::min<std::uint64_t>(count, max_records), max_records, "files in an archive");
  };
  const ListPlace place = find_list(file);
  if (place.disk != 0) throw Error("it is one part of a split archive");
  if (place.records > 0) check_count(place.records - 1);
  if (place.size > max_bytes)
    throw Error("its list of files is larger than the limit of " + std::to_string(max_bytes >> 20) + " MiB");
  const std::string bytes = bytes_at(file, place.start, place.size);
  std::vector<ZipRecord> records;
  // Without Zip64 the count wraps around, so there may be more than it says.
  for (std::string_view list = bytes; !list.empty() || records.size() < place.records;) {
    check_count(records.size());
    records.push_back(take_record(list));
  }
  return records;
}

std::unique_ptr<std::streambuf> unzip(std::streambuf& file, const ZipRecord& record,
                                      const std::string& name) {
  return std::make_unique<Unzipper>(file, record, name);
}

}  // namespace tactus::importing
