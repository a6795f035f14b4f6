// A show as a playback technician runs it: stems, click and timecode on eight outputs, and a crash.
#include <algorithm>
#include <csignal>
#include <random>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/ltc.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/takes.hpp"
#include "tests/support/timecode_pair.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

using Samples = std::vector<float>;

/// No sample is 0, and no stretch is like another.
Samples noise(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  Samples samples(count);
  for (float& sample : samples) sample = static_cast<float>(1 + random() % 1000) / 4096;
  return samples;
}

Samples part(const Samples& whole, std::size_t from, std::size_t to) {
  return {whole.begin() + static_cast<std::ptrdiff_t>(from), whole.begin() + static_cast<std::ptrdiff_t>(to)};
}

Samples interleaved(const std::vector<Samples>& channels) {
  Samples samples(channels.size() * channels[0].size());
  for (std::size_t i = 0; i < samples.size(); ++i)
    samples[i] = channels[i % channels.size()][i / channels.size()];
  return samples;
}

std::size_t first_sound(const Samples& samples) {
  return static_cast<std::size_t>(std::ranges::find_if(samples, [](float sample) { return sample != 0; }) -
                                  samples.begin());
}

/// Whether it has just those samples from that frame on, and silence around them.
bool holds_only(const Samples& heard, std::size_t frame, const Samples& wanted) {
  Samples expected(heard.size());
  if (frame + wanted.size() > heard.size()) return false;
  std::ranges::copy(wanted, expected.begin() + static_cast<std::ptrdiff_t>(frame));
  return heard == expected;
}

/// What is wrong with a gapless pair of songs: a folder of stems, and then one file of four channels.
Words faults_of_two_songs(const JackServer& jack) {
  constexpr std::size_t cut = 96'123;
  constexpr std::size_t length = 150'000;
  const Scratch folder;
  const Samples left = noise(length, 1);
  const Samples right = noise(length, 2);
  const Samples bass = noise(length, 3);
  const Samples click = noise(length, 4);
  folder.write_audio("one/Band.wav", interleaved({part(left, 0, cut), part(right, 0, cut)}), server_rate, 2);
  folder.write_audio("one/Bass.wav", part(bass, 0, cut), server_rate);
  folder.write_audio("one/Guide.wav", part(click, 0, cut), server_rate);
  folder.write_audio("two.wav",
                     interleaved({part(left, cut, length), part(right, cut, length), part(bass, cut, length),
                                  part(click, cut, length)}),
                     server_rate, 4);
  const std::string config = folder.write("show.toml", R"([routes]
click = 3
guide = 4
bass = 5
extra = [5, 4]
ltc = 8
[transport]
click = true
[timecode]
fps = 25
[[song]]
file = "one"
bpm = 120
then = "continue"
[[song]]
file = "two.wav"
bpm = 120
)");
  Words environment = jack.environment();
  environment.push_back("XDG_CACHE_HOME=" + folder.path());
  Daemon daemon({"play", "--config", config, "--device", "system"}, environment);
  JackProbe probe(jack, 30s, {}, 8);
  probe.connect();
  REQUIRE(daemon.ctl({"go"}).status == 0);
  probe.await_frames(probe.frames() + length + server_rate / 2);
  probe.stop();
  daemon.stop();

  Words faults;
  const auto expect = [&](bool holds, const char* what) {
    if (!holds) faults.emplace_back(what);
  };
  const std::size_t start = first_sound(probe.recording(0));
  expect(holds_only(probe.recording(0), start, left) && holds_only(probe.recording(1), start, right),
         "the main pair");
  expect(holds_only(probe.recording(3), start, click), "the guide");
  expect(holds_only(probe.recording(4), start, bass), "the bass");
  expect(first_sound(probe.recording(2)) == start, "the click");
  expect(holds_only(probe.recording(5), 0, {}), "an output with no route");
  const std::vector<HeardLtc> frames = read_ltc(probe.recording(7), server_rate / 25.0);
  expect(frames.size() >= 74, "the frames of LTC");
  for (const HeardLtc& frame : frames) {
    const auto song_start = static_cast<double>(frame.hours == 1 ? start : start + cut);
    expect(std::abs(frame.time(25) - 3600.0 * frame.hours - (frame.frame - song_start) / server_rate) < 1e-4,
           "the time of LTC");
  }
  expect(!frames.empty() && frames.front().hours == 1 && frames.back().hours == 2, "the hours of LTC");
  return faults;
}

}  // namespace

TEST_CASE(
    "on eight outputs, stems and songs join to the sample, the main pair has no click, and LTC is on time",
    "[linux]") {
  const JackServer jack(8);
  const Words faults =
      best_take([&] { return faults_of_two_songs(jack); }, [](const Words& take) { return take.empty(); });
  CAPTURE(faults);
  CHECK(faults.empty());
}

TEST_CASE("a route that the device lacks is refused, and a file's extra channels are not heard without one",
          "[linux]") {
  const JackServer jack;
  const Scratch folder;
  const Samples quiet(server_rate);
  const std::string song =
      folder.write_audio("a.wav", interleaved({quiet, quiet, noise(server_rate, 1)}), server_rate, 3);
  CHECK_THAT(run(tactus_command({"play", song, "--bpm", "120", "--port", "0", "--device", "system", "--route",
                                 "click=3"}),
                 jack.environment())
                 .errors,
             mentions("has 2 outputs, and the routes need 3"));
  Daemon daemon({"play", song, "--bpm", "120", "--device", "system", "--loop"}, jack.environment());
  daemon.await_error("not played, to spare the audience: channel 3");
  JackProbe probe(jack, 2s, {}, 2);
  probe.connect();
  probe.await_frames(server_rate / 2);
  probe.stop();
  CHECK((holds_only(probe.recording(0), 0, {}) && holds_only(probe.recording(1), 0, {})));
}

TEST_CASE("a stem comes in on its bar line, and a sound on its beat", "[linux]") {
  const JackServer jack;
  const auto take = [&] {
    const Scratch folder;
    constexpr std::size_t bar = server_rate;
    folder.write_audio("song/Pad.wav", Samples(8 * bar, 0.125F), server_rate);
    folder.write_audio("song/Drums.wav", Samples(8 * bar, 0.25F), server_rate);
    const std::string hit = folder.write_audio("hit.wav", Samples(100, 0.5F), server_rate);
    Daemon daemon({"play", folder.path("song"), "--bpm", "240", "--device", "system", "--paused"},
                  jack.environment());
    JackProbe probe(jack, 30s);
    probe.connect();
    for (const Words& words : std::vector<Words>{{"fade", "0", "0", "drums"}, {"play"}, {"status"}})
      REQUIRE(daemon.ctl(words).status == 0);
    probe.await_frames(probe.frames() + bar / 2);
    for (const Words& words :
         std::vector<Words>{{"fade", "in", "0", "drums", "--at", "bar"}, {"sound", hit, "--at", "beat"}})
      REQUIRE(daemon.ctl(words).status == 0);
    probe.await_frames(probe.frames() + 3 * bar / 2);
    probe.stop();
    const Samples& heard = probe.recording();
    const auto first = [&](auto is_it) {
      return static_cast<std::size_t>(std::ranges::find_if(heard, is_it) - heard.begin()) -
             first_sound(heard);
    };
    return std::vector<std::size_t>{
        // The sound's beat may be that very bar line.
        first([](float sample) { return sample == 0.375F || sample == 0.875F; }) % bar,
        first([](float sample) { return sample > 0.6F; }) % (bar / 4),
        static_cast<std::size_t>(std::ranges::count_if(heard, [](float sample) { return sample > 0.6F; }))};
  };
  const std::vector<std::size_t> expected{0, 0, 100};
  CHECK(best_take(take, [&](const auto& found) { return found == expected; }) == expected);
}

TEST_CASE("one daemon follows another's LTC and MIDI timecode, and gives the same cues", "[linux]") {
  const JackServer jack;
  const auto [way, fps] =
      GENERATE(table<std::string, std::string>({{"ltc", "29.97"}, {"mtc", "25"}, {"midi", "30"}}));
  CAPTURE(way);
  // The benchmark measures how close it is. This finds a frame or a buffer that is not allowed for.
  const auto take = [&, &way = way, &fps = fps] {
    Following following = follow_timecode(jack, way, fps, 3);
    std::ranges::sort(following.errors_ms);
    const bool is_close =
        !following.errors_ms.empty() && std::abs(following.errors_ms[following.errors_ms.size() / 2]) < 4;
    following.followed.emplace_back(is_close ? "close" : "far");
    return following.followed;
  };
  const Words expected{"c0", "c1", "c2", "close"};
  CHECK(best_take(take, [&](const Words& heard) { return heard == expected; }) == expected);
}

TEST_CASE("after a crash, the daemon returns to its song and place, and gives no cue again",
          "[linux][threads]") {
  const Scratch folder;
  folder.write("one.csv", "Time,Cue\n0,one\n900,end\n");
  folder.write("two.csv", "Time,Cue\n0.2,first\n100,second\n100.3,third\n900,end\n");
  const std::string set = folder.write("set.m3u", "one.csv\ntwo.csv\n");
  const Words environment{"XDG_CACHE_HOME=" + folder.path("cache")};
  OscPeer desk;
  const auto start = [&](const Words& more) {
    Words arguments{"play", set, "--device", "null", "--to", desk.target()};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return std::make_unique<Daemon>(arguments, environment);
  };
  const auto kept_place = [&] {
    std::string text;
    for (const std::string& name : folder.names("cache/tactus/places"))
      text += run({"cat", folder.path("cache/tactus/places/" + name)}).output;
    return text;
  };
  auto daemon = start({});
  for (const Words& words : std::vector<Words>{{"next"}, {"go"}, {"seek", "99.9"}})
    REQUIRE(daemon->ctl(words).status == 0);
  while (desk.await("/tactus/cue").text(0) != "third") {
  }
  REQUIRE(eventually([&] {
    const auto place = nlohmann::json::parse(kept_place(), nullptr, false);
    return place.is_object() && place.value("position", 0.0) > 100.3;
  }));
  daemon->signal(SIGKILL);
  daemon->wait();

  // A start that forgot the flag loses nothing.
  daemon = start({});
  daemon->await_error("start again with --resume");
  daemon->stop();
  daemon = start({"--resume"});
  const auto status = status_of(*daemon);
  CHECK((status["title"] == "two" && status["state"] == "paused"));
  CHECK(status["position"] > 100.3);
  for (const Words& words : std::vector<Words>{{"go"}, {"cue", "marker", "--at", "beat"}})
    REQUIRE(daemon->ctl(words).status == 0);
  CHECK(desk.await("/tactus/cue").text(0) == "marker");
  CHECK(status_of(*daemon)["position"] > 100.3);
  daemon->stop();
  CHECK(kept_place().empty());
}
