// A daemon that plays a set list, and another that follows its timecode through one JACK server.
#pragma once

#include <tactus/client.hpp>

#include <array>
#include <map>

#include "tests/support/sound_server.hpp"

namespace tactus::test {

struct Following {
  std::vector<double> errors_ms;  ///< Of each beat from the follower's second second on.
  Words led;                      ///< The cues of each.
  Words followed;
};

/// `way` is `ltc`, `mtc` or `midi`. The song has a beat each quarter of a second, and a cue each second.
inline Following follow_timecode(const JackServer& jack, const std::string& way, const std::string& fps,
                                 int seconds) {
  using namespace std::chrono_literals;
  const Scratch folder;
  folder.write_audio("song.wav", std::vector<float>(std::size_t{8000} * seconds), 8000);
  std::string sheet = "BPM,240\nTime,Cue\n";
  for (int second = 0; second < seconds; ++second)
    sheet += std::to_string(second) + ",c" + std::to_string(second) + "\n";
  folder.write("song.csv", sheet);
  const std::string set = folder.write("set.m3u", "song.wav\n");
  Words environment = jack.environment();
  environment.insert(environment.end(), {without_alsa(folder), "XDG_CACHE_HOME=" + folder.path()});

  const bool ltc = way == "ltc";
  Daemon leader(
      ltc ? Words{"play", set, "--device", "system", "--fps", fps, "--route", "main=1", "--route", "ltc=2"}
          : Words{"play", set, "--device", "system", "--fps", fps, "--to", way},
      environment);
  if (!ltc) leader.await_error("connected");
  Daemon follower(ltc ? Words{"follow", way, set, "--device", "PortAudio", "--channel", "1"}
                      : Words{"follow", way, set, "--device", "null", "--midi-in", "Tactus:clock"},
                  environment);
  if (!ltc) follower.await_error("connected");

  std::array clients{Client::connect({leader.server()}), Client::connect({follower.server()})};
  if (!eventually([&] {
        return clients[0].poll().state == State::paused && clients[1].poll().state == State::paused;
      }))
    throw std::runtime_error("the daemons did not start: " + leader.errors() + follower.errors());
  // The stream's clock settles.
  std::this_thread::sleep_for(1s);
  leader.ctl({"go"});
  Following result;
  std::array<std::map<std::int64_t, LocalTime>, 2> beats;
  for (const LocalTime end = now() + seconds * 1s + 500ms; now() < end; std::this_thread::sleep_for(10ms)) {
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Event& event : clients[side].poll().events) {
        if (event.type == EventType::beat) beats[side][event.index] = event.due;
        if (event.type == EventType::cue && event.index >= 0)
          (side == 0 ? result.led : result.followed).emplace_back(event.name);
      }
    }
  }
  for (const auto& [beat, due] : beats[0]) {
    if (beat >= 4)
      result.errors_ms.push_back(beats[1].contains(beat) ? to_milliseconds(beats[1][beat] - due) : 1e6);
  }
  follower.stop();
  leader.stop();
  return result;
}

}  // namespace tactus::test
