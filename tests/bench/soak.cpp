// Random commands at a daemon that plays through JACK: lost beats and growing memory. Arguments: MINUTES
#include <random>
#include <set>

#include "tests/bench/measure.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/sound_server.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

/// What the commands name.
struct Show {
  Words songs;  ///< The last is a set list of the others that have sections.
  std::string sound;
  std::string config;
};

Show write_show(const Scratch& folder) {
  Show show{{folder.write_audio("a.ogg", click_track(44'100, 30, 120, 0), 44'100),
             folder.write_audio("b.mp3", click_track(48'000, 30, 120, 0), 48'000), ":demo", folder.path("c")},
            folder.write_audio("hit.wav", click_track(48'000, 1, 120, 0), 48'000),
            folder.write("show.toml", "[pads]\nFlash = 'cue flash 1'\n")};
  for (const char* stem : {"c/drums.flac", "c/bass.flac"})
    folder.write_audio(stem, click_track(48'000, 30, 120, 0), 48'000);
  for (const char* sheet : {"a.csv", "b.csv", "c/c.csv"})
    folder.write(sheet, "Cue,Time,End\nVerse,2,8\nVamp,8,10\nChorus,10,18\nhit,20,\n");
  show.songs.push_back(folder.write("set.m3u",
                                    "#TACTUS:bpm=120\n#TACTUS:then=continue\na.ogg\n"
                                    "#TACTUS:bpm=120\n#TACTUS:crossfade=1\nb.mp3\n"
                                    "#TACTUS:bpm=120\n#TACTUS:count-in=1\nc\n"));
  return show;
}

Command random_command(std::mt19937& random, const Show& show) {
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto one_of = [&](const Words& words) { return words[random() % words.size()]; };
  const auto at = static_cast<At>(random() % 3);
  const double place = between(0, 25);
  const std::string section = one_of({"Verse", "Chorus"});
  const std::string song = one_of(show.songs);
  const std::string tempo = "bpm=" + std::to_string(between(100, 300));
  const std::vector<Command> commands{{"pause", {}, at},
                                      {"stop", {}, at},
                                      {"reset", {}, at},
                                      {"seek", {place}, at},
                                      {"seek", {section, one_of({"count-in=0", "count-in=1"})}, at},
                                      {"speed", {between(0.5, 2)}, at},
                                      {"keep-pitch", {one_of({"on", "off"})}},
                                      {"loop", {place, place + between(0.3, 3)}, at},
                                      {"loop", {one_of({"on", "off", section})}, at},
                                      {"volume", {between(0, 1)}, at},
                                      {"cue", {"flash", place}, at},
                                      {"pad", {"Flash"}, at},
                                      song == show.songs.back()
                                          ? Command{"load", {song}}
                                          : Command{"load", {song, tempo, "chart=:beside"}, at},
                                      {"cancel"},
                                      {one_of({"next", "previous"})},
                                      {"standby", {static_cast<int>(1 + random() % 3)}},
                                      {"fade", {one_of({"in", "out", "0.5"}), one_of({"0.5", "2beats"})}, at},
                                      {"fade", {one_of({"in", "out"}), "1bar", "bass"}, at},
                                      {"sound", {show.sound}, at},
                                      {"lock", {one_of({"on", "off"})}},
                                      {one_of({"status", "setlist", "sections", "pads", "reload"})},
                                      {"go", {}, at},
                                      {"go"},
                                      {"play", {}, at},
                                      {"play", {}, at},
                                      {"play"}};
  return commands[random() % commands.size()];
}

/// Counts the beats that do not follow on from the one before, or from where the song jumped to.
class BeatCheck {
 public:
  void see(const Event& event) {
    if (event.type == EventType::jump) {
      next_.reset();
      jumped_to_ = event.position;
    }
    if (event.type != EventType::beat) return;
    // A beat's length at the slowest tempo that is loaded.
    const bool follows =
        next_ ? event.index == *next_ : event.position - jumped_to_.value_or(event.position) < 600ms;
    lost += follows ? 0 : 1;
    next_ = event.index + 1;
    ++beats;
  }

  int beats = 0;
  int lost = 0;

 private:
  std::optional<std::int64_t> next_;
  std::optional<Position> jumped_to_;
};

void measure(const Words& words) {
  const Duration length = from_seconds(60 * number_at(words, 0));
  const Scratch folder;
  const JackServer jack;
  const Show show = write_show(folder);
  OscPeer tool;
  Daemon daemon(
      {"play", show.songs.back(), "--config", show.config, "--device", "system", "--to", tool.target()},
      jack.environment());
  Client client = locked_client(daemon.server());
  std::mt19937 random(7440);
  BeatCheck check;
  int tool_beats = 0;
  const auto run_for = [&](Duration time) {
    for (const LocalTime end = now() + time; now() < end; std::this_thread::sleep_for(16ms)) {
      for (const Event& event : client.poll().events) check.see(event);
      while (const auto heard = tool.receive(0s)) tool_beats += heard->address == "/tactus/beat" ? 1 : 0;
      while (daemon.read_line(0s)) {
      }
    }
  };
  run_for(100ms);

  int commands = 0;
  std::set<std::string> obeyed;
  std::vector<double> memory;
  for (int tenth = 0; tenth < 10; ++tenth) {
    std::vector<double> samples;
    for (const LocalTime end = now() + length / 10; now() < end; ++commands) {
      const Command command = random_command(random, show);
      const Ticket ticket = client.send(command);
      run_for(1ms * (random() % 1200));
      if (const auto reply = client.reply(ticket); reply && reply->ok) obeyed.insert(command.verb);
      samples.push_back(megabytes(daemon, "VmRSS:") - megabytes(daemon, "RssShmem:"));
    }
    memory.push_back(quantile(samples, 0.5));
  }
  client.stop();
  run_for(5s);
  const auto status = nlohmann::json::parse(daemon.ctl({"status"}).output);
  record("soak", {{"minutes", to_seconds(length) / 60},
                  {"commands", commands},
                  {"verbs", obeyed.size()},
                  {"xruns", status.at("xruns").get<int>()},
                  {"beats", check.beats},
                  {"lost", check.lost},
                  {"tool_lost", std::abs(check.beats - tool_beats)},
                  {"early_mb", memory[3]},
                  {"late_mb", memory.back()}});
  daemon.stop();
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
