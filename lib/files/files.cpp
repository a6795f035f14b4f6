#include "lib/files/files.hpp"

#include <tactus/error.hpp>

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/text.hpp"

namespace tactus {

namespace fs = std::filesystem;

namespace {

class FileStream final : public std::streambuf {
 public:
  explicit FileStream(platform::SharedFile file) : file_(std::move(file)) {}

 private:
  int_type underflow() override {
    const std::int64_t count = file_->read(next_, buffer_);
    next_ += count;
    setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(buffer_.front());
  }

  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode mode) override {
    if (from == std::ios::cur) offset += next_ - (egptr() - gptr());
    if (from == std::ios::end) offset += file_->version().bytes;
    return seekpos(offset, mode);
  }

  pos_type seekpos(pos_type place, std::ios::openmode /*mode*/) override {
    if (static_cast<off_type>(place) < 0) return off_type{-1};
    next_ = place;
    setg(nullptr, nullptr, nullptr);
    return place;
  }

  platform::SharedFile file_;
  std::int64_t next_ = 0;  ///< Where the buffer is next filled from.
  std::array<char, 8192> buffer_{};
};

}  // namespace

std::string printable_path(const fs::path& path) { return printable(platform::utf8_of(path)); }

fs::path planned_path(const fs::path& path) {
  if (fs::path real = platform::real_path(path); !real.empty()) return real;
  fs::path full = platform::absolute_path(path);
  const fs::path folder = full.parent_path();
  return folder.native().size() < full.native().size() && platform::on_same_drive(folder, full)
             ? planned_path(folder) / full.filename()
             : full;
}

std::string read_file(const fs::path& path, std::size_t most_mebibytes) {
  return read_file(platform::HeldFile(path), most_mebibytes);
}

std::string read_file(const platform::HeldFile& file, std::size_t most_mebibytes) {
  const auto size = static_cast<std::uint64_t>(file.version().bytes);
  if (size > most_mebibytes << 20)
    throw Error("larger than the limit of " + std::to_string(most_mebibytes) + " MiB");
  std::string bytes(size, '\0');
  bytes.resize(file.read(0, bytes));
  return bytes;
}

std::unique_ptr<std::streambuf> stream_of(platform::SharedFile file) {
  return std::make_unique<FileStream>(std::move(file));
}

bool write_bytes(const fs::path& path, std::string_view contents) {
  std::ofstream file(platform::system_path(path), std::ios::binary);
  file << contents;
  file.close();
  return file.good();
}

void replace_file(const fs::path& path, const std::function<bool(const fs::path&)>& write) {
  const auto refuse = [&](const std::error_code& fault) {
    return Error("cannot write " + printable_path(path) + ": " + fault.message());
  };
  const platform::FileFacts facts = platform::facts_of(path);
  if (facts.kind == platform::FileFacts::Kind::unknown) throw refuse(facts.fault);
  const fs::path target = platform::end_of_links(path);
  // What /dev/stdout leads to may be a file that has no name any more.
  const bool direct = facts.exists() && !platform::facts_of(target).is_file();
  const Draft draft{direct ? fs::path()
                           : fs::path(target).concat(".part" + std::to_string(std::random_device{}()))};

  errno = 0;
  if (!write(direct ? path : draft.path)) throw refuse({errno != 0 ? errno : EIO, std::generic_category()});
  if (direct) return;
  if (const std::error_code fault = platform::move_over(draft.path, target)) throw refuse(fault);
}

void replace_file(const fs::path& path, std::string_view contents) {
  replace_file(path, [&](const fs::path& draft) { return write_bytes(draft, contents); });
}

}  // namespace tactus
