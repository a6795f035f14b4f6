// example_song PATH writes the daemon's demo as PATH.ogg and PATH.json, for the Godot example.
#include <tactus/import.hpp>

#include <sndfile.h>

#include <fstream>
#include <iostream>

#include "daemon/media/demo/demo.hpp"

namespace {

void write_song(const std::string& path) {
  const auto source = tactus::demo_audio()();
  const auto format = source->format();
  SF_INFO info{
      .samplerate = format.rate, .channels = format.channels, .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(sf_open((path + ".ogg").c_str(), SFM_WRITE, &info),
                                                           sf_close);
  if (!file) throw std::runtime_error(sf_strerror(nullptr));
  constexpr std::int64_t block = 4096;
  std::vector<float> samples(block * format.channels);
  for (std::int64_t first = 0; first < format.frames; first += block) {
    source->read(first, samples);
    const std::int64_t frames = std::min(block, format.frames - first);
    if (sf_writef_float(file.get(), samples.data(), frames) != frames)
      throw std::runtime_error(sf_strerror(file.get()));
  }
  tactus::Chart chart = tactus::demo_chart();
  chart.audio = "song.ogg";
  if (!(std::ofstream(path + ".json") << tactus::write_chart(chart)))
    throw std::runtime_error("cannot write the chart");
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::invalid_argument("usage: example_song PATH");
    write_song(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
