#include "daemon/app/config/text_file.hpp"

#include <tactus/import.hpp>

#include <fstream>

#include "lib/files/files.hpp"
#include "lib/import/encoding.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/time/text.hpp"

namespace tactus {

std::string read_settings_text(const std::filesystem::path& file) {
  constexpr std::size_t largest = 1 << 20;
  try {
    const platform::FileFacts facts = platform::facts_of(file);
    if (facts.fault) throw Error(facts.fault.message());
    if (facts.is_folder()) throw Error("it is a folder");
    std::ifstream in(platform::system_path(file), std::ios::binary);
    if (!in) throw Error("it cannot be read");
    std::string bytes(largest + 1, '\0');
    bytes.resize(static_cast<std::size_t>(in.read(bytes.data(), std::ssize(bytes)).gcount()));
    if (bytes.size() > largest) throw Error("it is larger than 1 MiB");
    return decode_text(bytes);
  } catch (const Error& error) {
    throw Error(printable_path(file) + ": " + error.what());
  }
}

std::string read_key_file(const std::filesystem::path& file) {
  return std::string(trimmed(read_settings_text(file)));
}

}  // namespace tactus
