#include <utility>

#include "lib/client/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/daemon_script.hpp"

namespace tactus::test {
namespace {

std::int64_t local_microseconds(const DaemonLine& clock, DaemonTime time) {
  return std::llround(static_cast<double>(count(clock.backward(time))) / 1000);
}

Json row_of_held(const Timeline& timeline, const DaemonLine& clock) {
  Json names = Json::array();
  if (timeline.divisions) {
    for (const Division& division : *timeline.divisions) names.push_back(division.name);
  }
  return {timeline.epoch,
          timeline.revision,
          local_microseconds(clock, timeline.since),
          timeline.chart ? Json(timeline.chart->title) : Json(),
          timeline.tempo->bpm_at(at_seconds(3600)).value,
          names,
          timeline.awaits_chart,
          timeline.awaits_earlier};
}

class SessionRun {
 public:
  explicit SessionRun(const Json& vector)
      : session_({.key = vector.value("key", ""), .divisions = divisions_of(list_at(vector, "divisions"))},
                 1),
        daemon_(vector.value("documents", Json::object())) {}

  void take(Json& step) {
    in_ = out_ = Json::array();
    ping_row_.reset();
    for (const Json& row : list_at(step, "send")) {
      for (int i = 0; i < step.value("times", 1); ++i)
        tickets_.push_back(session_.send(command_of(row), now()));
    }
    if (const Json report = list_at(step, "lead"); !report.empty()) {
      session_.lead({at_seconds(report[0]),
                     report[1].is_null() ? std::nullopt : std::optional{report[1].get<double>()}},
                    now() + from_seconds(report[2]));
    }
    if (step.contains("forget_cues")) session_.forget_cues(session_.view().boot, step["forget_cues"]);
    for (const Json& message : list_at(step, "daemon")) receive(message);
    for (; now() < local_time(step.at("until")); ++ms_) {
      if (std::exchange(pinged_, false) && step.contains("answer")) receive(step["answer"]);
      if (session_.next_wake() > now()) continue;
      for (const proto::Bytes& datagram : session_.advance(now())) note_sent(datagram);
    }
    expect_if_any(step, "in", in_);
    expect_if_any(step, "out", out_);
    expect_view(step);
    expect_if_any(step, "replies", new_replies());
    if (step.contains("goodbye")) expect(step, "goodbye", to_hex(session_.goodbye()));
  }

 private:
  LocalTime now() const { return LocalTime{origin + std::chrono::milliseconds{ms_}}; }

  void receive(Json message) {
    if (!message.contains("type")) message["type"] = "pong";
    const proto::Bytes datagram = daemon_.datagram(message);
    in_.push_back({ms_, to_hex(datagram)});
    session_.receive(datagram, now());
  }

  /// A datagram shares a row with its repeats, and a ping with the other pings.
  void note_sent(const proto::Bytes& datagram) {
    const std::string hex = to_hex(datagram);
    const bool is_ping = daemon_.hear(datagram, now());
    std::size_t row = 0;
    while (row < out_.size() && (is_ping ? row != ping_row_ : out_[row][3] != hex)) ++row;
    if (row == out_.size()) out_.push_back({0, ms_, ms_, hex});
    out_[row] = {out_[row][0].get<int>() + 1, out_[row][1], ms_, hex};
    if (is_ping) ping_row_ = row;
    pinged_ = pinged_ || is_ping;
  }

  void expect_view(Json& step) const {
    const Sync sync = session_.sync(now());
    expect(step, "sync",
           {to_string(sync.lock), sync.round_trip.count(), sync.uncertainty.count() / 1000, sync.boot});
    const View& view = session_.view();
    Json held = Json::array();
    for (const Timeline& timeline : view.history) held.push_back(row_of_held(timeline, view.clock));
    expect_if_any(step, "held", held);
    Json cues = Json::array();
    for (const auto& cue : view.cues)
      cues.push_back(
          {cue->serial, local_microseconds(view.clock, cue->time), cue->id, row_of(cue->arguments)});
    expect_if_any(step, "cues", cues);
    expect_if_any(step, "owed_from",
                  view.owed_from ? Json(local_microseconds(view.clock, *view.owed_from)) : Json());
  }

  Json new_replies() {
    Json replies = Json::array();
    std::erase_if(tickets_, [&](Ticket ticket) {
      const auto reply = session_.reply(ticket);
      if (reply) replies.push_back({static_cast<std::uint64_t>(ticket), reply->ok, reply->text});
      return reply.has_value();
    });
    return replies;
  }

  Session session_;
  DaemonScript daemon_;
  std::int64_t ms_ = 0;
  bool pinged_ = false;          ///< In the millisecond before this one.
  std::vector<Ticket> tickets_;  ///< Those with no reply yet.
  Json in_;
  Json out_;
  std::optional<std::size_t> ping_row_;
};

TEST_CASE("the sessions' vectors") {
  check_vectors("sessions", [](Json& vector) {
    SessionRun run(vector);
    for (Json& step : vector.at("steps")) run.take(step);
  });
}

}  // namespace
}  // namespace tactus::test
