#include "daemon/songs/loaded_song.hpp"

#include <tactus/error.hpp>

#include "daemon/actions/routes.hpp"
#include "daemon/songs/cue_keys.hpp"
#include "lib/text/text.hpp"
#include "lib/verbs/limits.hpp"
#include "lib/wire/chart_codec.hpp"
#include "lib/wire/tempo_codec.hpp"
#include "proto/messages.hpp"

namespace tactus {

LoadedSong make_loaded_song(Chart chart, std::shared_ptr<const Sound> sound, const LoadedSong* before) {
  LoadedSong loaded;
  loaded.next_cue_key = before ? carry_cue_keys(*before->song.chart, chart, before->next_cue_key)
                               : static_cast<std::uint32_t>(chart.cues.size());
  loaded.document = std::make_shared<const Document>(wire::encode_chart(chart));
  if (loaded.document->bytes.size() > proto::max_document_bytes)
    throw Error("the chart takes more than 128 MiB to send");
  loaded.tempo_hash = wire::hash_of(chart.tempo);
  loaded.song = Song::of(std::make_shared<const Chart>(std::move(chart)), std::move(sound));
  return loaded;
}

void stage(LoadedSong& loaded, const SongRequest& request) {
  constexpr int hours_in_day = 24;
  Song& song = loaded.song;
  const Staging& staging = request.staging;
  const std::string& own = song.chart->timecode_start;
  // A library's numbers change as it grows.
  const int hour = request.library ? 0 : staging.number % hours_in_day;
  song.track = {staging.number, staging.timecode.value_or(own.empty() ? FrameLabel::of(hour, 0, 0, 0)
                                                                      : parse_frame_label(own))};

  for (const std::string& name : staging.vamps)
    song.vamps.push_back(song.section(name, Position{-longest_duration}).range);
  for (const Section& section : *song.sections) {
    const bool is_named = std::ranges::any_of(
        staging.vamps, [&](const std::string& name) { return same_word(name, section.name); });
    if (is_named || (staging.number > 0 && has_word(section.name, "vamp")))
      song.vamps.push_back(section.range);
  }
  std::erase_if(song.vamps, [](const Loop& vamp) { return vamp.end - vamp.begin < limits::shortest_loop; });
  std::ranges::sort(song.vamps, {}, &Loop::end);
  song.vamps.erase(std::ranges::unique(song.vamps).begin(), song.vamps.end());
  loaded.request = request;
}

LoadedSong with_route_warnings(LoadedSong loaded, const Routes& routes) {
  if (!loaded.song.sound || loaded.request.silent) return loaded;
  std::string names;
  std::string example;
  for (const Stem& stem : loaded.song.sound->stems) {
    if (routes.of(stem)) continue;
    names += (names.empty() ? "" : ", ") + (stem.extra ? "channel " + stem.name : in_quotes(stem.name));
    if (example.empty()) example = stem.extra ? "extra=3-8" : "click=3";
  }
  if (!names.empty()) {
    loaded.warnings.push_back(printable(loaded.song.chart->title) + ": not played, to spare the audience: " +
                              names + "; give a route in the console's Set-up, or like --route " + example);
  }
  return loaded;
}

}  // namespace tactus
