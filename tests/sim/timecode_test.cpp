// One daemon follows another's LTC, MIDI timecode or MIDI clock.
#include <utility>

#include "tests/sim/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

/// Both have the same set list, with a cue on each beat. LTC is the leader's Art-Net timecode, a frame late.
class TwoMachines {
 public:
  TwoMachines(const std::string& way, const std::string& fps, const Words& options = {})
      : is_ltc_(way == "ltc"),
        rate_(parse_timecode_rate(fps)),
        leader(1,
               configured("timecode.fps = " + fps + "\n" + cue_output + to(is_ltc_ ? "artnet" : way) +
                          "name = 'wire'\n" + (way == "midi" ? "song_select = true" : "")),
               {}, 80e-6),
        follower(2, configured(cue_output), {}) {
    follower.command({"source", {way}});
    for (World* world : {&leader, &follower}) {
      for (const std::string name : {"a", "b"}) {
        std::vector<Cue> cues{range(10, 12, "Safety")};
        for (int beat = 0; beat < 40; ++beat) cues.push_back(point(beat / 2.0, name + std::to_string(beat)));
        world->disk.save(name, titled(name, 20s, cues));
      }
      open_set(*world, {listed("a", options), listed("b")});
    }
  }

  void run_for(Duration time) {
    for (const TrueTime end = leader.now() + time; leader.now() < end;) {
      leader.run_for(2ms);
      follower.run_for(2ms);
      for (const Sent& sent : take(leader))
        sent.output == "wire" ? carry(sent) : led.push_back(osc_text(sent));
      follower.turn();
      for (const Sent& sent : take(follower)) followed.push_back(osc_text(sent));
    }
  }

  void give(const Command& command, Duration then) {
    leader.command(command);
    run_for(then);
  }

  double error_ms() {
    const auto position = [](World& world) {
      return timeline_at(world.engine().schedule().history(), world.daemon_time())
          .position_at(world.daemon_time());
    };
    return to_milliseconds(position(follower) - position(leader));
  }

 private:
  bool is_ltc_;
  TimecodeRate rate_;
  std::optional<Sent> frame_;

  void carry(const Sent& sent) {
    const DaemonTime now = follower.daemon_time();
    const DaemonTime time = now - (leader.now() - sent.time);
    const auto before = std::exchange(frame_, sent);
    if (is_cut) return;
    if (!is_ltc_) return follower.server().hear_midi(sent.bytes, time, now);
    if (!before || sent.time - before->time > 90ms) return;
    const proto::Bytes& code = before->bytes;
    follower.engine().read_ltc(
        {follower.engine().clock().line().backward(time), sent.time - before->time,
         FrameLabel::of(code[17], code[16], code[15], code[14]), rate_ == TimecodeRate::drop_frame},
        now);
  }

 public:
  World leader;
  World follower;
  Words led;
  Words followed;
  bool is_cut = false;
};

}  // namespace

TEST_CASE("a follower gives each cue of a set list once, from the first, and keeps to its leader") {
  const std::string way = GENERATE("ltc", "mtc", "midi");
  const std::string fps = GENERATE("24", "25", "29.97", "30");
  CAPTURE(way, fps);
  TwoMachines show(way, fps, {"then=continue"});
  show.run_for(1s);
  CHECK(show.followed.empty());
  show.give({"go"}, 5s);
  CHECK(std::abs(show.error_ms()) < 0.3);
  show.run_for(20s);
  CHECK(std::abs(show.error_ms()) < 0.3);
  CHECK(status_of(show.follower)["title"] == "b");
  show.run_for(18s);
  CHECK(joined(show.followed) == joined(show.led));
  CHECK(status_of(show.follower)["state"] == "stopped");
}

TEST_CASE("a follower coasts over a dropout, and catches up after a long one") {
  const std::string way = GENERATE("ltc", "mtc", "midi");
  const Duration gap = GENERATE(150ms, 700ms, 3000ms);
  CAPTURE(way, to_seconds(gap));
  TwoMachines show(way, "25");
  show.give({"go"}, 4s);
  show.is_cut = true;
  show.run_for(gap);
  CHECK(status_of(show.follower)["state"] == (gap < 1s ? "playing" : "paused"));
  if (gap < 1s) CHECK(std::abs(show.error_ms()) < 1);
  show.is_cut = false;
  show.run_for(2200ms);
  CHECK(std::abs(show.error_ms()) < 0.5);
  CHECK(joined(show.followed) == joined(show.led));
}

TEST_CASE("a pause repeats no cue on a follower, and a seek fires none that was skipped") {
  const std::string way = GENERATE("ltc", "mtc", "midi");
  CAPTURE(way);
  TwoMachines show(way, "30");
  show.give({"go"}, 2300ms);
  const Duration pause = GENERATE(400ms, 900ms, 6000ms);
  show.give({"pause"}, pause);
  if (pause > 1s || way != "ltc") CHECK(status_of(show.follower)["state"] == "paused");
  show.give({"play"}, 2s);
  CHECK(joined(show.followed) == joined(show.led));

  show.give({"seek", {15}}, 1300ms);
  CHECK(joined(show.followed) == joined(show.led));
  show.give({"seek", {1}}, 1300ms);
  CHECK(joined(show.followed) == joined(show.led));

  show.give({"pause"}, 9s);
  show.followed.clear();
  show.leader.command({"seek", {7}});
  show.give({"play"}, 900ms);
  CHECK(joined(show.followed) == "/a14, /a15");
}

TEST_CASE("a follower waits at the end of a vamp to see whether its leader goes round") {
  const std::string way = GENERATE("ltc", "mtc", "midi");
  CAPTURE(way);
  TwoMachines show(way, "25", {"vamp=Safety"});
  show.give({"go"}, 16500ms);
  show.give({"go"}, 3800ms);
  CHECK(joined(show.followed) == joined(show.led));
}

TEST_CASE("a follower keeps to a leader at another speed") {
  const std::string way = GENERATE("ltc", "mtc", "midi");
  const double speed = GENERATE(0.8, 1.3);
  CAPTURE(way, speed);
  TwoMachines show(way, "30");
  show.leader.command({"speed", {speed}});
  show.give({"go"}, 6200ms);
  CHECK(std::abs(show.error_ms()) < 1);
  CHECK(status_of(show.follower)["bpm"].get<double>() == Approx(120 * speed).margin(0.3));
  CHECK(joined(show.followed) == joined(show.led));
}

TEST_CASE("timecode that is in no song fires nothing, and says so") {
  TwoMachines show("mtc", "25");
  open_set(show.leader, {listed("a", {"timecode=09:00:00:00"})});
  show.follower.run_for(200ms);
  show.give({"go"}, 3s);
  CHECK(show.followed.empty());
  CHECK_THAT(status_of(show.follower)["warnings"].dump(),
             mentions("the timecode is in hour 9, where there is no song"));
  CHECK(status_of(show.follower)["timecode"].get<std::string>().starts_with("09:00:02"));
}

TEST_CASE("a clock that never says start gives its tempo, but runs no cues") {
  World world(1, configured(cue_output), {});
  const bool has_cues = GENERATE(false, true);
  world.command({"source", {"midi"}});
  world.disk.save("a", titled("a", 60s, {point(1, "a")}));
  if (has_cues) world.command({"load", {"a"}});
  for (int clock = 0; clock < 300; ++clock) {
    world.run_for(from_seconds(60 / 140.0 / 24));
    world.server().hear_midi(proto::Bytes{0xf8}, world.daemon_time(), world.daemon_time());
    world.turn();
  }
  CHECK(take(world).empty());
  if (has_cues) CHECK_THAT(status_of(world)["warnings"].dump(), mentions("no start or continue"));
  if (!has_cues) CHECK(status_of(world)["bpm"].get<double>() == Approx(140).margin(0.3));
}
