#include "tests/support/scratch.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <tuple>

#include "daemon/analysis/sound_file.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"

namespace tactus::test {

std::filesystem::path Scratch::file(const std::string& name) const {
  return (folder_ / platform::path_from_utf8(name)).make_preferred();
}

std::string Scratch::path(const std::string& name) const { return platform::utf8_of(file(name)); }

std::vector<std::string> Scratch::names(const std::string& subfolder) const {
  std::vector<std::string> found;
  std::ignore = platform::list_folder(file(subfolder), [&](const platform::FolderEntry& entry) {
    found.push_back(platform::utf8_of(entry.path.filename()));
    return true;
  });
  std::ranges::sort(found);
  return found;
}

std::string Scratch::write(const std::string& name, std::string_view content) const {
  platform::make_folders(file(name).parent_path());
  if (!write_bytes(file(name), content)) throw std::runtime_error("cannot write " + path(name));
  return path(name);
}

std::string Scratch::write_audio(const std::string& name, const std::vector<float>& samples, int rate,
                                 int channels) const {
  static const std::map<std::string, int> formats{{".wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT},
                                                  {".flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24},
                                                  {".ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                                  {".opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
                                                  {".mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}};
  write(name, "");
  const SoundFile sound =
      create_sound_file(file(name), {0, rate, channels, formats.at(name.substr(name.rfind('.')))});
  if (!sound) throw std::runtime_error(name + ": " + sf_strerror(nullptr));
  // The Vorbis encoder puts a whole write on the stack.
  const sf_count_t block = sf_count_t{4096} * channels;
  for (sf_count_t at = 0; at < std::ssize(samples); at += block) {
    sf_write_float(sound.get(), &samples[at], std::min(block, std::ssize(samples) - at));
  }
  return path(name);
}

}  // namespace tactus::test
