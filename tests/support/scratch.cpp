#include "tests/support/scratch.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

namespace tactus::test {

Scratch::Scratch() {
  std::string name = (std::filesystem::temp_directory_path() / "tactus-test-XXXXXX").string();
  if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
  folder_ = name;
}

Scratch::~Scratch() {
  std::error_code fault;
  std::filesystem::remove_all(folder_, fault);
}

std::string Scratch::write(const std::string& name, std::string_view content) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::string Scratch::write_audio(const std::string& name, const std::vector<float>& samples, int rate,
                                 int channels) const {
  static const std::map<std::string, int> formats{{".wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT},
                                                  {".flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24},
                                                  {".ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                                  {".opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
                                                  {".mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}};
  SF_INFO info{0, rate, channels, formats.at(std::filesystem::path(name).extension().string())};
  SNDFILE* file = sf_open(write(name, "").c_str(), SFM_WRITE, &info);
  if (!file) throw std::runtime_error(name + ": " + sf_strerror(nullptr));
  // The Vorbis encoder puts a whole write on the stack.
  const sf_count_t block = 4096L * channels;
  for (sf_count_t at = 0; at < std::ssize(samples); at += block) {
    sf_write_float(file, &samples[at], std::min(block, std::ssize(samples) - at));
  }
  sf_close(file);
  return path(name);
}

}  // namespace tactus::test
