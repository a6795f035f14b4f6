#include "daemon/songs/files/load_song.hpp"

#include <fmt/core.h>
#include <tactus/import.hpp>

#include <utility>

#include "daemon/media/demo/demo.hpp"
#include "daemon/media/keysounds/mix.hpp"
#include "daemon/songs/files/edited_chart.hpp"
#include "daemon/songs/files/exported_chart.hpp"
#include "daemon/songs/files/file_names.hpp"
#include "daemon/songs/files/song_audio.hpp"
#include "daemon/songs/files/song_files.hpp"
#include "daemon/songs/files/stems.hpp"
#include "daemon/songs/loaded_song.hpp"
#include "lib/files/files.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/import/reading.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/time/text.hpp"
#include "lib/transport/retime.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

/// A chart that outlasts its audio by more was likely made for other audio, or counts from another start.
constexpr std::chrono::seconds longest_silent_tail{30};

/// One load, from its files to its warnings.
class SongMaker {
 public:
  SongMaker(const SongRequest& request, const FileAccess& access, const StartStep& start_step,
            bool takes_edits)
      : asked_(request), request_(with_stems(request, access)), access_(access), start_step_(start_step) {
    const bool names_chart = !request.chart.empty() && request.chart != SongRequest::beside;
    if (is_demo()) {
      if (names_chart) heard_ = Analysis{demo_chart().tempo};
    } else if (request.silent && request_.file.empty()) {
      return;
    } else if (const fs::path file = access.locate(request_.file); is_chart_file(file)) {
      chart_file_ = file;
    } else {
      audio_.emplace(access, file);
    }
    if (names_chart) (chart_file_.empty() ? chart_file_ : cue_file_) = access.locate(request.chart);
    const bool is_folder = !request.file.empty() && request.file != request_.file;
    const bool looks_beside =
        audio_ && !names_chart && (request.staging.number > 0 || is_folder || !request.chart.empty());
    if (!is_demo())
      choose_charts(access.locate(request.file.empty() ? request_.file : request.file), looks_beside,
                    takes_edits);
    if (audio_ && request.library && request.library->exported) {
      exported_ =
          on_our_times(*request.library->exported,
                       importing::naming_file(audio_->name(), [&] { return access.open(audio_->name()); }));
    }
  }

  ChartAndAudio describe() {
    Chart chart = read_chart();
    retime(chart, request_);
    add_cues(chart);
    try {
      if (audio_) take_facts(chart, *sound_of(audio_->hold()));
    } catch (const Error& error) {
      warnings_.emplace_back(error.what());
    }
    chart.warnings = std::move(warnings_);
    return {std::move(chart), audio_.has_value()};
  }

  LoadedSong load(const LoadedSong* before) {
    const std::string watched = platform::utf8_of(last_chart_file());
    const auto version = watched.empty() ? std::nullopt : version_of(watched);
    Chart chart = read_chart();
    const std::shared_ptr<const Sound> sound = sound_for(chart, before);
    if (!fit_tempo(chart) && audio_)
      warn(audio_->name(), "no beat was heard, so it ticks at 120 BPM; give its bpm to set the tempo");
    // A chart is its author's word on the cues, and on their numbers.
    if (heard_ && chart_file_.empty() && audio_ && sound) chart.cues = cues_on(chart.tempo, *sound);
    add_cues(chart);
    if (exported_) take_exported(chart, *sound);
    if (sound) take_facts(chart, *sound);
    if (!request_.staging.title.empty()) chart.title = request_.staging.title;
    if (chart.title.empty()) chart.title = readable_name(platform::path_from_utf8(request_.file).stem());

    LoadedSong loaded = make_loaded_song(std::move(chart), sound, before);
    if (!before) loaded.song.check(request_.entrance);
    loaded.warnings = std::move(warnings_);
    stage(loaded, asked_);
    loaded.rights = access_.rights();
    loaded.first_chart_file = platform::utf8_of(chart_file_);
    loaded.chart_file = watched;
    loaded.audio_file = audio_ ? audio_->key() : "";
    loaded.chart_version = version;
    return loaded;
  }

 private:
  bool is_demo() const { return request_.file == SongRequest::demo; }
  const fs::path& last_chart_file() const { return cue_file_.empty() ? chart_file_ : cue_file_; }

  void choose_charts(const fs::path& song, bool looks_beside, bool takes_edits) {
    std::vector<fs::path> charts{std::exchange(chart_file_, {}), std::exchange(cue_file_, {})};
    std::erase(charts, fs::path());
    if (looks_beside) charts = charts_beside(song, access_);
    if (takes_edits) take_edited_chart(charts, song, request_.difficulty, looks_beside, access_, warnings_);
    if (charts.empty() && !looks_beside && audio_ && takes_edits) mention_sheet(song);
    // An edited chart holds only the difficulty that it was made from.
    if (!charts.empty() && takes_edits && replaced_by(charts.front(), access_)) options_ = {};
    for (const fs::path& file : charts) {
      if (!cue_file_.empty()) {
        warn(file, "not used, since a song takes two charts at most");
      } else if (!looks_beside || is_usable(file)) {
        (chart_file_.empty() ? chart_file_ : cue_file_) = file;
      }
    }
  }

  /// A song that is played by itself takes only the chart that is named.
  void mention_sheet(const fs::path& song) {
    for (const fs::path& file : charts_beside(song, access_)) {
      if (importing::extension_of_file(file) == ".csv")
        warn(file, "not used: to run its cues, name it with --chart, or with chart= after load");
    }
  }

  /// A text beside a song is as likely to be its words.
  bool is_usable(const fs::path& file) {
    try {
      if (importing::extension_of_file(file) == ".txt")
        access_.open_chart(file).read({}, audio_->name(),
                                      [](const std::string& /*audio*/) { return TempoMap(); });
      return true;
    } catch (const Error& error) {
      warnings_.push_back(std::string(error.what()) + "; so it gives its song no cues");
      return false;
    }
  }

  void warn(const fs::path& file, const std::string& text) {
    warnings_.push_back(printable_path(file) + ": " + text);
  }

  std::function<void(double)> step(std::string_view name, const fs::path& file) const {
    return start_step_ ? start_step_(name, file) : [](double) {};
  }

  Chart chart_in(const fs::path& file, const importing::ChartFile& opened, const ImportOptions& options,
                 std::function<TempoMap(const std::string&)> song_tempo) {
    Chart chart = opened.read(options, audio_ ? audio_->name() : "", std::move(song_tempo));
    for (const std::string& warning : std::exchange(chart.warnings, {})) warn(file, warning);
    return chart;
  }

  /// The song's own chart, which is empty for bare audio. It also finds the audio that this names.
  Chart read_chart() {
    if (chart_file_.empty()) return is_demo() ? demo_chart() : Chart{};
    opened_.emplace(access_.open_chart(chart_file_));
    Chart chart = chart_in(chart_file_, *opened_, options_, [this](const std::string& audio) {
      find_audio(audio);
      return bars_of({});
    });
    find_audio(chart.audio);
    return chart;
  }

  void find_audio(const std::string& name) {
    if (audio_ || is_demo()) return;
    const std::vector<StemRequest>& stems = request_.staging.stems;
    if (name.empty() && !stems.empty()) audio_.emplace(access_, access_.locate(stems.front().file));
    if (name.empty()) return;
    if (const auto found = SongAudio::find(access_, chart_file_, *opened_, name)) audio_.emplace(*found);
  }

  std::shared_ptr<Sound> sound_of(HeldAudio audio) {
    if (!audio.open) return nullptr;
    const auto source = audio.open();
    if (const auto fault = source->take_fault()) warnings_.push_back(*fault);
    return std::make_shared<Sound>(
        Sound{std::move(audio.open), source->format(), std::move(audio.title), std::move(audio.artist)});
  }

  /// Gives a chart what only its sound knows.
  void take_facts(Chart& chart, const Sound& sound) {
    if (chart.title.empty()) chart.title = sound.title;
    if (chart.artist.empty()) chart.artist = sound.artist;
    const Duration length = sound.length;
    chart.length = length;
    if (const auto last = last_event(chart); last && *last > Position{length + longest_silent_tail}) {
      warn(last_chart_file(), fmt::format("it goes on until {:.1f} s, but its audio ends at {:.1f} s",
                                          to_seconds(*last), to_seconds(length)));
    }
  }

  /// Gives a chart the tempo map that it plays by. False if that is only a guess.
  bool fit_tempo(Chart& chart) {
    if (!chart.has_tempo && exported_ && exported_->has_tempo) {
      chart.tempo = exported_->tempo;
      chart.has_tempo = true;
    }
    const bool is_stated = chart.has_tempo || request_.bpm;
    if (!is_stated && !heard_ && audio_)
      heard_ = audio_->analyze(request_.meter, step("finding the beat", audio_->name()));
    SongRequest changes = request_;
    if (!is_stated && heard_) {
      chart.tempo = heard_->tempo;
      if (audio_) changes.meter.reset();
    }
    retime(chart, changes);
    return is_stated || heard_;
  }

  /// The sections that were heard, on bar lines that `first-beat` may have moved, even past the audio's end.
  std::vector<Cue> cues_on(const TempoMap& tempo, const Sound& sound) {
    heard_->tempo = tempo;
    const Position end{sound.length};
    std::vector<Cue> cues = heard_->cues();
    std::erase_if(cues, [&](const Cue& cue) { return cue.time >= end; });
    for (Cue& cue : cues) {
      if (cue.end > end) cue.end = end;
    }
    return cues;
  }

  /// A chart beside the song has the last word on its name and its cues.
  void take_exported(Chart& chart, const Sound& sound) {
    if (chart.title.empty()) chart.title = exported_->title;
    if (chart.artist.empty()) chart.artist = exported_->artist;
    if (!chart_file_.empty()) return;
    if (exported_->has_tempo) {
      heard_ = audio_->analyze({}, step("finding the sections", audio_->name()));
      if (heard_) chart.cues = cues_on(heard_->tempo, sound);
    }
    chart.cues.insert(chart.cues.end(), exported_->cues.begin(), exported_->cues.end());
    normalize(chart);
  }

  /// What a cue sheet's bars are counted against.
  TempoMap bars_of(Chart timing) {
    if (fit_tempo(timing)) return timing.tempo;
    throw Error(std::string("it counts in bars, and ") +
                (audio_ ? "no beat was heard in its song" : "has no song to take them from") +
                ": give the song's audio, chart or bpm, or put a BPM row above the header");
  }

  /// Adds the cues of the second chart to one that is retimed already.
  void add_cues(Chart& chart) {
    if (cue_file_.empty()) return;
    const Chart added =
        chart_in(cue_file_, access_.open_chart(cue_file_), {},
                 [&](const std::string& /*audio*/) { return chart.has_tempo ? chart.tempo : bars_of({}); });
    tactus::add_cues(chart, added, request_);
  }

  std::shared_ptr<const Sound> sound_for(const Chart& chart, const LoadedSong* before) {
    if (is_demo()) return before ? before->song.sound : with_own_stems(sound_of({demo_audio()}));
    if (audio_)
      return before && before->audio_file == audio_->key() ? before->song.sound
                                                           : with_own_stems(sound_of(audio_->hold()));
    if (request_.silent) return nullptr;
    if (!chart.audio.empty()) {
      const bool on_share = platform::is_share(platform::path_from_utf8(chart.audio));
      throw Error(printable_path(chart_file_) + ": cannot find its audio, " + in_quotes(chart.audio) +
                  (on_share
                       ? "; a chart may not lead to a network share, so load the audio with this as its chart"
                       : ""));
    }
    return chart.keysounds.empty() ? nullptr : keysounds_of(chart);
  }

  std::shared_ptr<const Sound> with_own_stems(std::shared_ptr<Sound> sound) {
    if (!sound) return sound;
    add_stems(*sound, request_, [&](const std::string& name) -> std::shared_ptr<const Sound> {
      const fs::path file = access_.locate(name);
      return audio_ && platform::same_file(file, audio_->name()) ? nullptr
                                                                 : sound_of(SongAudio(access_, file).hold());
    });
    return sound;
  }

  std::shared_ptr<const Sound> keysounds_of(const Chart& chart) {
    std::vector<std::string> missing;
    const MayOpen may_open = [this](const fs::path& path) { return access_.may_open(path); };
    auto sound = sound_of({mix_keysounds(chart, chart_file_.parent_path(),
                                         step("loading the sounds", chart_file_), may_open, &missing)});
    if (!missing.empty()) {
      warn(chart_file_, fmt::format("{} of its sounds are missing or damaged, such as {}", missing.size(),
                                    in_quotes(missing.front())));
    }
    return with_own_stems(std::move(sound));
  }

  const SongRequest& asked_;
  const SongRequest request_;  ///< With its stems.
  const FileAccess& access_;
  const StartStep& start_step_;
  ImportOptions options_{request_.difficulty, request_.medium, request_.seed};
  fs::path chart_file_;
  fs::path cue_file_;                           ///< A second chart, which adds its cues to the first.
  std::optional<importing::ChartFile> opened_;  ///< The first chart.
  std::optional<SongAudio> audio_;
  std::optional<Analysis> heard_;
  std::optional<Chart> exported_;
  std::vector<std::string> warnings_;
};

}  // namespace

std::optional<FileVersion> version_of(const std::string& file) {
  const platform::FileFacts facts = platform::facts_of(platform::path_from_utf8(file));
  if (!facts.is_file()) return std::nullopt;
  return FileVersion{static_cast<std::int64_t>(facts.version.written),
                     static_cast<std::uint64_t>(facts.version.bytes)};
}

LoadedSong load_song(const SongRequest& request, const FileAccess& access, const StartStep& start_step,
                     const LoadedSong* before) {
  return SongMaker(request, access, start_step, true).load(before);
}

ChartAndAudio describe_song(const SongRequest& request, const FileAccess& access,
                            const StartStep& start_step) {
  return SongMaker(request, access, start_step, false).describe();
}

std::vector<std::string> difficulties_of(const std::string& file, const FileAccess& access) {
  const fs::path path = access.locate(file);
  if (!is_chart_file(path)) return {};
  return access.open_chart(path).difficulties();
}

}  // namespace tactus
