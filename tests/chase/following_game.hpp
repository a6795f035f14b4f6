// A game that follows a `Player` with an offline client, and what came of it. The song is at 120 BPM.
#pragma once

#include <tactus/client.hpp>
#include <tactus/judge.hpp>

#include <functional>
#include <random>

#include "tests/chase/player.hpp"

namespace tactus::test {

inline constexpr double beat_length = 0.5;

/// A note and a cue on each beat.
inline std::shared_ptr<const Chart> chart_of_beats(int beats, std::optional<Duration> length = {}) {
  Chart chart{.has_tempo = true};
  for (int beat = 0; beat < beats; ++beat) {
    chart.notes.push_back({at_seconds(beat * beat_length), {}, beat % 4});
    chart.cues.push_back({at_seconds(beat * beat_length), "beat"});
  }
  chart.length = length;
  normalize(chart);
  return std::make_shared<const Chart>(std::move(chart));
}

struct FollowingGame {
  struct Heard {
    double time = 0;  ///< Of the frame that brought it.
    double due = 0;
    Event event;
  };
  struct Press {
    double time = 0;
    double error = 0;  ///< Of its song time.
  };

  explicit FollowingGame(const OfflineOptions& options) : client(Client::offline(options)) {}

  static LocalTime clock(double seconds) { return LocalTime{std::chrono::hours{1} + from_seconds(seconds)}; }

  /// Frames come `fps` times a second, each up to `jitter` late. The player presses each beat as it is heard.
  void run(const Player& player, double fps, double jitter = 0.0005) {
    const std::vector<Player::Beat> beats = player.beats(beat_length);
    auto press = beats.begin();
    std::mt19937_64 random(1);
    for (int count = 0; count < player.end() * fps; ++count) {
      now = count / fps + jitter * static_cast<double>(random() >> 11) * 0x1p-53;
      if (before_frame) before_frame();
      const double speed = std::round(player.piece_at(now).rate * 100) / 100;
      if (reports)
        client.follow({at_seconds(player.reported(now)), tells_speed ? std::optional{speed} : std::nullopt},
                      clock(now));
      frame = &client.poll(clock(now));
      for (; press != beats.end() && press->time <= now; ++press) {
        const SongTime time = client.song_time(clock(press->time));
        judge.press(static_cast<int>(press->index % 4), time);
        judge.release(static_cast<int>(press->index % 4), time);
        presses.push_back(
            {press->time, to_seconds(time.position) - static_cast<double>(press->index) * beat_length});
      }
      judge.update(*frame);
      note_frame(player);
      if (after_frame) after_frame();
    }
  }

  std::vector<Heard> events(EventType type) const {
    std::vector<Heard> found;
    std::ranges::copy_if(heard, std::back_inserter(found),
                         [&](const Heard& one) { return one.event.type == type; });
    return found;
  }
  std::vector<long> indices(EventType type) const {
    std::vector<long> found;
    for (const Heard& one : events(type)) found.push_back(static_cast<long>(one.event.index));
    return found;
  }
  /// The jumps, states and ends.
  std::string changes() const {
    std::string text;
    for (const Heard& one : heard) {
      if (one.event.type <= EventType::cue) continue;
      text.append(text.empty() ? "" : " ");
      text.append(one.event.type == EventType::state ? to_string(one.event.state)
                                                     : to_string(one.event.type));
    }
    return text;
  }

  /// Heard beats that no event came within 0.2 s of, and events beyond one for each heard beat.
  std::pair<int, int> lost_and_extra(const Player& player) const {
    const std::vector<Heard> given = events(EventType::beat);
    int lost = 0;
    int matched = 0;
    auto next = given.begin();
    for (const Player::Beat& beat : player.beats(beat_length)) {
      while (next != given.end() && next->time < beat.time - 0.2) ++next;
      if (next != given.end() && next->time < beat.time + 0.2) {
        ++matched;
        ++next;
      } else if (beat.time < now - 0.2) {
        ++lost;
      }
    }
    return {lost, static_cast<int>(given.size()) - matched};
  }

  Client client;
  Judge judge;
  bool reports = true;
  bool tells_speed = false;
  std::function<void()> before_frame;
  std::function<void()> after_frame;

  double now = 0;
  const Frame* frame = nullptr;
  std::vector<Heard> heard;
  std::vector<Press> presses;
  std::vector<double> errors;  ///< Of each frame's position while the player plays.
  int steps_back = 0;          ///< Frames drawn behind the one before, with no jump to account for it.

 private:
  void note_frame(const Player& player) {
    for (const Event& event : frame->events) {
      heard.push_back({now, to_seconds(event.due - clock(0)), event});
      if (event.type == EventType::jump) jumped_at_ = now;
    }
    // Drawing glides, so it can take a jump a moment before or after its event.
    if (stepped_back_at_ && std::abs(*stepped_back_at_ - jumped_at_) < 0.1) {
      --steps_back;
      stepped_back_at_.reset();
    }
    if (frame->position < std::exchange(drawn_, frame->position) && now - jumped_at_ > 0.1) {
      ++steps_back;
      stepped_back_at_ = now;
    }
    if (player.piece_at(now).rate > 0)
      errors.push_back(std::abs(to_seconds(frame->position) - player.at(now)));
  }

  Position drawn_ = Position::min();
  double jumped_at_ = -1;
  std::optional<double> stepped_back_at_;
};

inline double share_below(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

/// Three minutes, with an underrun of 80 ms after the first.
inline Player plain_song(double step, double drift) {
  return Player(step, drift).wait(0.3).play_to(60.2).wait(0.08).play_to(179.9);
}

/// A practice session: seeks, a pause, a loop that the client is not told of, and an underrun.
inline Player practice(double step, double drift) {
  Player player(step, drift);
  player.wait(0.3).play_to(12.3).seek(40).play_to(51.2).seek(20.25).play_to(27.2).wait(2).play_to(36);
  for (int pass = 0; pass < 5; ++pass) player.seek(32).play_to(36);
  return player.play_to(45.2).wait(0.08).play_to(60.2);
}

}  // namespace tactus::test
