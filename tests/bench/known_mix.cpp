#include "tests/bench/known_mix.hpp"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "daemon/media/audio_file.hpp"

namespace tactus::bench {
namespace {

namespace fs = std::filesystem;
using test::Night;

/// A jump may take so many seconds to follow.
constexpr double grace = 3;
constexpr double never = std::numeric_limits<double>::infinity();

struct Play {
  std::string file;  ///< Empty if it is not in the library.
  bool key_lock = false;
  double start = 0, alone = 0, alone_until = 0;
  std::vector<double> jumps, positions;
  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Play, file, key_lock, start, alone, alone_until, jumps, positions)

  double end() const { return start + static_cast<double>(positions.size() - 1) / 100; }
  double position_at(double time) const {
    if (time < start || time >= end()) return never;
    const double step = (time - start) * 100;
    const auto whole = static_cast<std::size_t>(step);
    const double rise = positions[whole + 1] - positions[whole];
    return positions[whole] + (std::abs(rise) < 0.1 ? rise : 0.01) * (step - std::floor(step));
  }
  bool has_just_jumped(double time) const {
    return std::ranges::any_of(
        jumps, [&](double jump) { return time >= start + jump && time < start + jump + grace; });
  }
};

/// What the engine's timeline said, ten times a second.
struct Sighting {
  double time = 0;
  std::string file;  ///< Empty unless it is sure.
  double position = 0;
};

double error_of(const Sighting& seen, const Play& play) {
  return seen.file == play.file ? std::abs(seen.position - play.position_at(seen.time)) : never;
}

void score_following(KnownScore& score, const Play& play, std::span<const Sighting> sightings,
                     const std::string& name) {
  const auto is_right = [&](const Sighting& seen) { return error_of(seen, play) < 0.04; };
  const auto first_right = [&](double from) {
    const auto found = std::ranges::find_if(
        sightings, [&](const Sighting& seen) { return seen.time > from && is_right(seen); });
    return found == sightings.end() ? never : found->time;
  };
  const double recognised = first_right(play.start);
  score.delays.push_back(std::max(recognised - play.alone, 0.0));
  if (score.delays.back() > 6)
    fmt::print(stderr, "{}: {} came after {:.1f} s\n", name, play.file, score.delays.back());
  for (const double jump : play.jumps) {
    const double time = play.start + jump;
    if (time > recognised && time + grace < play.alone_until)
      score.jump_delays.push_back(first_right(time + 0.05) - time);
  }
  for (const Sighting& seen : sightings) {
    if (seen.time < std::max(recognised, play.alone) || seen.time > play.alone_until ||
        play.has_just_jumped(seen.time))
      continue;
    ++score.moments;
    score.followed += is_right(seen) ? 1 : 0;
    if (seen.file == play.file) score.errors.at(play.key_lock ? 1 : 0).push_back(1000 * error_of(seen, play));
  }
}

void score_cue(KnownScore& score, std::span<const Play> plays, const Night::Sent& sent,
               const std::string& name) {
  const std::string id = *sent.message.get<std::string>(0);
  const double position = std::stod(id.substr(id.rfind(' ')));
  bool is_right = false, is_late = false, overran = false;
  for (const Play& play : plays) {
    if (play.file != id.substr(0, id.rfind(' '))) continue;
    is_right = is_right || std::abs(play.position_at(sent.time) - position) < 0.1;
    for (int step = 1; step <= 120; ++step)
      is_late = is_late || std::abs(play.position_at(sent.time - step / 100.0) - position) < 0.05;
    overran = overran || play.has_just_jumped(sent.time) ||
              (sent.time >= play.end() && sent.time < play.end() + grace);
  }
  ++score.cues;
  if (is_right) return;
  ++(is_late ? score.late_cues : overran ? score.overrun_cues : score.wrong_cues);
  if (!is_late && !overran) fmt::print(stderr, "{}: {} fired at {:.1f} s\n", name, id, sent.time);
}

void score_beats(KnownScore& score, std::span<const Night::Sent> sent, const std::string& name) {
  const Night::Sent* last = nullptr;
  for (const Night::Sent& one : sent) {
    const std::string state = one.message.address == "/tactus/state" ? *one.message.get<std::string>(0) : "";
    if (state == "listening" || state == "silent") last = nullptr;
    if (one.message.address != "/tactus/beat") continue;
    if (last && *one.message.get<std::int32_t>(0) != *last->message.get<std::int32_t>(0) + 1) {
      const auto [slow, fast] = std::minmax({*one.message.get<float>(3), *last->message.get<float>(3)});
      const double minutes = (one.time - last->time) / 60;
      ++score.handovers;
      if (minutes * fast < 0.25 || minutes * slow > 1.75) {
        ++score.bad_handovers;
        fmt::print(stderr, "{}: ticks {:.2f} s apart at {:.1f} s\n", name, 60 * minutes, one.time);
      }
    }
    last = &one;
  }
}

}  // namespace

void KnownScore::add(const fs::path& mix, const std::string& way, const fs::path& library) {
  const std::string name = mix.filename().string() + " " + way;
  const std::vector<Play> plays = nlohmann::json::parse(std::ifstream(mix.string() + ".json"));
  const auto source = open_audio_file(mix.string() + "." + way + ".wav");
  Night night({library}, source->format().rate);
  std::vector<Sighting> sightings;
  analysis::for_each_mono_block(*source, [&](std::span<const float> samples, double) {
    for (const auto half : {samples.first(samples.size() / 2), samples.subspan(samples.size() / 2)}) {
      night.feed(half);
      // Each cue names its song.
      const bool is_sure =
          night.timeline().chart && night.engine.source().status().recognised == Match::Certainty::sure;
      const std::string id = is_sure ? night.timeline().chart->cues.front().id : "";
      sightings.push_back({night.seconds(), id.substr(0, id.rfind(' ')), night.position()});
    }
  });
  seconds += night.seconds();
  songs += static_cast<int>(plays.size());
  for (const Play& play : plays) {
    if (!play.file.empty()) score_following(*this, play, sightings, name);
  }
  std::ptrdiff_t latest = 0;
  for (const Sighting& seen : sightings) {
    const auto play = std::ranges::find_if(
        plays, [&](const Play& one) { return !one.file.empty() && error_of(seen, one) < 0.1; });
    if (play != plays.end() && std::exchange(latest, play - plays.begin()) > play - plays.begin()) ++flaps;
  }
  for (const Night::Sent& sent : night.sent) {
    if (sent.message.address == "/tactus/cue") score_cue(*this, plays, sent, name);
  }
  // A made-up song has no audio to load.
  wrong_cues +=
      static_cast<int>(std::ranges::count_if(night.engine.warnings().entries(), [](const auto& warning) {
        return warning.text.starts_with("a song was recognised");
      }));
  score_beats(*this, night.sent, name);
}

}  // namespace tactus::bench
