#include "lib/files/files.hpp"

#include <tactus/error.hpp>

#include <cerrno>
#include <fstream>
#include <random>

#include "lib/text/text.hpp"

namespace tactus {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path, std::size_t most_mebibytes) {
  std::error_code fault;
  const auto status = fs::status(path, fault);
  if (fault) throw Error(fault.message());
  if (!fs::is_regular_file(status))
    throw Error(fs::is_directory(status) ? "not a file, but a folder" : "not a file");
  const std::uintmax_t size = fs::file_size(path, fault);
  if (fault) throw Error(fault.message());
  if (size > most_mebibytes << 20)
    throw Error("larger than the limit of " + std::to_string(most_mebibytes) + " MiB");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(std::generic_category().message(errno));
  std::string bytes(size, '\0');
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

void replace_file(const fs::path& path, const std::function<bool(const fs::path&)>& write) {
  std::error_code fault;
  // A device, a pipe or a link is written through, and not replaced.
  const auto status = fs::symlink_status(path, fault);
  const bool direct = fs::exists(status) && !fs::is_regular_file(status);
  fs::path draft = path;
  if (!direct) draft += ".part" + std::to_string(std::random_device{}());

  errno = 0;
  fault.clear();
  if (!write(draft)) {
    fault.assign(errno != 0 ? errno : EIO, std::generic_category());
  } else if (!direct) {
    fs::rename(draft, path, fault);
  }
  if (!fault) return;
  const std::string cause = fault.message();
  if (!direct) fs::remove(draft, fault);
  throw Error("cannot write " + printable(path.string()) + ": " + cause);
}

void replace_file(const fs::path& path, std::string_view contents) {
  replace_file(path, [&](const fs::path& draft) {
    std::ofstream file(draft, std::ios::binary);
    file << contents;
    file.close();
    return file.good();
  });
}

}  // namespace tactus
