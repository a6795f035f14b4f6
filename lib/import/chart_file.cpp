#include "lib/import/chart_file.hpp"
#include "lib/import/encoding.hpp"

#include <fmt/core.h>

#include <utility>

#include "lib/files/files.hpp"
#include "lib/import/games/beatmap_set.hpp"
#include "lib/import/games/game_delay.hpp"
#include "lib/import/games/song_folder.hpp"
#include "lib/import/reading.hpp"
#include "lib/platform/path.hpp"

namespace tactus {

namespace fs = std::filesystem;

namespace importing {
namespace {

/// StepMania does not mind a wrong name, so packs are full of them.
void take_from_song_folder(Chart& chart, MediaFinder& finder, const fs::path& simfile, bool needs_music) {
  const std::vector<std::string> files = finder.names();
  const auto mend = [&](std::string& name, const std::string& guess) {
    if (!guess.empty() && !finder.find(name)) name = guess;
  };
  mend(chart.banner, guess_banner(files));
  mend(chart.background, guess_background(files));
  if (!needs_music) return;
  const std::string named = chart.audio;
  mend(chart.audio, guess_music(files, readable_file_name(platform::utf8_of(simfile.filename()))));
  if (!named.empty() && chart.audio != named)
    warn(chart,
         fmt::format("its audio, {}, is missing, so {} plays", in_quotes(named), in_quotes(chart.audio)));
}

}  // namespace

ChartFile::ChartFile(fs::path path, FileGuard guard)
    : path_(std::move(path)), extension_(extension_of_file(path_)), guard_(std::move(guard)) {
  naming_file(path_, [&] {
    if (extension_ == archive_extension) {
      archive_ = std::make_unique<Archive>(stream_of(guard_.open(path_)));
    } else {
      bytes_ = read_file(*guard_.open(path_));
    }
  });
}

std::vector<std::string> ChartFile::difficulties() const {
  return naming_file(path_, [&]() -> std::vector<std::string> {
    if (archive_) return BeatmapSet(*archive_).difficulties();
    return difficulties_in(bytes_, extension_);
  });
}

Chart ChartFile::read(const ImportOptions& options, const fs::path& played,
                      std::function<TempoMap(const std::string&)> song_tempo) const {
  return naming_file(path_, [&] {
    Chart chart = archive_ ? BeatmapSet(*archive_).read(options.difficulty)
                           : read_chart(bytes_, {options, extension_, std::move(song_tempo)});
    archive_ ? fit_to_archive(chart, played) : fit_to_folder(chart, played);
    return chart;
  });
}

/// Audio that cannot be read has none: whoever goes on to play it says why.
Duration ChartFile::delay_of(Game game, const fs::path& audio) const {
  try {
    return game_delay(game, *stream_of(guard_.open(audio)));
  } catch (const std::runtime_error&) {
    return {};
  }
}

void ChartFile::fit_to_archive(Chart& chart, const fs::path& played) const {
  if (const Archive::Entry* audio = archive_->find("", chart.audio)) {
    chart.audio = audio->name;
    remove_delay(chart, game_delay(Game::osu, *archive_->open(*audio)));
  } else if (!played.empty()) {
    remove_delay(chart, delay_of(Game::osu, played));
  } else if (!chart.audio.empty()) {
    warn(chart,
         fmt::format("its audio, {}, is not in the archive, so it has no sound", in_quotes(chart.audio)));
    chart.audio.clear();
  }
}

void ChartFile::fit_to_folder(Chart& chart, const fs::path& played) const {
  const Game game = game_of(extension_);
  if (game == Game::none) return;
  MediaFinder finder(path_.parent_path(), guard_.may_open);
  if (game == Game::stepmania)
    take_from_song_folder(chart, finder, path_, played.empty() && chart.samples.empty());

  if (!chart.keysounds.empty()) {
    // Each sample has a delay of its own, so the sounds move and the notes stay.
    std::vector<Duration> delays;
    delays.reserve(chart.samples.size());
    for (const std::string& sample : chart.samples) {
      const auto file = finder.find(sample);
      delays.push_back(file ? delay_of(game, *file) : Duration{});
    }
    for (Keysound& keysound : chart.keysounds) keysound.time += delays[keysound.sample];
    normalize(chart);
  }
  if (game == Game::beatoraja) return;

  // The chart was timed against the file that it names, whatever copy of the song plays.
  const auto found = finder.find(chart.audio);
  const bool is_as_named = found && extension_of_file(*found) == extension_of(chart.audio);
  if (!played.empty() && !is_as_named) {
    remove_delay(chart, delay_of(game, played));
  } else if (found) {
    if (!is_as_named) chart.audio = without_extension(chart.audio) + platform::utf8_of(found->extension());
    remove_delay(chart, delay_of(game, *found));
  }
}

}  // namespace importing

Chart load_chart(const fs::path& path, const ImportOptions& options) {
  return importing::ChartFile(path).read(options);
}

std::vector<std::string> list_difficulties(const fs::path& path) {
  return importing::ChartFile(path).difficulties();
}

std::string read_from_archive(const fs::path& archive, std::string_view name) {
  return importing::naming_file(archive, [&] {
    const importing::Archive files(stream_of(platform::share_file(archive)));
    const importing::Archive::Entry* entry = files.find("", name);
    if (!entry) throw Error("the archive does not hold " + in_quotes(name));
    return files.read(*entry);
  });
}

}  // namespace tactus
