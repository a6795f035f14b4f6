#include "daemon/app/cli/matches.hpp"

#include <fmt/core.h>

#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/analysis/progress_line.hpp"
#include "daemon/app/cli/print.hpp"
#include "daemon/app/config/settings.hpp"
#include "daemon/library/library.hpp"

namespace tactus::cli {

void print_matches(SampleSource& audio, const std::vector<std::string>& library) {
  Settings settings;
  for (const std::string& place : library) add_library(settings, place);
  std::optional<Library> songs;
  Recogniser recogniser([&](SongId song) { return songs->rows_of(song); });
  const Progress indexed = progress_line("indexing the songs", settings.library.front(), false);
  songs.emplace(settings.library,
                Library::Hooks{[&](const LibraryEntry& entry) { recogniser.update(entry); }, print_warning,
                               [&](LibraryProgress progress) {
                                 indexed(1 - static_cast<double>(progress.waiting) /
                                                 static_cast<double>(std::max<std::size_t>(
                                                     progress.ready + progress.waiting, 1)));
                               }});
  songs->scan();

  recogniser.listen(audio.format().rate);
  std::vector<Recognition> results;
  analysis::for_each_mono_block(audio, [&](std::span<const float> samples, double /*share*/) {
    recogniser.feed(samples, results);
    for (const auto& [heard, match] : results) {
      const bool is_sure = match && match->certainty == Match::Certainty::sure;
      print(fmt::format("{:.4f}\t{}\t{:.4f}\n", to_seconds(heard),
                        is_sure ? printable(songs->request_of(match->song)->file) : "-",
                        is_sure ? to_seconds(match->position) : 0));
    }
    results.clear();
  });
}

}  // namespace tactus::cli
