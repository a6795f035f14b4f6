#include "daemon/app/place_keeper.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "daemon/platform/folders.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

std::string hash_of_file(const std::filesystem::path& file) {
  const std::string name = platform::utf8_of(platform::absolute_path(file).lexically_normal());
  return fmt::format("{:016x}", proto::hash_of(proto::Bytes(name.begin(), name.end())));
}

/// Knows it again in a list that has been edited since.
std::string name_of(const LoadedSong& song) {
  const std::string& file = song.audio_file.empty() ? song.chart_file : song.audio_file;
  return file.empty() ? song.request.file : hash_of_file(platform::path_from_utf8(file));
}

}  // namespace

PlaceKeeper::PlaceKeeper(const Settings& settings, std::function<void(std::string)> warn)
    : resumes_(settings.resumes), warn_(std::move(warn)) {
  const std::filesystem::path folder = platform::user_cache_folder();
  if (folder.empty()) return;
  const std::filesystem::path show =
      settings.song.file.empty() ? settings.config_file : platform::path_from_utf8(settings.song.file);
  file_ = folder / "places" / (hash_of_file(show) + ".json");
}

std::string PlaceKeeper::take_up(Opening& opening, const LoadedSong& single) const {
  if (file_.empty())
    return resumes_ ? "there is no home folder to keep the place in, so --resume does nothing" : "";
  if (!platform::facts_of(file_).exists()) return {};
  if (!resumes_)
    return "the last run did not end cleanly: before anything plays, start again with --resume to return to "
           "its place";
  try {
    const auto place = nlohmann::json::parse(read_file(file_, 1));
    const std::span<const LoadedSong> songs =
        opening.songs.empty() ? std::span(&single, 1) : std::span<const LoadedSong>(opening.songs);
    const auto is_it = [&](const LoadedSong& song) {
      return name_of(song) == place.at("song").get<std::string>();
    };
    const auto index = place.at("number").get<std::size_t>() - 1;
    const auto song = index < songs.size() && is_it(songs[index])
                          ? songs.begin() + static_cast<std::ptrdiff_t>(index)
                          : std::ranges::find_if(songs, is_it);
    if (song == songs.end())
      return "the song of the last run is no longer here, so this one starts from the top";
    opening.first = static_cast<std::size_t>(song - songs.begin());
    if (place.contains("position"))
      opening.position =
          std::min(at_seconds(place["position"].get<double>()), song->song.end.value_or(Position::max()));
    return fmt::format("resumed {}{}", in_quotes(song->song.chart->title),
                       opening.position ? fmt::format(" at {:.1f} s", to_seconds(*opening.position)) : "");
  } catch (const std::exception&) {
    return printable_path(file_) + " is damaged, so this run starts from the top";
  }
}

void PlaceKeeper::keep(const Engine& engine, std::span<const Event> shown, DaemonTime now) {
  const Timeline& timeline = timeline_at(engine.schedule().history(), now);
  has_played_ = has_played_ || timeline.state == State::playing;
  // After each cue, so that none is given again.
  if (std::exchange(epoch_, timeline.epoch) != timeline.epoch ||
      std::ranges::count(shown, EventType::cue, &Event::type) > 0)
    write_at_ = now;
  if (now < write_at_ || !has_played_ || file_.empty() || is_writing_) return;
  const SetList& songs = engine.songs();
  // The next song has been taken, and is about to begin.
  if (timeline.chart != engine.schedule().newest().chart) return;
  write_at_ = now + 250ms;

  const bool is_under_way = engine.runs_song() && timeline.state != State::stopped &&
                            (songs.size() == 0 || timeline.track.number > 0);
  const LoadedSong* song = is_under_way || !songs.standing_by() ? &songs.playing() : songs.standing_by();
  nlohmann::json place{{"song", name_of(*song)}, {"number", song->song.track.number}};
  if (is_under_way && songs.has_played()) {
    const LoopPlace at = timeline.place_at(now);
    place["position"] =
        to_seconds(timeline.counts_in(at) ? *timeline.entry : at.position + (timeline.rate > 0 ? 1us : 0us));
  }
  const std::string text = place.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  if (std::exchange(written_, text) == text) return;
  is_writing_ = true;
  writer_->run([this, text] {
    try {
      platform::make_folders(file_.parent_path());
      replace_file(file_, text);
    } catch (const Error& error) {
      if (!std::exchange(has_failed_, true))
        warn_(std::string("the place is not being kept for --resume: ") + error.what());
    }
    is_writing_ = false;
  });
}

void PlaceKeeper::end_cleanly() {
  writer_.reset();
  // A run that played nothing leaves the place of a crash for the next.
  if (has_played_ && !file_.empty()) platform::remove_file(file_);
  file_.clear();
}

}  // namespace tactus
