// How long charts take to load and presses to judge, as the chart grows. Arguments: RUNS MOST_NOTES
#include <fmt/core.h>
#include <tactus/import.hpp>
#include <tactus/judge.hpp>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <random>

#include "tests/bench/record.hpp"

namespace {

using namespace tactus;
using namespace tactus::bench;
using namespace std::chrono_literals;

/// Both jobs run on one thread and wait for nothing, so this is their time on an idle machine.
Duration processor_time() { return from_seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC); }

/// Four lanes, with a note every 50 ms, of which every eighth is a hold.
Chart make_chart(int notes) {
  Chart chart{.has_tempo = true};
  for (int i = 0; i < notes; ++i) {
    const Position time{1s + i * 50ms};
    chart.notes.push_back({time, i % 8 == 0 ? std::optional{time + 100ms} : std::nullopt, i % 4});
  }
  normalize(chart);
  return chart;
}

template <class Line>
std::string lines(int count, Line line) {
  std::string text;
  for (int i = 0; i < count; ++i) text += line(i);
  return text;
}

std::string native_file(int notes) { return write_chart(make_chart(notes)); }

std::string script_file(int cues) {
  return "BPM,150\n" +
         lines(cues / 8, [](int bar) { return fmt::format("seq{}:0,01 02 03 04 05 06 07 08\n", bar); });
}

std::string labels_file(int cues) {
  return lines(cues, [](int i) { return fmt::format("{0:.6f}\t{0:.6f}\tcue {1}\n", i * 0.05, i); });
}

std::string bms_file(int notes) {
  const std::string ids = lines(notes / 2500, [](int) { return "0100"; });
  return "#BPM 150\n#WAV01 a.wav\n" +
         lines(2500, [&](int i) { return fmt::format("#{:03}1{}:{}\n", i / 5, 1 + i % 5, ids); });
}

std::string simfile(int notes) {
  return "#BPMS:" + lines(notes / 100, [](int i) { return fmt::format("{}={},", i * 25, 150 + i % 7); }) +
         ";\n#NOTES:dance-single::Hard:9::\n" +
         lines(
             notes / 4,
             [](int i) { return i % 4 == 3 ? "1000\n0100\n0010\n0001\n,\n" : "1000\n0100\n0010\n0001\n"; }) +
         ";";
}

std::string osu_file(int notes) {
  return "osu file format "
         "v14\n[General]\nMode:3\n[Difficulty]\nCircleSize:4\n[TimingPoints]\n0,400\n[HitObjects]\n" +
         lines(notes,
               [](int i) { return fmt::format("{},192,{},1,0,0:0:0:0:\n", 64 + i % 4 * 128, i * 50); });
}

std::string midi_file(int notes) {
  using namespace std::string_literals;
  const std::string track = lines(notes, [](int i) {
    const auto pitch = static_cast<char>(60 + i % 4);
    return std::string{'\5', '\x90', pitch, '\x40', '\5', '\x80', pitch, '\0'};
  });
  return "MThd\0\0\0\6\0\0\0\1\0\x60MTrk"s +
         lines(4, [&](int i) { return static_cast<char>(track.size() >> (24 - 8 * i)); }) + track;
}

template <class Run>
double median_of(int runs, Run run) {
  std::vector<double> results(runs);
  std::ranges::generate(results, run);
  std::ranges::sort(results);
  return results[results.size() / 2];
}

void print_one_load(const std::filesystem::path& path) {
  const auto start = processor_time();
  const Chart chart = load_chart(path);
  fmt::print("{} {}\n", chart.notes.size() + chart.cues.size(), to_milliseconds(processor_time() - start));
}

/// Each load has a process of its own, or small charts would reuse warm memory that large ones cannot.
double load_milliseconds(const std::string& extension, const std::string& bytes, std::size_t events,
                         int runs) {
  const auto path = std::filesystem::temp_directory_path() /
                    fmt::format("tactus-bench-{}{}", std::random_device{}(), extension);
  std::ofstream(path, std::ios::binary) << bytes;
  const double result = median_of(runs, [&] {
    const std::string command = fmt::format(
        "'{}' --load '{}'", std::filesystem::read_symlink("/proc/self/exe").string(), path.string());
    FILE* child = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
    std::array<char, 64> line{};
    const bool answered = child && std::fgets(line.data(), line.size(), child);
    if (child) pclose(child);
    char* rest = nullptr;
    if (!answered || std::strtoul(line.data(), &rest, 10) != events)
      throw Error("the " + extension + " chart lost notes");
    return std::strtod(rest, nullptr);
  });
  std::filesystem::remove(path);
  return result;
}

/// The mean time for a press with its release, and for reporting its grade, in a play of the whole chart.
/// With `late`, the judge has already passed each input by a frame of 16 ms.
double press_nanoseconds(const std::shared_ptr<const Chart>& chart, const Rules& rules, bool late, int runs) {
  return median_of(runs, [&] {
    Judge judge(chart, rules);
    std::mt19937 generator(1);
    const auto start = processor_time();
    for (std::size_t i = 0; i < chart->notes.size(); ++i) {
      const Note& note = chart->notes[i];
      const Position time = note.time + 1ms * (static_cast<int>(generator() % 31) - 15);
      if (late) judge.advance(time + 16ms);
      if (i >= 2) judge.release(chart->notes[i - 2].lane, time);
      judge.press(note.lane, time);
      if (!late) judge.advance(time + 16ms);
    }
    const Duration taken = processor_time() - start;
    if (judge.score().misses > 0 || judge.score().early == 0) throw Error("the scripted player missed");
    return static_cast<double>(taken.count()) / static_cast<double>(chart->notes.size());
  });
}

void measure_loading(int runs, int most_notes) {
  struct Format {
    const char* name;
    const char* extension;
    std::string (*make)(int);
  };
  for (const Format& format :
       {Format{"native", ".json", native_file}, Format{"cue script", ".csv", script_file},
        Format{"labels", ".txt", labels_file}, Format{"BMS", ".bms", bms_file},
        Format{"StepMania", ".sm", simfile}, Format{"osu!", ".osu", osu_file},
        Format{"MIDI", ".mid", midi_file}}) {
    nlohmann::ordered_json times;
    for (int notes = 10'000; notes <= most_notes; notes *= 10)
      times[std::to_string(notes)] = load_milliseconds(format.extension, format.make(notes), notes, runs);
    record(std::string("loading ") + format.name, times);
  }
}

void measure_judging(int runs, int most_notes) {
  std::vector<std::shared_ptr<const Chart>> charts;
  for (const int notes : {1000, 100'000, 1'000'000}) {
    if (notes <= most_notes) charts.push_back(std::make_shared<const Chart>(make_chart(notes)));
  }
  const auto row = [&](const Rules& rules, bool late) {
    nlohmann::ordered_json times;
    for (const auto& chart : charts)
      times[std::to_string(chart->notes.size())] = press_nanoseconds(chart, rules, late, runs);
    record("judging " + rules.name + (late ? ", input late" : ""), times);
  };
  for (const Rules& rules : built_in_rules()) row(rules, false);
  row(rules_named("classic"), true);
}

void measure(const std::vector<std::string>& words) {
  if (words.size() == 2 && words[0] == "--load") {
    print_one_load(words[1]);
    return;
  }
  const auto runs = static_cast<int>(number_at(words, 0));
  const auto most_notes = static_cast<int>(number_at(words, 1));
  if (runs < 1 || most_notes < 10'000) throw Error("it takes at least 1 run and 10000 notes");
  measure_loading(runs, most_notes);
  measure_judging(runs, most_notes);
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
