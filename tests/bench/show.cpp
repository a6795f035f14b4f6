// What a show costs and how exact it is: go, stems, DMX and timecode. Arguments: SECONDS (of each)
#include <fmt/core.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <random>

#include "tests/bench/measure.hpp"
#include "tests/interop/own_network.hpp"
#include "tests/support/ltc.hpp"
#include "tests/support/timecode_pair.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

constexpr int stem_count = 16;
constexpr int universe_count = 32;

nlohmann::json status_of(Client& client) {
  return nlohmann::json::parse(client.reply(client.send({"status"}), patience).value().text);
}

void give(Client& client, const Command& command) {
  const Reply reply = client.reply(client.send(command), patience).value();
  if (!reply.ok) throw Error(command.verb + ": " + reply.text);
}

/// Stereo noise, which is the hardest to decode. Its first sample is not 0.
std::string write_stems(const Scratch& folder, const std::string& extension, int rate, double seconds) {
  std::mt19937 random(1);
  std::vector<float> samples(2 * static_cast<std::size_t>(seconds * rate));
  for (float& sample : samples) sample = static_cast<float>(1 + random() % 1000) / 32'768;
  for (int stem = 0; stem < stem_count; ++stem)
    folder.write_audio(fmt::format("song/s{}{}", stem, extension), samples, rate, 2);
  return folder.path("song");
}

Words environment_of(const JackServer& jack, const Scratch& folder) {
  Words environment = jack.environment();
  environment.push_back("XDG_CACHE_HOME=" + folder.path());
  return environment;
}

/// Songs of 16 stems, each started from silence. A song that was not ready would fade in late.
void measure_go(const JackServer& jack, int count) {
  const Scratch folder;
  write_stems(folder, ".flac", server_rate, 0.25);
  std::string list;
  for (int song = 0; song < count; ++song) list += "song\n";
  Daemon daemon({"play", folder.write("set.m3u", list), "--bpm", "120", "--device", "system"},
                environment_of(jack, folder));
  Client client = locked_client(daemon.server());
  JackProbe probe(jack, count * 1s + 3s);
  probe.connect();
  std::this_thread::sleep_for(1s);
  std::vector<std::pair<LocalTime, double>> presses;
  for (int song = 0; song < count; ++song) {
    const double lead_ms = status_of(client)["lead_ms"];
    presses.emplace_back(now(), lead_ms);
    give(client, {"go"});
    std::this_thread::sleep_for(700ms);
  }
  probe.stop();

  std::vector<double> times;
  std::vector<double> over;
  const std::vector<float>& heard = probe.recording();
  for (std::size_t frame = 1, silence = 0; frame < heard.size() && times.size() < presses.size(); ++frame) {
    if (heard[frame] != 0 && silence > server_rate / 10) {
      const auto& [pressed, lead_ms] = presses[times.size()];
      times.push_back(to_milliseconds(probe.time_of(static_cast<double>(frame)) - pressed));
      over.push_back(times.back() - lead_ms);
    }
    silence = heard[frame] == 0 ? silence + 1 : 0;
  }
  over.resize(presses.size(), std::numeric_limits<double>::infinity());
  record("go", {{"median_ms", quantile(times, 0.5)},
                {"max_ms", quantile(times, 1)},
                {"over_lead_ms", quantile(over, 1)}});
}

/// The CPU while it only plays and fades, and then the losses while it loads too.
void measure_stems(const JackServer& jack, const std::string& extension, int rate, Duration length) {
  const Scratch folder;
  const std::string song = write_stems(folder, extension, rate, 10);
  Words arguments{"play",   song,      "--bpm",   "120",     "--loop",  "--device",
                  "system", "--click", "--route", "click=7", "--route", "ltc=8"};
  for (int stem = 0; stem < stem_count; ++stem)
    arguments.insert(arguments.end(),
                     {"--route", fmt::format("s{}={}-{}", stem, stem % 3 * 2 + 1, stem % 3 * 2 + 2)});
  Daemon daemon(arguments, environment_of(jack, folder));
  Client client = locked_client(daemon.server());
  std::this_thread::sleep_for(2s);
  const auto losses = [&] {
    const nlohmann::json status = status_of(client);
    return std::pair{status["xruns"].get<int>(), status["drops"].value("sound_underrun", 0)};
  };
  const auto before = losses();
  const double cpu = cpu_seconds(daemon);
  const LocalTime start = now();
  for (int step = 0; now() < start + length; ++step, std::this_thread::sleep_for(250ms))
    give(client,
         {"fade", {step / stem_count % 2 == 0 ? 0.2 : 1.0, "2", fmt::format("s{}", step % stem_count)}});
  const double percent = 100 * (cpu_seconds(daemon) - cpu) / to_seconds(now() - start);
  for (int load = 0; load < 5; ++load, std::this_thread::sleep_for(600ms))
    give(client, {"load", {song, "bpm=120"}});
  const auto after = losses();
  record(fmt::format("stems {} at {:g} kHz", extension == ".wav" ? "WAV" : "FLAC", rate / 1000.0),
         {{"cpu_percent", percent},
          {"xruns", after.first - before.first},
          {"underruns", after.second - before.second}});
}

/// A tool's beats, beside `universes` whose every channel moves.
void measure_dmx(int universes, Duration length, std::vector<double>& lateness, std::vector<double>& rates) {
  const Scratch folder;
  TickLateness ticks;
  auto node = platform::UdpSocket::bound_to({proto::Host::v4(127, 0, 0, 1)});
  std::string config =
      universes == 0 ? "" : fmt::format("[[output]]\nto = 'sacn@127.0.0.1:{}'\n", node.local().port);
  for (int universe = 1; universe <= universes; ++universe)
    config +=
        fmt::format("[[output.message]]\non = 'beat'\nchannels = '{}/1-512'\ndecay_beats = 1\n", universe);
  config += fmt::format("[[output]]\nto = '{}'\n", ticks.target());
  const Daemon daemon(
      {"metronome", "--bpm", "307", "--device", "null", "--config", folder.write("show.toml", config)});
  Client client = locked_client(daemon.server());
  const LocalTime start = now() + 500ms;
  double packets = 0;
  for (; now() < start + length; std::this_thread::sleep_for(19ms)) {
    ticks.collect(client);
    while (const auto packet = node.receive()) packets += packet->time >= start ? 1 : 0;
  }
  std::ranges::copy(ticks.in_microseconds(start), std::back_inserter(lateness));
  if (universes > 0) rates.push_back(packets / universes / to_seconds(length));
}

/// Each frame's first edge against the song's first sample, in one recording.
void measure_ltc(const JackServer& jack, const std::string& fps, Duration length) {
  const Scratch folder;
  const std::string song = folder.write_audio(
      "a.wav", std::vector<float>(static_cast<std::size_t>(to_seconds(length) * server_rate), 0.1F),
      server_rate);
  Daemon daemon({"play", song, "--bpm", "120", "--paused", "--device", "system", "--fps", fps, "--route",
                 "main=1", "--route", "ltc=2"},
                environment_of(jack, folder));
  JackProbe probe(jack, length + 5s, {}, 2);
  probe.connect();
  daemon.ctl({"play"});
  std::this_thread::sleep_for(length + 300ms);
  probe.stop();
  const auto start =
      static_cast<double>(std::ranges::find(probe.recording(), 0.1F) - probe.recording().begin());
  const double rate = fps == "29.97" ? 30 / 1.001 : std::stod(fps);
  std::vector<double> errors;
  for (const HeardLtc& frame : read_ltc(probe.recording(1), server_rate / rate))
    errors.push_back(1e6 * ((frame.frame - start) / server_rate - frame.time(rate)));
  record_spread("ltc " + fps, errors);
}

void measure(const Words& words) {
  if (!enter_own_network())
    throw Error(std::string("cannot make a network namespace: ") + std::strerror(errno));
  const Duration length = from_seconds(number_at(words, 0));
  // In turns, so that the machine's moods fall on both alike.
  std::array<std::vector<double>, 2> lateness;
  std::vector<double> rates;
  for (int turn = 0; turn < 6; ++turn)
    measure_dmx(turn % 2 * universe_count, length / 3, lateness[turn % 2], rates);
  record_spread("no dmx", lateness[0]);
  record_spread("dmx", lateness[1]);
  record("dmx rate", {{"frames", quantile(rates, 0.5)}});

  const JackServer jack(8);
  measure_go(jack, static_cast<int>(length / 1s));
  measure_stems(jack, ".wav", server_rate, length / 2);
  measure_stems(jack, ".flac", 44'100, length / 2);
  for (const char* fps : {"24", "25", "29.97", "30"}) measure_ltc(jack, fps, length / 4);
  for (const std::string way : {"ltc", "mtc", "midi"}) {
    Following following = follow_timecode(jack, way, "25", std::max(static_cast<int>(length / 1s), 2));
    if (following.followed != following.led)
      throw Error("the follower of " + way + " gave other cues than its leader");
    for (double& error : following.errors_ms) error *= 1000;
    record_spread("follow " + way, following.errors_ms);
  }
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
