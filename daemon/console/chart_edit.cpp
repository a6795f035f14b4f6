#include "daemon/console/chart_edit.hpp"

#include <fmt/core.h>
#include <tactus/import.hpp>

#include <iomanip>
#include <sstream>

#include "daemon/songs/files/edited_chart.hpp"
#include "daemon/songs/files/file_names.hpp"
#include "daemon/songs/files/load_song.hpp"
#include "lib/files/files.hpp"
#include "lib/import/formats.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/import/typed_argument.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/text.hpp"
#include "lib/verbs/arguments.hpp"

namespace tactus::console {
namespace {

namespace fs = std::filesystem;

/// Nothing if it is in any other format, or damaged.
std::optional<Chart> native_chart_in(const SeenFile& file) {
  try {
    if (importing::extension_of_file(file.path()) != ".json") return std::nullopt;
    const std::string text = file.text();
    return importing::is_native_chart(text) ? std::optional{importing::read_chart(text, {{}, ".json"})}
                                            : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// The file that a song's edits go to, and what they start from.
class Target {
 public:
  Target(const LoadedSong& song, const FileAccess& access) : access_(access) {
    if (song.request.file == SongRequest::demo)
      throw Error("the demo has no file to keep its cues beside: choose a song of your own");
    if (song.request.file.empty() && song.audio_file.empty())
      throw Error("this song has no file to keep its cues beside");
    now_ = load_song(song.request, access, {}, &song);
    for (const std::string& name : {now_.first_chart_file, now_.chart_file}) {
      if (!name.empty() && std::ranges::count(charts_, platform::path_from_utf8(name)) == 0)
        charts_.push_back(platform::path_from_utf8(name));
    }
    if (!charts_.empty() && importing::extension_of_file(charts_.front()) == importing::archive_extension)
      throw Error("this song is in an archive: unpack that into a folder to edit its cues");
    if (!charts_.empty() && take(charts_.front())) return;
    const auto names =
        edited_names(access.locate(song.request.file.empty() ? now_.audio_file : song.request.file),
                     song.request.difficulty);
    for (const fs::path& name : names) {
      // One that lies there unused must not lose its cues, nor take the place of other charts.
      if (take(name) && (!own_ || (charts_.empty() && is_for_this_song()) || &name == &names.back())) return;
    }
    throw Error(printable_path(names.back().filename()) +
                " is there already, and is not a chart of Tactus's own");
  }

  SeenFile& file() { return *file_; }
  const LoadedSong& song() const { return now_; }
  bool is_played() const { return !charts_.empty() && charts_.front() == file_->path(); }
  /// What the editor starts from.
  const Chart& shown() const { return own_ && !is_played() ? *own_ : *now_.song.chart; }

  /// All that the file is to hold.
  std::string text_with(Chart edits) const {
    Chart chart = own_.value_or(*now_.song.chart);
    chart.tempo = std::move(edits.tempo);
    chart.has_tempo = true;
    chart.cues = std::move(edits.cues);
    chart.cue_keys.clear();
    if (!now_.audio_file.empty() && (!own_ || chart.audio.empty()))
      chart.audio = name_in_chart(platform::path_from_utf8(now_.audio_file), file_->path());
    std::vector<std::string> replaced =
        replaced_by(file_->path(), access_).value_or(std::vector<std::string>{});
    for (const fs::path& other : charts_) {
      const std::string name = name_in_chart(other, file_->path());
      if (other != file_->path() && std::ranges::count(replaced, name) == 0) replaced.push_back(name);
    }
    return marked_as_edited(write_chart(chart), replaced);
  }

  /// Whether writing it afresh would drop something that its author typed, such as a comment.
  bool is_handwritten() const {
    if (!own_) return false;
    const auto replaced = replaced_by(file_->path(), access_);
    return file_->text() != (replaced ? marked_as_edited(write_chart(*own_), *replaced) : write_chart(*own_));
  }

 private:
  /// Whether it is missing, or a native chart.
  bool take(const fs::path& name) {
    if (platform::facts_of(name).exists() && !access_.may_open(name)) return false;
    file_.emplace(name);
    own_ = file_->exists() ? native_chart_in(*file_) : std::nullopt;
    return own_ || !file_->exists();
  }

  bool is_for_this_song() const {
    const auto audio = find_media(file_->path().parent_path(), own_->audio);
    return own_->audio.empty() ||
           (audio && platform::same_file(*audio, platform::path_from_utf8(now_.audio_file)));
  }

  const FileAccess& access_;
  LoadedSong now_;
  std::vector<fs::path> charts_;  ///< That the song plays by.
  std::optional<SeenFile> file_;
  std::optional<Chart> own_;  ///< What that holds.
};

Json json_of(const Argument& argument) {
  return std::visit([](const auto& value) { return Json(value); }, argument);
}

/// A page's numbers cannot tell 2 from 2.0, so it hands `exact` back unless it has new `words`.
Json describe(const Cue& cue) {
  Json json{
      {"time", to_seconds(cue.time)}, {"end", cue.end ? Json(to_seconds(*cue.end)) : Json()}, {"id", cue.id}};
  Json exact = Json::array();
  std::string words;
  for (const Argument& argument : cue.arguments) {
    exact.push_back(json_of(argument));
    const std::string text = to_text(argument);
    const bool is_plain =
        !std::holds_alternative<std::string>(argument) ||
        (!text.empty() && text.find_first_of(" \"") == std::string::npos && typed_argument(text) == argument);
    std::ostringstream word;
    is_plain ? word << text : word << std::quoted(text);
    words += (words.empty() ? "" : " ") + word.str();
  }
  json["words"] = words;
  json["exact"] = exact.dump(-1, ' ', false, Json::error_handler_t::replace);
  return json;
}

Json arguments_of(const Json& cue) {
  if (cue.contains("exact")) return Json::parse(cue["exact"].get<std::string>());
  Json arguments = Json::array();
  std::istringstream words(cue.value("words", ""));
  for (std::string word; words >> std::ws && words.peek() != EOF;) {
    const bool is_quoted = words.peek() == '"';
    words >> std::quoted(word);
    arguments.push_back(is_quoted ? Json(word) : json_of(typed_argument(word)));
  }
  return arguments;
}

Chart edits_in(const Json& request) {
  if (request.at("cues").size() > most_edited_cues)
    throw Error(fmt::format("the editor takes at most {} cues", most_edited_cues));
  Json chart{{"tempo", request.at("tempo")}, {"cues", Json::array()}};
  for (const Json& cue : request["cues"])
    chart["cues"].push_back({{"time", cue.at("time")},
                             {"end", cue.value("end", Json())},
                             {"id", cue.at("id")},
                             {"arguments", arguments_of(cue)}});
  Chart edits = importing::read_chart(chart.dump(), {{}, ".json"});
  if (!edits.warnings.empty()) throw Error(edits.warnings.front());
  return edits;
}

}  // namespace

std::string key_of(const LoadedSong& song) {
  const SongRequest& request = song.request;
  const std::string& file = song.audio_file.empty() ? request.file : song.audio_file;
  const std::string whole =
      platform::utf8_of(platform::absolute_path(platform::path_from_utf8(file)).lexically_normal()) + '\n' +
      request.difficulty + '\n' + request.medium;
  return fmt::format("{:016x}", proto::hash_of(proto::Bytes(whole.begin(), whole.end())));
}

Json open_chart(const LoadedSong& song, const TempoMap* played, const FileAccess& access,
                const WritablePlaces& places) {
  Json json{{"song", key_of(song)}, {"has_sound", song.song.sound != nullptr}, {"notes", Json::array()}};
  std::optional<Target> target;
  try {
    target.emplace(song, access);
    json["file"] = readable_name(target->file().path().filename());
    json["version"] = target->file().version();
    places.check(target->file().path());
  } catch (const Error& error) {
    json["refusal"] = error.what();
  }
  const Chart& own = target ? *target->song().song.chart : *song.song.chart;
  const Chart& chart = target ? target->shown() : own;
  if (chart.cues.size() > most_edited_cues)
    throw Error(fmt::format("this song has {} cues, and the editor takes at most {}", chart.cues.size(),
                            most_edited_cues));
  if (&chart != &own)
    json["notes"].push_back(
        "These cues are from a file that the song was not loaded with. Save, and it plays by them.");
  if (song.request.bpm || song.request.first_beat || song.request.meter)
    json["notes"].push_back(
        "This song was given a tempo, a first beat or a metre as it was loaded. Leave those out at the next "
        "start, or they overrule the grid that you save.");

  const TempoMap& tempo = played ? *played : chart.has_tempo ? chart.tempo : own.tempo;
  json["title"] = own.title;
  json["length"] = to_seconds(song.song.sound ? Position{song.song.sound->length}
                                              : song.song.end.value_or(at_seconds(600)));
  json["tempo"] = Json::parse(write_chart({.tempo = tempo, .has_tempo = true}))["tempo"];
  json["cues"] = Json::array();
  for (const Cue& cue : chart.cues) json["cues"].push_back(describe(cue));
  return json;
}

Json save_chart(const LoadedSong& song, const Json& request, const FileAccess& access,
                const WritablePlaces& places) {
  Target target(song, access);
  SeenFile& file = target.file();
  places.check(file.path());
  const std::string name = readable_name(file.path().filename());
  if (request.at("file") != name)
    throw Error(printable(request["file"].get<std::string>()) +
                " has changed since it was opened here, so it is left as it is");
  file.expect(request.at("version"));
  const std::string text = target.text_with(edits_in(request));
  Json reply{{"file", name}};
  if (target.is_handwritten()) reply["copy"] = readable_name(file.keep_copy().filename());
  file.replace(text);
  reply["version"] = file.version();
  return reply;
}

}  // namespace tactus::console
