// Bars, phrases, resyncs and signals on DJ mixes that mixes/make.py has made. docs/performance.md gives the
// method. Arguments: FOLDER [--old PROGRAM] [--each] [live file peers]
#include <fmt/core.h>

#include <map>
#include <set>

#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/engine/engine.hpp"
#include "daemon/media/audio_file.hpp"
#include "tests/bench/other_program.hpp"
#include "tests/bench/record.hpp"

namespace {

using namespace tactus;
using namespace tactus::bench;
using namespace tactus::test;
namespace fs = std::filesystem;

/// A song may be told so many seconds after it is alone.
constexpr double song_lateness = 15;

struct Due {
  double first = 0;
  double last = 0;
  std::string kind;
};

struct Truth {
  explicit Truth(fs::path mix) : beats(read_beats(std::ifstream(mix.replace_extension(".beats")))) {
    std::ifstream lines(mix.replace_extension(".signals"));
    for (Due due; lines >> due.first >> due.last >> due.kind;) signals.push_back(due);
  }

  double beat_length(double time) const {
    const auto next = std::ranges::lower_bound(beats.begin(), beats.end() - 2, time, {}, &Beat::time);
    return next[1].time - next->time;
  }

  BeatList beats;
  std::vector<Due> signals;
};

struct Found {
  BeatList beats;
  std::multimap<std::string, double> signals;  ///< With `resync` among them.
};

/// The engine, with an output like the Resolume preset that also takes the standard messages.
Found listen_to(const fs::path& mix) {
  const auto on = [](Mapping::On signal, const char* address) {
    return Mapping{.on = signal, .address = Template(address)};
  };
  EngineSettings settings{.sources = {.first = SourceKind::listen}};
  settings.outputs = {{.name = "tool",
                       .mappings = {on(Mapping::On::bpm, "/bpm"), on(Mapping::On::resync, "/tactus/resync"),
                                    on(Mapping::On::phrase, "/phrase")}}};
  Engine engine(settings, {}, DaemonTime{});
  engine.start(DaemonTime{});
  Found found;
  DaemonTime now;
  const auto run_until = [&](DaemonTime end) {
    for (;; now = std::min(std::max(engine.next_wake(), now + Duration{1000}), end)) {
      engine.advance(now);
      const double seconds = to_seconds(now.time_since_epoch());
      for (const auto& sent : engine.actions().messages) {
        const proto::OscMessage message = proto::decode(sent.bytes).value();
        if (message.address == "/tactus/beat") {
          const int before = found.beats.empty() ? 0 : found.beats.back().in_phrase;
          found.beats.push_back({seconds, std::get<std::int32_t>(message.arguments[2]) + 1, before + 1});
        } else if (message.address == "/phrase") {
          found.beats.back().in_phrase = 1;
        } else if (message.address.starts_with("/tactus/")) {
          found.signals.emplace(message.address.substr(8), seconds);
        }
      }
      engine.actions().clear();
      if (now == end) return;
    }
  };

  const auto source = open_audio_file(mix);
  const int rate = source->format().rate;
  Detector detector({}, rate);
  std::vector<Estimate> estimates;
  double fed = 0;
  analysis::for_each_mono_block(*source, [&](std::span<const float> samples, double) {
    // In buffers of about 6 ms.
    for (std::size_t first = 0; first < samples.size(); first += 256) {
      const auto buffer = samples.subspan(first, std::min<std::size_t>(samples.size() - first, 256));
      detector.feed(buffer, estimates);
      fed += static_cast<double>(buffer.size());
      run_until(DaemonTime{from_seconds(fed / rate)});
      for (const Estimate& estimate : estimates) engine.hear(estimate, now);
      estimates.clear();
    }
  });
  return found;
}

Found analysis_of(const fs::path& mix) {
  const std::optional<Analysis> analysis = analyze(*open_audio_file(mix));
  Found found{beats_of(analysis)};
  for (const Cue& cue : analysis.value_or(Analysis{}).cues())
    found.signals.emplace(cue.id.substr(signal_prefix.size()), to_seconds(cue.time));
  return found;
}

class Tally {
 public:
  void add(const Truth& truth, const Found& found, bool each) {
    add_beats(truth.beats, found.beats, each);
    counts_["mixes"] += 1;
    counts_["resyncs"] += static_cast<double>(found.signals.count("resync"));
    for (const std::string kind : {"song", "break", "drop"}) add_signals(kind, truth, found, each);
    const auto [first, end] = found.signals.equal_range("resync");
    for (auto resync = first; each && resync != end; ++resync)
      fmt::print(stderr, "  {:.1f} resync\n", resync->second);
  }

  void print(const std::string& name) const {
    nlohmann::ordered_json figures(counts_);
    figures["drop_delay_ms"] = 1000 * percentile(drop_delays_, 0.5);
    figures["drop_delay_p90_ms"] = 1000 * percentile(drop_delays_, 0.9);
    record(name, figures);
  }

 private:
  void add_beats(const BeatList& truth, const BeatList& found, bool each) {
    for (const Beat& beat : truth) {
      const auto near = std::ranges::lower_bound(found, beat.time - tolerance, {}, &Beat::time);
      const bool is_hit = near != found.end() && near->time <= beat.time + tolerance;
      counts_["beats"] += 1;
      counts_["hits"] += is_hit;
      counts_["in_bar"] += is_hit && near->place == beat.place;
      counts_["phrased"] += beat.in_phrase > 0;
      counts_["in_phrase"] +=
          is_hit && beat.in_phrase > 0 && (near->in_phrase - 1) % 16 + 1 == beat.in_phrase;
    }
    // Ticks that start again after a silence may start anywhere.
    for (std::size_t i = 1; i < found.size(); ++i) {
      if (found[i].time > found[i - 1].time + 2 || found[i].place == found[i - 1].place % 4 + 1) continue;
      counts_["count_breaks"] += 1;
      if (each)
        fmt::print(stderr, "  {:.1f} count {} {}\n", found[i].time, found[i - 1].place, found[i].place);
    }
  }

  void add_signals(const std::string& kind, const Truth& truth, const Found& found, bool each) {
    std::vector<Due> open;
    std::ranges::copy_if(truth.signals, std::back_inserter(open), [&](const Due& due) {
      return due.kind == kind || (kind == "drop" && due.kind == "maybe");
    });
    counts_[kind + "s"] += static_cast<double>(std::ranges::count(open, kind, &Due::kind));
    const auto [first, end] = found.signals.equal_range(kind);
    for (auto signal = first; signal != end; ++signal) {
      const double time = signal->second;
      const double beat = truth.beat_length(time);
      const auto due = std::ranges::find_if(open, [&](const Due& one) {
        return time > one.first - (kind == "drop" ? 1 : 4) * beat &&
               time < one.last + (kind == "song" ? song_lateness : beat);
      });
      if (due == open.end()) {
        counts_["false_" + kind + "s"] += 1;
        if (each) fmt::print(stderr, "  {:.1f} false {}\n", time, kind);
        continue;
      }
      counts_["found_" + kind + "s"] += due->kind == kind;
      if (due->kind == "drop") drop_delays_.push_back(time - due->first);
      open.erase(due);
    }
    for (const Due& due : open) {
      if (each && due.kind == kind) fmt::print(stderr, "  {:.1f} missed {}\n", due.first, kind);
    }
  }

  std::map<std::string, double> counts_;
  std::vector<double> drop_delays_;
};

void measure(const std::vector<std::string>& words) {
  std::set<fs::path> mixes;
  for (const auto& entry : fs::directory_iterator(words.at(0))) {
    if (entry.path().extension() == ".wav") mixes.insert(entry.path());
  }
  if (mixes.empty()) throw std::runtime_error("no mixes in " + words[0]);
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  const auto wants = [&](const char* part) {
    return has(part) || !(has("live") || has("file") || has("peers"));
  };
  const auto old = std::ranges::find(words, "--old");

  std::map<std::string, Tally> rows;
  for (const fs::path& mix : mixes) {
    const Truth truth(mix);
    const auto add = [&](const std::string& name, const Found& found) {
      if (has("--each")) fmt::print(stderr, "{}, {}\n", mix.stem().string(), name);
      rows[name].add(truth, found, has("--each"));
    };
    if (wants("live")) add("live", listen_to(mix));
    if (wants("file")) add("whole file", analysis_of(mix));
    if (!wants("peers")) continue;
    add("aubio", {beats_from({"aubiotrack", mix})});
    if (old == words.end()) continue;
    // 0.1 counts its phrases from its first bar.
    Found found{beats_from({words.at(old - words.begin() + 1), "analyze", mix, "--live"})};
    int bar = 0;
    for (Beat& beat : found.beats) {
      bar += beat.place == 1 && &beat != found.beats.data();
      beat.in_phrase = bar % 4 * 4 + beat.place;
    }
    add("0.1, live", found);
  }
  for (const auto& [name, tally] : rows) tally.print(name);
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
