// A whole rhythm game. Start `tactus demo`, run this, and strike D, F, J or K as each letter reaches the bar.
#include <tactus/client.hpp>
#include <tactus/judge.hpp>

#include <algorithm>

#include "terminal.hpp"

int main(int argc, char** argv) try {
  auto client = tactus::Client::connect({.server = argc > 1 ? argv[1] : "127.0.0.1"});
  tactus::Judge judge(tactus::rules_named("stepmania"));
  Terminal terminal;
  std::string grade;
  while (terminal.is_open()) {
    const std::vector<Key> keys = terminal.wait_for_frame();
    const tactus::Frame& frame = client.poll();
    for (const Key& key : keys) judge.input(key.lane, key.down, client.song_time(key.stamp));
    for (const tactus::Judgement& judgement : judge.update(frame)) grade = judgement.grade;

    std::string road(41, ' ');
    for (const tactus::Note& note : frame.upcoming_notes(tactus::Beats{4})) {
      const long place = std::lround(frame.beats_until(note.time).value * 10);
      road[std::clamp(place, 0L, 40L)] = Terminal::key_of(note.lane);
    }
    road.insert(0, frame.beat_phase < 0.2 ? "#" : "|");
    terminal.draw(road.append(std::to_string(judge.score().points)).append(" ").append(grade));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
