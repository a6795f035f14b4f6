// Recognition on the mixes that mixes/known.py has made. docs/performance.md gives the method.
// Arguments: FOLDER SECONDS MIXES SONGS... The mixes are heard with the library at its second size.
#include <fmt/core.h>

#include <future>
#include <random>

#include "daemon/media/audio_file.hpp"
#include "tests/bench/known_mix.hpp"
#include "tests/bench/measure.hpp"

namespace {

using namespace tactus;
using namespace tactus::bench;
namespace fs = std::filesystem;

/// The real songs, and made-up ones that have only a print.
class Stock {
 public:
  explicit Stock(const fs::path& real) {
    setenv("XDG_CACHE_HOME", scratch_.path("cache").c_str(),
           1);  // NOLINT(concurrency-mt-unsafe): no thread yet.
    fs::copy(real, folder());
    double seconds = 0;
    std::vector<SongId> ids;
    Library library({folder()}, {[&](const LibraryEntry& entry) { ids.push_back(entry.id); },
                                 [](const std::string&) {}, [](LibraryProgress) {}});
    const LocalTime start = now();
    library.scan();
    const double took = to_seconds(now() - start);
    for (const SongId id : ids) {
      real_.push_back(library.rows_of(id));
      seconds += 1.0 * static_cast<double>(real_.back().size()) / row_bytes / recognition::rows_per_second;
    }
    count_ = std::ssize(ids);
    record("indexing", {{"songs", count_}, {"minutes", seconds / 60}, {"speed", seconds / took}});
  }

  fs::path folder() const { return scratch_.file("library"); }

  /// After the first thousand, they are links to those.
  void grow_to(std::ptrdiff_t count) {
    const fs::path entries = scratch_.file("cache/tactus/library") / cache_name_of(folder());
    const auto file_of = [&](std::ptrdiff_t number) { return folder() / fmt::format("made/{}.ogg", number); };
    for (; count_ < count; ++count_) {
      if (count_ >= distinct) {
        const fs::path model = file_of(std::ssize(real_) + count_ % (distinct - std::ssize(real_)));
        fs::create_hard_link(model, file_of(count_));
        fs::create_hard_link(entries / cache_name_of(model), entries / cache_name_of(file_of(count_)));
      } else {
        const fs::path file = scratch_.write(fmt::format("library/made/{}.ogg", count_), "");
        const recognition::PackedRows rows = made_up();
        PrintCache(entries).keep(file, platform::facts_of(file).version,
                                 recognition::marks_of(recognition::Print(rows)), rows);
      }
    }
  }

 private:
  static constexpr std::size_t row_bytes = recognition::row_bands / 2;
  static constexpr std::ptrdiff_t distinct = 1000;

  /// Four minutes, of pieces of the real songs at other tempos, and from 6 to 58 semitones round the bands.
  recognition::PackedRows made_up() {
    recognition::PackedRows rows;
    for (int piece = 0; piece < 12; ++piece) {
      const recognition::PackedRows& song = real_[random_() % real_.size()];
      const std::size_t turn = 3 + random_() % (row_bytes - 5);
      const double speed = 0.8 + static_cast<double>(random_() % 400) / 1000;
      const std::size_t first = random_() % (song.size() / row_bytes - 1200);
      for (int row = 0; row < 1000; ++row) {
        const auto from =
            std::span(song).subspan((first + static_cast<std::size_t>(row * speed)) * row_bytes, row_bytes);
        std::ranges::rotate_copy(from, from.begin() + static_cast<std::ptrdiff_t>(turn),
                                 std::back_inserter(rows));
      }
    }
    return rows;
  }

  Scratch scratch_;
  std::mt19937 random_{1};
  std::vector<recognition::PackedRows> real_;
  std::ptrdiff_t count_ = 0;
};

/// The real daemon, first on music that it knows and then on that backwards, which keeps it searching.
void measure_cost(const fs::path& library, std::ptrdiff_t songs, Duration length) {
  std::set<fs::path> files;
  for (const fs::directory_entry& file : fs::directory_iterator(library)) {
    if (file.path().extension() == ".ogg") files.insert(file.path());
  }
  const auto source = open_audio_file(*files.begin());
  std::vector<float> song;
  analysis::for_each_mono_block(*source, [&](std::span<const float> samples, double) {
    song.insert(song.end(), samples.begin(), samples.end());
  });
  double start = 0, percent = 0, peak = 0;
  for (int turn = 0; turn < 2; ++turn, std::ranges::reverse(song)) {
    const Scratch folder;
    const std::string input = folder.write_audio("input.wav", song, source->format().rate);
    const LocalTime began = now();
    const Daemon daemon({"listen", "--input", input, "--library", library},
                        {"XDG_CACHE_HOME=" + (library.parent_path() / "cache").string()});
    daemon.await_error(fmt::format("library: {} ready", songs));
    start = std::max(start, to_seconds(now() - began));
    std::this_thread::sleep_for(2s);
    const double cpu = cpu_seconds(daemon);
    std::this_thread::sleep_for(length);
    percent = std::max(percent, 100 * (cpu_seconds(daemon) - cpu) / to_seconds(length));
    peak = std::max(peak, megabytes(daemon, "VmHWM:"));
  }
  record(fmt::format("songs {}", songs),
         {{"songs", songs}, {"start_s", start}, {"core_percent", percent}, {"peak_mb", peak}});
}

void measure_mixes(const fs::path& folder, const fs::path& library, int mixes) {
  const auto hear = [&](const std::string& way) {
    KnownScore score;
    for (int mix = 0; mix < mixes; ++mix) score.add(folder / fmt::format("mix-{}", mix), way, library);
    return score;
  };
  auto room = std::async(std::launch::async, hear, "room");
  for (const auto& [way, score] : {std::pair{"line", hear("line")}, std::pair{"room", room.get()}}) {
    record(way,
           {{"minutes", score.seconds / 60},
            {"songs", score.songs},
            {"known", score.delays.size()},
            {"delay_s", quantile(score.delays, 0.5)},
            {"delay_p90_s", quantile(score.delays, 0.9)},
            {"followed_percent", 100.0 * score.followed / score.moments},
            {"error_ms", quantile(score.errors[0], 0.5)},
            {"key_lock_error_ms", quantile(score.errors[1], 0.5)},
            {"jumps", score.jump_delays.size()},
            {"jump_s", quantile(score.jump_delays, 0.5)},
            {"slow_jumps", std::ranges::count_if(score.jump_delays, [](double delay) { return delay > 3; })},
            {"cues", score.cues},
            {"wrong_cues", score.wrong_cues},
            {"overrun_cues", score.overrun_cues},
            {"late_cues", score.late_cues},
            {"handovers", score.handovers},
            {"bad_handovers", score.bad_handovers},
            {"flaps", score.flaps}});
  }
}

void measure(const Words& words) {
  const fs::path folder = words.at(0);
  Stock stock(folder / "library");
  for (std::size_t size = 3; size < words.size(); ++size) {
    const auto songs = static_cast<std::ptrdiff_t>(number_at(words, size));
    stock.grow_to(songs);
    if (number_at(words, 1) > 0) measure_cost(stock.folder(), songs, from_seconds(number_at(words, 1)));
    if (size == std::min<std::size_t>(4, words.size() - 1))
      measure_mixes(folder, stock.folder(), static_cast<int>(number_at(words, 2)));
  }
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
