#include "daemon/songs/files/stems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "daemon/actions/routes.hpp"
#include "lib/text/text.hpp"
#include "lib/verbs/limits.hpp"

namespace tactus {
namespace {

/// A file's first two channels are the music. Any more may be a click, so each is a stem that needs a route.
std::vector<Stem> stems_of_channels(const SampleSource::Format& format, bool keeps_apart) {
  if (format.channels <= 2 || (format.is_surround() && !keeps_apart)) return {Stem{}};
  std::vector<Stem> stems{{.channels = {0, 1}}};
  for (int channel = 2; channel < format.channels; ++channel)
    stems.push_back({.name = std::to_string(channel + 1), .channels = {channel}, .extra = channel - 2});
  return stems;
}

}  // namespace

void add_stems(Sound& sound, const SongRequest& request,
               const std::function<std::shared_ptr<const Sound>(const std::string&)>& open) {
  std::vector<SampleSource::Format> formats{sound.format};
  std::map<std::string, std::size_t> files{{"", 0}};
  std::vector<Stem> stems;
  for (const StemRequest& asked : request.staging.stems) {
    const auto [file, is_new] = files.try_emplace(asked.file, 0);
    if (const auto other = is_new ? open(asked.file) : nullptr) {
      file->second = formats.size();
      formats.push_back(other->format);
      sound.more_files.push_back(other->open);
      sound.length = std::max(sound.length, other->length);
    }
    const int channels = formats[file->second].channels;
    if (std::ranges::any_of(asked.channels, [&](int channel) { return channel >= channels; }))
      throw Error(fmt::format("stem {} asks for a channel that its file lacks: it has {}",
                              in_quotes(asked.name), channels));
    stems.push_back({asked.name, file->second, asked.channels,
                     static_cast<float>(std::pow(10, asked.gain_db / 20)), names_guide(asked.name)});
  }
  if (std::ranges::count(stems, 0, &Stem::file) == 0)
    std::ranges::move(stems_of_channels(sound.format, request.keeps_channels_apart),
                      std::back_inserter(stems));
  if (stems.size() > limits::most_stems) throw Error("a song may have at most 64 stems");

  for (Stem& stem : stems) {
    if (formats[stem.file].channels == 1) stem.channels = {0};
    if (!stem.is_guide) stem.gain *= static_cast<float>(std::pow(10, request.staging.gain_db / 20));
  }
  std::ranges::stable_sort(stems, {}, &Stem::file);
  sound.stems = std::move(stems);
}

}  // namespace tactus
