#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <tactus/error.hpp>

#include <array>
#include <cerrno>
#include <climits>
#include <string>

#include "lib/platform/disk.hpp"
#include "lib/platform/held_file.hpp"

namespace tactus::platform {
namespace {

namespace fs = std::filesystem;
using Kind = FileFacts::Kind;

Kind kind_of(mode_t mode) {
  if (S_ISREG(mode)) return Kind::file;
  if (S_ISDIR(mode)) return Kind::folder;
  return S_ISCHR(mode) || S_ISFIFO(mode) ? Kind::stream : Kind::other;
}

FileFacts facts_in(const struct stat& status) {
#ifdef __APPLE__
  const timespec written = status.st_mtimespec;
#else
  const timespec written = status.st_mtim;
#endif
  return {.kind = kind_of(status.st_mode),
          .read_only = (status.st_mode & S_IWUSR) == 0,
          .version = {status.st_size,
                      static_cast<std::uint64_t>(written.tv_sec) * 1'000'000'000 + written.tv_nsec}};
}

FileFacts facts_of_handle(int handle) {
  struct stat status{};
  fstat(handle, &status);
  return facts_in(status);
}

}  // namespace

FileFacts facts_of(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) == 0) return facts_in(status);
  return {errno == ENOENT || errno == ENOTDIR ? Kind::missing : Kind::unknown,
          {errno, std::generic_category()}};
}

fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored);
}

fs::path end_of_links(const fs::path& path) {
  constexpr int most_links = 40;
  std::error_code fault;
  fs::path end = path;
  for (int count = 0; count < most_links && fs::is_symlink(end, fault); ++count)
    end = end.parent_path() / fs::read_symlink(end, fault);
  return end;
}

bool same_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  return fs::equivalent(one, other, ignored);
}

std::error_code list_folder(const fs::path& folder, const std::function<bool(const FolderEntry&)>& visit) {
  std::error_code fault;
  for (fs::directory_iterator item(folder, fault), end; !fault && item != end; item.increment(fault)) {
    std::error_code ignored;
    if (!visit({item->path(), !item->is_symlink(ignored) && item->is_directory(ignored)})) break;
  }
  return fault;
}

void make_folders(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
}

void remove_file(const fs::path& path) { unlink(path.c_str()); }

std::error_code move_over(const fs::path& draft, const fs::path& target) {
  std::error_code fault;
  // Some file systems have no permissions, so a fault here is passed over.
  if (const fs::file_status status = fs::status(target, fault); !fault)
    fs::permissions(draft, status.permissions(), fault);
  fs::rename(draft, target, fault);
  return fault;
}

// Opening a pipe would wait for its writer.
HeldFile::HeldFile(const fs::path& path)
    : handle_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)) {
  if (handle_ < 0) throw Error(std::generic_category().message(errno));
  const FileFacts facts = facts_of_handle(handle_);
  if (facts.is_file()) return;
  close(handle_);
  throw Error(why_not_file(facts));
}

HeldFile::~HeldFile() { close(handle_); }

DiskVersion HeldFile::version() const { return facts_of_handle(handle_).version; }

fs::path HeldFile::real_path() const {
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};
  return fcntl(handle_, F_GETPATH, path.data()) == 0 ? path.data() : "";
#else
  std::error_code ignored;
  return fs::read_symlink("/proc/self/fd/" + std::to_string(handle_), ignored);
#endif
}

std::int64_t HeldFile::read(std::int64_t offset, std::span<char> bytes) const {
  std::int64_t done = 0;
  while (done < std::ssize(bytes)) {
    const ssize_t count = pread(handle_, &bytes[done], bytes.size() - done, offset + done);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) break;
    done += count;
  }
  return done;
}

}  // namespace tactus::platform
