#include "daemon/songs/load_song.hpp"

#include <fmt/core.h>
#include <tactus/import.hpp>

#include "daemon/analysis/cache.hpp"
#include "daemon/media/audio_file.hpp"
#include "daemon/media/demo/demo.hpp"
#include "daemon/media/keysounds/mix.hpp"
#include "daemon/songs/retime.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

std::shared_ptr<const Sound> sound_of(SourceFactory open) {
  if (!open) return nullptr;
  const SampleSource::Format format = open()->format();
  return std::make_shared<const Sound>(Sound{std::move(open), format});
}

fs::path audio_named_by(const Chart& chart, const fs::path& file, const MayOpen& may_open) {
  const auto found = find_media(file.parent_path(), chart.audio);
  if (!found || !may_open(*found)) {
    throw Error(
        fmt::format("{}: cannot find its audio, {}", printable(file.string()), in_quotes(chart.audio)));
  }
  return *found;
}

std::shared_ptr<const Sound> keysounds_of(const Chart& chart, const fs::path& file, const MayOpen& may_open,
                                          const LoadHooks& hooks) {
  std::vector<std::string> missing;
  auto sound = sound_of(mix_keysounds(chart, file.parent_path(), hooks.progress("loading the sounds", file),
                                      may_open, &missing));
  if (!missing.empty()) {
    hooks.warn(fmt::format("{}: {} of its sounds are missing or damaged, such as {}",
                           printable(file.string()), missing.size(), in_quotes(missing.front())));
  }
  return sound;
}

void find_tempo(Chart& chart, const fs::path& audio, const LoadHooks& hooks) {
  if (const auto analysis = analyze_cached(audio, hooks.progress("finding the beat", audio))) {
    chart.tempo = analysis->tempo;
  } else {
    hooks.warn(printable(audio.string()) +
               ": no beat was heard, so it ticks at 120 BPM; give --bpm to set the tempo");
  }
}

}  // namespace

std::optional<FileVersion> version_of(const fs::path& file) {
  std::error_code fault;
  const FileVersion version{fs::last_write_time(file, fault), fs::file_size(file, fault)};
  return fault ? std::nullopt : std::optional{version};
}

SongFiles load_song(const SongRequest& request, const MediaFolders& folders, const LoadHooks& hooks,
                    const SongFiles* before) {
  const MayOpen may_open = [&](const fs::path& path) { return !request.remote || folders.holds(path); };
  SongFiles files;
  Chart chart;
  std::shared_ptr<const Sound> sound;
  if (request.file == SongRequest::demo) {
    chart = demo_chart();
    sound = before ? before->loaded.song.sound : sound_of(demo_audio());
  } else {
    const fs::path file = folders.locate(request.file, request.remote);
    (is_chart_file(file) ? files.chart : files.audio) = file;
  }
  if (!request.chart.empty()) {
    if (!files.chart.empty())
      throw Error(printable(request.file) + " is a chart already, so it takes no other chart");
    files.chart = folders.locate(request.chart, request.remote);
  }
  if (!files.chart.empty()) {
    files.chart_version = version_of(files.chart);
    chart = load_chart(files.chart, {request.difficulty, request.medium, request.seed});
    if (files.audio.empty() && !sound && !chart.audio.empty())
      files.audio = audio_named_by(chart, files.chart, may_open);
  }

  if (!files.audio.empty()) {
    const bool same = before && before->audio == files.audio;
    sound = same ? before->loaded.song.sound : sound_of(hold_audio_file(files.audio));
  } else if (!sound && !chart.keysounds.empty()) {
    sound = keysounds_of(chart, files.chart, may_open, hooks);
  }

  if (!chart.has_tempo && !request.bpm && !files.audio.empty()) find_tempo(chart, files.audio, hooks);
  retime(chart, request);
  if (chart.title.empty()) chart.title = fs::path(request.file).stem().string();
  const auto length = sound ? std::optional{sound->format.length()} : std::nullopt;
  files.loaded = LoadedSong::of(Song::of(std::make_shared<const Chart>(std::move(chart)), length, sound));
  if (before) files.loaded.song.id = before->loaded.song.id;
  return files;
}

}  // namespace tactus
