// Shows of every verb, source, save, reload, latency and outage at random, in which each cue must come once.
// TACTUS_SHOWS sets how many are run, and TACTUS_FIRST_SHOW the first seed.
#include <fmt/ranges.h>

#include <cstdlib>

#include "lib/verbs/arguments.hpp"
#include "tests/sim/cue_audit.hpp"
#include "tests/sim/networks.hpp"
#include "tests/sim/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

constexpr Duration song_length = 12s;
const Words song_names{"charted", "labels"};
/// The operator meddles with these. "steady" and "os2l" are left alone.
const Words lamp_names{"slow", "prompt", "early"};
const proto::Endpoint subscriber{proto::Host::v4(127, 0, 0, 1), 4000};

OutputSettings lamp(const std::string& name, std::uint16_t port, Duration latency) {
  Mapping cue{.on = Mapping::On::cue, .address = Template("/cue")};
  for (const char* value : {"{id}", "{index}", "{epoch}", "{pass}"})
    cue.arguments.emplace_back(Template(value));
  const Mapping held{
      .on = Mapping::On::cue, .address = Template("/button/{id}"), .arguments = {1}, .release = {{0}}};
  return {.to = {subscriber.host, port},
          .signals = Signals(""),
          .latency = latency,
          .name = name,
          .mappings = {cue, held}};
}

std::string lines(const Words& words) { return fmt::format("{}", fmt::join(words, "\n")); }

/// A consumer of cues.
struct Receiver {
  std::vector<GivenCue> given;
  Words live;
  Words all;
  std::set<std::string> down;
  /// When a mute began or ended, by the music's clock.
  std::vector<DaemonTime> mute_changes;
};

class RandomShow {
 public:
  explicit RandomShow(std::uint64_t seed) : world_(seed, setup_, {}, 100e-6) {
    for (const std::string& name : song_names) {
      SongFile file{{.tempo = TempoMap(Bpm{240}), .has_tempo = name == "charted"}, song_length};
      for (Position time; time <= Position{song_length}; time += 50ms)
        file.chart.cues.push_back({time, new_id()});
      // Some are held, and so are sections too.
      for (std::size_t cue = 20; cue + 30 < file.chart.cues.size(); cue += 37) {
        file.chart.cues[cue].end = file.chart.cues[cue].time + (100 + pick(1200)) * 1ms;
        sections_.push_back(file.chart.cues[cue].id);
      }
      file.chart.cues.push_back({at_seconds(6.01), "Vamp", {}, at_seconds(6.8)});
      world_.disk.save(name, file);
    }
    world_.disk.save_set("set",
                         {listed("charted", {"then=continue"}), listed("labels", {"crossfade=2"}),
                          listed("charted", {"count-in=1"}), listed("labels", {"then=continue", "start=9"}),
                          listed("labels", {"crossfade=8"})});
    for (const NetworkPath& network : {wired, wifi, lossy})
      games_.push_back(&world_.join(network, 50e-6, {.key = "secret"}));
    world_.on_turn = [this](std::span<const Sent> sent) { after_turn(sent); };
    world_.on_poll = [this](const Game& game) { after_poll(game); };
    world_.inject(proto::encode({"/tactus/subscribe", {0, "cue"}}), subscriber);
    world_.run_for(3s);
    if (seed % 2 == 0) {
      world_.command({"load", {"set"}});
      world_.run_for(100ms);
    }
    world_.command(seed % 2 == 0 ? Command{"go"} : Command{"load", {"charted"}});
  }

  void step() {
    world_.run_for(pick(3) == 0 ? pick(30) * 1ms : pick(700) * 1ms);
    const int kind = pick(20);
    const bool has_cues =
        world_.engine().schedule().newest().chart && !world_.engine().source().needs().charts;
    if (kind < 5 && (!has_cues || world_.engine().schedule().newest().state != State::playing)) {
      give(has_cues ? Command{"play"} : Command{"source", {"song"}});
    } else if (kind < 8) {
      give(any_command(*find_verb(one_of({"pause", "pause", "speed", "loop", "mute", "unmute", "unmute",
                                          "bpm", "seek", "go", "previous", "fade"}),
                                  pick(3))));
    } else if (kind < 11) {
      save_chart();
    } else if (kind == 11) {
      reload();
    } else if (kind < 14) {
      // The first client is the operator's, and stays on.
      Game& game = *games_[1 + pick(2)];
      game.cut_off = !game.cut_off && pick(4) > 0;
    } else {
      give(any_command(verbs()[pick(verbs().size())]));
    }
    check_held_cues();
  }

  void finish() {
    world_.run_for(1s);
    halt("stop");
    for (Game* game : games_) game->cut_off = false;
    world_.run_for(20s);
    CAPTURE(log_, audit.describe());
    const std::string breaks = lines(audit.close());
    CAPTURE(breaks);
    REQUIRE(breaks.empty());
    for (const auto& [name, receiver] : receivers) {
      if (name == "os2l" || name == "subscriber") continue;
      CAPTURE(name);
      const auto muted = [&, &changes = receiver.mute_changes](Duration at) {
        return was_muted(changes, at);
      };
      const std::string faults = lines(audit.faults_in(receiver.given, muted));
      CAPTURE(faults);
      CHECK(faults.empty());
      if (receiver.mute_changes.empty()) CHECK(receiver.live == fired_);
      // A muted output misses some, and has the rest once and in order.
      auto rest = fired_.begin();
      CHECK(std::ranges::all_of(receiver.live, [&](const std::string& id) {
        return (rest = std::find(rest, fired_.end(), id))++ != fired_.end();
      }));
      CHECK(receiver.down.empty());
    }
    // These two say nothing of passes, so they are held to an output that does.
    for (const char* name : {"steady", "os2l", "subscriber"}) std::ranges::sort(receivers[name].all);
    // OS2L also presses a held cue that the music lands in.
    Words triggers = receivers["steady"].all;
    for (Words* ids : {&triggers, &receivers["os2l"].all})
      std::erase_if(
          *ids, [&](const std::string& id) { return id == "Vamp" || std::ranges::count(sections_, id) > 0; });
    CHECK(receivers["os2l"].all == triggers);
    CHECK(receivers["subscriber"].all == receivers["steady"].all);
    CHECK(buttons_down_ == 0);
    CHECK(world_.engine().drops()[Drop::lost_cue] == 0);
    for (const Ticket ticket : tickets_) CHECK(games_[0]->session.reply(ticket));
  }

  CueAudit audit;
  std::map<std::string, Receiver> receivers;

 private:
  int pick(std::size_t count) { return static_cast<int>(world_.random()() % count); }
  double between(double low, double high) { return low + (high - low) * pick(100'003) / 100'003; }
  std::string one_of(const Words& words) { return words[pick(words.size())]; }
  std::string new_id() { return "c" + std::to_string(++ids_); }
  double position() {
    return to_seconds(world_.engine().schedule().newest().position_at(world_.daemon_time()));
  }
  void note(const std::string& what) {
    log_ += fmt::format("\n{:.3f} in {}: {}", to_seconds(world_.now()),
                        world_.engine().schedule().newest().epoch, what);
  }

  Command any_command(const Verb& verb) {
    Command command{
        std::string(verb.name),
        {},
        verb.is(Verb::waits) && pick(3) == 0 ? At{static_cast<std::uint8_t>(1 + pick(2))} : At::once};
    const double near = std::clamp(position() + between(-1, 0.5), 0.0, 11.0);
    const std::map<std::string_view, Argument> by_name{
        {"SECONDS", between(0, 12)},
        {"SECONDS|SECTION", pick(3) == 0 ? Argument{one_of(sections_)} : between(0, 12)},
        {"on|off|SECTION", pick(3) == 0 ? one_of(sections_) : one_of({"on", "off"})},
        {"SONG", 1 + pick(5)},
        {"GAIN|in|out", one_of({"in", "out", "0.5"})},
        {"TIME", one_of({"0", "0.7", "2beats", "1bar"})},
        {"START", near},
        {"END", near + between(0.1, 1)},
        {"FACTOR", between(0.5, 2)},
        {"N", between(130, 400)},
        {"FILE", pick(4) == 0 ? "set" : one_of(song_names)},
        {"ID", "live " + new_id()},
        {"DIGEST", std::string(64, '0')},
        {"3/4", "3/4"},
        {"LOW-HIGH", "90-180"},
        {"on|off", pick(2) == 0 ? "on" : "off"},
        {"MS", between(-150, 250)},
        {"GAIN", 0.5},
        {"NAME", command.verb == "source" ? std::string(source_names[pick(source_names.size())])
                                          : one_of(lamp_names)}};
    for (const Parameter& parameter : verb.parameters) {
      if (!parameter.optional || parameter.type == Parameter::Type::toggle)
        command.arguments.push_back(by_name.at(parameter.name));
    }
    if (command.verb == "fade" && pick(2) == 0) command.arguments.emplace_back("bass");
    if ((command.verb == "play" || command.verb == "load" || command.verb == "seek") && pick(4) == 0)
      command.arguments.emplace_back("count-in=1");
    if (command.verb == "load" && pick(4) == 0) command.arguments.emplace_back(fmt::format("start={}", near));
    return command;
  }

  void give(const Command& command) {
    const Order order = parse_order(command);
    if (command.at == At::once && (order.is<verb::Pause>() || order.is<verb::Stop>()))
      return halt(command.verb);
    note(order.words + " at " + std::string(to_string(order.at)));
    if (order.is<verb::Mute>()) mutes_on_lines_ = mutes_on_lines_ || command.at != At::once;
    pick(2) == 0 ? world_.command(command) : tickets_.push_back(world_.send(*games_[0], command));
  }

  void halt(const std::string& verb) {
    note(verb);
    world_.command({verb});
    const Duration buffer = 43ms + from_seconds(1.0 * World::buffer / World::rate) + fade_time + 10ms;
    const Timeline& newest = world_.engine().schedule().newest();
    CAPTURE(log_);
    REQUIRE(!is_ticking(newest.state));
    REQUIRE(newest.since <= world_.daemon_time() + buffer);
    // While it listens, the output device is closed.
    if (!world_.engine().needs_input()) REQUIRE(world_.sounds_until <= world_.now() + buffer + 2 * fade_time);
  }

  static void move(Cue& cue, Position time) {
    if (cue.end) *cue.end += time - cue.time;
    cue.time = time;
  }

  /// The output that is left alone holds each cue that the music has been inside for a moment, and no other.
  void check_held_cues() {
    const DaemonTime now = world_.daemon_time();
    const Timeline& timeline = timeline_at(world_.engine().schedule().history(), now);
    if (!timeline.chart || now - timeline.since < 60ms || (is_ticking(timeline.state) && timeline.rate == 0))
      return;
    const LoopPlace place = timeline.place_at(now);
    if (timeline.place_at(now - 60ms).pass != place.pass || timeline.counts_in(timeline.place_at(now - 60ms)))
      return;
    const auto is_near = [&](Position edge) { return std::chrono::abs(edge - place.position) < 120ms; };
    for (const Cue& cue : timeline.chart->cues) {
      if (!cue.end || is_near(cue.time) || is_near(*cue.end) || std::ranges::count(fired_, cue.id) > 0)
        continue;
      CAPTURE(cue.id, to_seconds(cue.time), to_seconds(*cue.end), to_seconds(place.position), log_,
              audit.describe());
      const bool is_inside =
          is_ticking(timeline.state) && place.position > cue.time && place.position < *cue.end;
      REQUIRE(receivers["steady"].down.contains("/button/" + cue.id) == is_inside);
    }
  }

  void save_chart() {
    const std::string name = one_of(song_names);
    SongFile file = world_.disk.file(name);
    file.load_time = pick(2) == 0 ? 5ms : pick(1500) * 1ms;
    std::vector<Cue>& cues = file.chart.cues;
    const auto near = [&] { return at_seconds(std::clamp(position() + between(-1, 2), 0.0, 12.0)); };
    const auto some_cue = [&] {
      return std::min(std::ranges::lower_bound(cues, near(), {}, &Cue::time), cues.end() - 1);
    };
    const int kind = pick(5);
    note(fmt::format("save {} in way {}", name, kind));
    if (kind == 0) file.chart.tempo = TempoMap(Bpm{between(200, 280)});
    if (kind == 1) *some_cue() = {near(), new_id()};
    if (const Duration shift = from_seconds(between(-0.2, 0.2)); kind == 2) {
      for (Cue& cue : cues) move(cue, std::clamp(cue.time + shift, Position{}, Position{song_length}));
    }
    for (int moves = kind > 2 ? 5 : 0; moves > 0; --moves) {
      Cue& cue = *some_cue();
      move(cue, near());
      std::ranges::stable_sort(cues, {}, &Cue::time);
    }
    world_.disk.save(name, file);
  }

  void reload() {
    OutputSettings& output = setup_.outputs[pick(3)];
    const int kind = pick(4);
    note(fmt::format("reload {} in way {}", output.name, kind));
    if (kind == 0) output.signals = Signals(pick(2) == 0 ? "beat division" : "state");
    if (kind == 1) output.to.port += 10;
    if (kind == 2) output.latency = pick(400) * 1ms;
    if (kind == 3) output.muted = !output.muted;
    setup_.divisions = {{"part", {1, 2 + pick(3)}}};
    world_.reconfigure(setup_);
  }

  void after_turn(std::span<const Sent> sent) {
    const Schedule& schedule = world_.engine().schedule();
    audit.watch(schedule.history());
    for (; seen_cues_ < schedule.cues().size(); ++seen_cues_) {
      if (const std::string& id = schedule.cues()[seen_cues_].id; !id.starts_with("set/"))
        fired_.push_back(id);
    }
    for (const OutputSettings& output : world_.engine().outputs().settings()) {
      std::vector<DaemonTime>& changes = receivers[output.name].mute_changes;
      if (output.muted == (changes.size() % 2 == 1)) continue;
      changes.push_back(world_.daemon_time() +
                        (output.muted ? std::min(output.total_latency(), Duration{}) : Duration{}));
      if (!output.muted)
        notice_[changes.back()] =
            mutes_on_lines_ ? world_.engine().horizon(world_.daemon_time()).lead + 50ms : 0ms;
    }
    for (const Sent& one : sent) hear(one, schedule.history());
  }

  bool was_muted(const std::vector<DaemonTime>& changes, Duration distance) const {
    for (std::size_t i = 0; i < changes.size(); i += 2) {
      // An unmute on a line is decided that much before it, and the song may run at twice the clock's speed.
      const Duration until = i + 1 == changes.size()
                                 ? Duration::max()
                                 : audit.distance_at(changes[i + 1]) + 2 * notice_.at(changes[i + 1]) + 1ms;
      if (distance >= audit.distance_at(changes[i]) - 1ms && distance <= until) return true;
    }
    return false;
  }

  void hear(const Sent& sent, History history) {
    if (sent.output == "os2l") {
      const std::string text(sent.bytes.begin(), sent.bytes.end());
      const std::size_t name = text.find(R"("name":")") + 8;
      if (text.ends_with(R"("on"})"))
        receivers["os2l"].all.push_back(text.substr(name, text.find('"', name) - name));
      buttons_down_ += text.ends_with(R"("on"})") ? 1 : text.ends_with(R"("off"})") ? -1 : 0;
      return;
    }
    const proto::OscMessage osc = proto::decode(sent.bytes).value();
    if (osc.address == "/tactus/cue") receivers["subscriber"].all.push_back(*osc.get<std::string>(0));
    if (osc.address.starts_with("/button/")) {
      std::set<std::string>& down = receivers[sent.output].down;
      REQUIRE(
          (*osc.get<std::int32_t>(0) == 1 ? down.insert(osc.address).second : down.erase(osc.address) == 1));
    }
    if (osc.address != "/cue") return;
    const auto number = [&](std::size_t index) { return *osc.get<std::int32_t>(index); };
    const Timeline* timeline = find_epoch(history, number(2));
    const Position place = number(1) < 0 ? Position{} : timeline->chart->cues[number(1)].time;
    add(receivers[sent.output], history,
        {.position = number(3) == 0 ? std::max(place, timeline->entry.value_or(timeline->start)) : place,
         .epoch = timeline->epoch,
         .pass = number(3),
         .index = number(1),
         .name = *osc.get<std::string>(0)});
  }

  void after_poll(const Game& game) {
    Receiver& receiver = receivers[fmt::format("client {}", game.peer.endpoint.host.bytes.back())];
    for (const Event& event : game.playhead.frame().events) {
      if (event.type == EventType::cue && !is_billing(event)) add(receiver, game.view.history, event);
    }
  }

  static void add(Receiver& receiver, History history, const Event& event) {
    const std::string& id = receiver.all.emplace_back(event.name);
    event.index < 0
        ? receiver.live.push_back(id)
        : receiver.given.push_back(GivenCue::of(id, history, event.epoch, {event.pass, event.position}));
  }

  Setup setup_{.outputs = {lamp("slow", 1, 300ms),
                           lamp("prompt", 2, 0ms),
                           lamp("early", 3, -40ms),
                           lamp("steady", 4, 0ms),
                           {.name = "os2l", .protocol = Protocol::os2l}},
               .access = {.key = "secret"}};
  World world_;
  std::vector<Game*> games_;
  std::vector<Ticket> tickets_;
  Words sections_;
  Words fired_;
  std::size_t seen_cues_ = 0;
  std::map<DaemonTime, Duration> notice_;  ///< How long before its effect each unmute may have been decided.
  bool mutes_on_lines_ = false;
  int buttons_down_ = 0;
  int ids_ = 0;
  std::string log_;
};

int number_in(const char* variable, int otherwise) {
  const char* text = std::getenv(variable);
  return text ? std::stoi(text) : otherwise;
}

}  // namespace

TEST_CASE("in a show at random, each output and client gets each cue once, and a halt acts within a buffer") {
  const int first = number_in("TACTUS_FIRST_SHOW", 0);
  const int seed = GENERATE_COPY(range(first, first + number_in("TACTUS_SHOWS", 26)));
  CAPTURE(seed);
  RandomShow show(seed);
  for (int step = 0; step < 120; ++step) show.step();
  show.finish();
  CHECK(show.audit.cues_passed() > 50);
}

TEST_CASE("the audit finds a cue that is lost, doubled or made up") {
  RandomShow show(1);
  for (int step = 0; step < 40; ++step) show.step();
  show.finish();
  std::vector<GivenCue> given = show.receivers["steady"].given;
  const GivenCue last = given.back();
  given.pop_back();
  CHECK_THAT(show.audit.faults_in(given).at(0), mentions(last.id + " never came"));
  given.insert(given.end(), 2, last);
  CHECK_THAT(show.audit.faults_in(given).at(0), mentions(last.id + " came twice"));
  given.back().pass += 100;
  CHECK_THAT(show.audit.faults_in(given).at(0), mentions(last.id + " was never passed"));
}
