// Set lists: what stands by, go, and one song following on from another.
#include "tests/sim/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

void save_three_songs(World& world) {
  for (const std::string name : {"One", "Two", "Three"})
    world.disk.save(name,
                    titled(name, 8s, {point(0, name + "0"), point(7, name + "7"), point(8, name + "8")}));
}

std::string place_of(const World& world) {
  const auto status = status_of(world);
  const auto& standby = status["set"]["standby"];
  return fmt::format("{} {}, then {}", status["state"].get<std::string>(), status["title"].get<std::string>(),
                     standby.is_null() ? "none" : standby["title"].get<std::string>());
}

template <class Kind>
std::vector<Kind> sounds_of(const World& world) {
  std::vector<Kind> found;
  for (const SoundCommand& command : world.sounds) {
    if (const auto* one = std::get_if<Kind>(&command)) found.push_back(*one);
  }
  return found;
}

}  // namespace

TEST_CASE("a set list waits for go, and next and previous change only what stands by") {
  World world(1, configured(cue_output), {});
  save_three_songs(world);
  open_set(world, {listed("One"), listed("Two"), listed("Three")});
  world.run_for(2s);
  CHECK(place_of(world) == "paused One, then One");
  CHECK_THAT(reply_to(world, {"previous"}), mentions("the first song stands by already"));

  CHECK(reply_to(world, {"go"}).empty());
  world.run_for(400ms);
  CHECK_THAT(reply_to(world, {"go"}), mentions("ignored"));
  CHECK(place_of(world) == "playing One, then Two");
  world.command({"next"});
  CHECK_THAT(reply_to(world, {"next"}), mentions("no later song"));
  CHECK(place_of(world) == "playing One, then Three");
  world.command({"previous"});
  world.run_for(9s);
  CHECK(place_of(world) == "stopped One, then Two");

  world.command({"go"});
  world.run_for(1s);
  world.command({"go", {}, At::bar});
  world.run_for(600ms);
  // A second go for the same line starts no second song.
  world.command({"go", {}, At::bar});
  world.run_for(3s);
  CHECK(place_of(world) == "playing Three, then none");
  CHECK_THAT(reply_to(world, {"go"}), mentions("the set list is over"));
  CHECK(joined(osc_texts(world)) == "/One0, /One7, /One8, /Two0, /Three0");
}

TEST_CASE("while nothing plays, the song that is called up can be rehearsed from anywhere") {
  World world(1, configured(cue_output), {});
  save_three_songs(world);
  open_set(world, {listed("One"), listed("Two"), listed("Three")});
  CHECK_THAT(reply_to(world, {"standby", {"4"}}), mentions("numbers go from 1 to 3"));
  world.command({"standby", {"thr"}});
  world.command({"previous"});
  world.command({"seek", {6.5}});
  world.command({"go"});
  world.run_for(1s);
  CHECK(place_of(world) == "playing Two, then Three");
  CHECK(joined(osc_texts(world)) == "/Two7");
}

TEST_CASE(
    "a song that is loaded in between leaves the list as it is, and a saved chart counts for any song of "
    "it") {
  World world(1, configured(cue_output), {});
  save_three_songs(world);
  world.disk.save("Extra", titled("Extra", 8s));
  open_set(world, {listed("One"), listed("Two"), listed("Three")});
  world.command({"go"});
  world.command({"load", {"Extra"}});
  world.disk.save("Three", titled("Three", 8s, {point(0, "new")}));
  world.run_for(3s);
  CHECK(place_of(world) == "playing Extra, then Two");
  world.command({"standby", {3}});
  world.command({"go"});
  world.run_for(200ms);
  CHECK(osc_texts(world).back() == "/new");
}

TEST_CASE("a single song is a list of one") {
  World world(1, configured("transport.paused = true"), song());
  CHECK_THAT(reply_to(world, {"next"}), mentions("there is no set list"));
  CHECK(reply_to(world, {"go"}).empty());
  world.run_for(1s);
  CHECK(status_of(world)["state"] == "playing");
  CHECK_THAT(reply_to(world, {"go"}), mentions("no song stands by"));
}

TEST_CASE("a song that continues hands over on its last frame, and a looped list goes round") {
  World world(1, configured("transport.loop = true\n" + cue_output), {}, 120e-6);
  world.recording = true;
  save_three_songs(world);
  open_set(world, {listed("One", {"then=continue"}), listed("Two", {"then=continue"})});
  world.command({"go"});
  world.run_for(17s);
  CHECK(joined(osc_texts(world)) == "/One0, /One7, /One8, /Two0, /Two7, /Two8, /One0");
  std::vector<SwitchVoice> voices = sounds_of<SwitchVoice>(world);
  std::erase_if(voices, [](const SwitchVoice& change) { return !change.voice; });
  REQUIRE(voices.size() == 3);
  CHECK(voices[1].frame - voices[0].frame == 8 * World::rate);
  CHECK(voices[2].frame - voices[1].frame == 8 * World::rate);
  CHECK(voices[1].overlap >= World::rate / 250);
  // Each was ready while the one before played.
  CHECK(sounds_of<Expect>(world).size() == 4);
}

TEST_CASE("a stall over a song's end only delays the next") {
  World world(1, configured(cue_output), {});
  save_three_songs(world);
  open_set(world, {listed("One", {"then=continue"}), listed("Two")});
  world.command({"go"});
  world.run_for(7500ms);
  world.stall(2s);
  world.run_for(3s);
  CHECK(joined(osc_texts(world)) == "/One0, /One7, /One8, /Two0");
}

TEST_CASE("a cross-fade starts on a bar line, and the cues of the last bars still fire on time") {
  World world(1, configured(cue_output), {});
  world.recording = true;
  save_three_songs(world);
  open_set(world, {listed("One", {"crossfade=2"}), listed("Two")});
  world.command({"go"});
  const bool pauses = GENERATE(false, true);
  world.run_for(6s);
  if (pauses) world.command({"pause"});
  world.run_for(3s);

  const std::vector<Sent> sent = take(world);
  Words heard;
  for (const Sent& one : sent)
    heard.push_back(fmt::format("{} {:.3f}", osc_text(one), to_seconds(one.time - sent[0].time)));
  CHECK(joined(heard) ==
        (pauses ? "/One0 0.000, /Two0 4.000" : "/One0 0.000, /Two0 4.000, /One7 7.000, /One8 8.000"));

  const std::vector<MoveFader> moves = sounds_of<MoveFader>(world);
  REQUIRE(moves.size() == 3);
  const Ramp out = moves[0].ramp;
  CHECK(out.end - out.begin == 4 * World::rate);
  // The old click stops at once.
  CHECK((moves[1].fader == 3 && moves[1].ramp.at(out.begin) == 0));
  const Ramp in = moves[2].ramp;
  const std::int64_t third = out.begin + World::rate * 4 / 3;
  CHECK(std::hypot(out.at(third), in.at(third)) == Approx(1));
  CHECK((in.at(out.begin) == 0 && out.at(out.end) == 0));
}

TEST_CASE("outputs and clients are told the song and what stands by, and a tool that starts late is too") {
  World world(
      1,
      configured(to("osc") + "signals = ['track', 'cue']\n" +
                 message("on = 'standby'\naddress = '/next'\nargs = ['{standby}', '{standby_title}']")),
      {});
  const Game& game = world.join({});
  save_three_songs(world);
  world.run_for(1s);
  open_set(world, {listed("One"), listed("Two")});
  take(world);
  world.command({"go"});
  world.run_for(1s);
  CHECK(joined(osc_texts(world)) ==
        "/tactus/track 1 <One>, /tactus/standby 2 <Two>, /next 2 <Two>, /tactus/cue <One0> 0");
  world.run_for(2s);
  CHECK(joined(osc_texts(world)) == "/tactus/track 1 <One>, /tactus/standby 2 <Two>");
  world.command({"go"});
  world.run_for(300ms);
  CHECK_THAT(joined(osc_texts(world)),
             mentions("/tactus/track 2 <Two>, /tactus/standby 0 <>, /tactus/cue <Two0> 0"));

  Words told;
  for (const Seen& seen : game.seen) {
    if (seen.name.starts_with("set/")) told.push_back(seen.name);
  }
  CHECK(joined(told) == "set/track, set/standby, set/standby, set/track, set/standby");
}

TEST_CASE("song n starts at hour n, unless it has a timecode of its own") {
  World world(1, configured(to("artnet") + "fps = 29.97"), {});
  save_three_songs(world);
  open_set(world, {listed("One"), listed("Two", {"timecode=10:20:30;05"}), listed("Three")});
  Words firsts;
  for (int song = 0; song < 3; ++song) {
    world.command({"stop"});
    world.run_for(600ms);
    take(world);
    world.command({"go"});
    world.run_for(500ms);
    const proto::Bytes first = take(world).at(0).bytes;
    firsts.push_back(fmt::format("{}:{}:{}:{}", first[17], first[16], first[15], first[14]));
  }
  CHECK(joined(firsts) == "1:0:0:0, 10:20:30:5, 3:0:0:0");
}

TEST_CASE(
    "a fade takes seconds, beats or bars, and out stops the song and leaves it whole for the next time") {
  World world(1, configured(""), {});
  world.recording = true;
  world.disk.save("a", titled("a", 60s));
  CHECK_THAT(reply_to(world, {"fade", {0, 1}}), mentions("needs a song that has sound"));
  world.command({"load", {"a"}});
  world.run_for(1s);
  CHECK_THAT(reply_to(world, {"fade", {0, 1, "keys"}}), mentions("there are: 'Drums', 'Bass', 'Click'"));
  world.command({"speed", {2}});
  world.command({"fade", {0.5, "2bars", "bass"}, At::bar});
  world.run_for(4s);
  const MoveFader move = sounds_of<MoveFader>(world).at(0);
  CHECK((move.fader == 2 && move.ramp.end - move.ramp.begin == 2 * World::rate));
  const auto bar = std::ranges::find_if(world.truth(), [](const Seen& seen) {
    return seen.event.type == EventType::bar && seen.event.index == 1;
  });
  CHECK(to_milliseconds(world.time_of(static_cast<double>(move.ramp.begin)) - bar->due) ==
        Approx(0).margin(0.05));

  world.command({"fade", {"out", 1.5}});
  world.run_for(1400ms);
  CHECK(status_of(world)["state"] == "playing");
  world.run_for(200ms);
  CHECK(status_of(world)["state"] == "stopped");
  world.command({"play"});
  const std::vector<Fader> faders = sounds_of<SwitchVoice>(world).back().voice->faders;
  CHECK((faders.at(0).latest.to == 1 && faders.at(2).latest.to == 0.5F));
}

TEST_CASE("a sound plays on its line, once its file is open, and a stop ends it") {
  World world(1, configured(""), metronome());
  world.recording = true;
  world.disk.save("hit", titled("hit", 1s));
  world.run_for(700ms);
  CHECK_THAT(reply_to(world, {"sound", {"miss"}}), mentions("no such file"));
  CHECK(reply_to(world, {"sound", {"hit", 0.5}, At::bar}).empty());
  world.run_for(2s);
  const PlayOnce once = sounds_of<PlayOnce>(world).at(0);
  const DaemonTime line = world.engine().schedule().newest().time_after(2s);
  CHECK(to_milliseconds(world.time_of(static_cast<double>(once.frame)) - world.now() -
                        (line - world.daemon_time())) == Approx(0).margin(0.1));
  CHECK(once.gain == 0.5F);
  world.command({"sound", {"hit"}, At::bar});
  world.command({"stop"});
  world.run_for(3s);
  CHECK((sounds_of<PlayOnce>(world).size() == 1 && sounds_of<Hush>(world).size() == 1));
}
