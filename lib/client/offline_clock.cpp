// A backend with no daemon: the daemon's own transport, on the local clock.
#include <utility>

#include "lib/chase/chase.hpp"
#include "lib/client/backend.hpp"
#include "lib/client/chart_reader.hpp"
#include "lib/client/command_queue.hpp"
#include "lib/time/text.hpp"
#include "lib/timeline/division.hpp"
#include "lib/transport/metronome.hpp"
#include "lib/transport/song_transport.hpp"
#include "lib/transport/waiting_list.hpp"

namespace tactus {
namespace {

class OfflineClock final : public Backend {
 public:
  explicit OfflineClock(const OfflineOptions& options)
      // The game may stall for any time, and then still wants the events of the timelines that have passed.
      : schedule_(std::make_shared<const std::vector<Division>>(options.divisions), longest_duration),
        settings_{.paused = options.paused, .loop = options.loop, .start_delay = options.start_delay},
        chart_(options.chart),
        bpm_(options.bpm),
        meter_(options.meter) {
    check_divisions(options.divisions);
    chart_ ? begin_song(options.paused, {}, {}) : begin_metronome(options.paused, {});
    replies_.add(Replies::of_reports, {true, {}});
  }

  void refresh(View& view, LocalTime now, std::uint32_t last_cue) override {
    horizon_.now = std::max(horizon_.now, stream_time(now));
    view.clock.from = *first_call_;
    // A player may have begun just before the first poll.
    if (!std::exchange(polled_, true) && chase_.leads())
      view.owed_from = DaemonTime{-std::chrono::seconds{1}};
    advance();
    if (std::exchange(revision_, schedule_.revision()) != schedule_.revision()) {
      view.history.assign(schedule_.history().begin(), schedule_.history().end());
    }
    for (; !cues_.empty() && cues_.front()->serial <= last_cue; cues_.pop_front()) cues_changed_ = true;
    if (std::exchange(cues_changed_, false))
      view.cues.assign(cues_.begin(),
                       cues_.begin() + std::min<std::ptrdiff_t>(std::ssize(cues_), View::max_cues));
  }

  Ticket send(const Command& command) override {
    return answer([&] {
      const Verb* verb = find_verb(command.verb);
      if (!verb || !verb->is(Verb::offline))
        throw Error("an offline clock has no command " + in_quotes(command.verb));
      return parse_order(command);
    });
  }

  Ticket load(std::shared_ptr<const Chart> chart, const Entrance& entrance, At at) override {
    return answer([&] {
      Order order = parse_order({"load", {"a chart", "count-in=" + std::to_string(entrance.count_in)}, at});
      order.value = verb::Load{{.entrance = entrance}, std::move(chart)};
      return order;
    });
  }

  void follow(const PlayerReport& report, LocalTime time, Duration heard_after) override {
    hear(report, stream_time(time), horizon_.now - heard_after);
  }

  std::optional<Reply> reply(Ticket ticket, Duration /*patience*/) override { return replies_.find(ticket); }
  Sync sync() const override { return {Lock::locked}; }

 private:
  /// The schedule's own clocks both read 0 at the first poll or report.
  StreamTime stream_time(LocalTime time) {
    return StreamTime{time - *(first_call_ = first_call_.value_or(time))};
  }

  template <class MakeOrder>
  Ticket answer(MakeOrder make_order) {
    const Ticket ticket = replies_.next_ticket();
    try {
      Order order = make_order();
      order.sign(1, static_cast<std::uint32_t>(ticket));
      const std::string warnings = prepare(order);
      check(order);
      // The newest word on what is to play wins.
      if (changes_source(order)) waiting_.forget_if(changes_source);
      waiting_.must_wait(order) ? waiting_.add(order, horizon_) : obey(order, {horizon_});
      advance();
      replies_.add(ticket, {true, warnings});
    } catch (const Error& error) {
      replies_.add(ticket, {false, error.what()});
    }
    return ticket;
  }

  static bool changes_source(const Order& order) {
    return order.is<verb::Load>() || order.is<verb::ChangeSource>();
  }

  /// Reads the chart of a `load`, and gives its warnings.
  static std::string prepare(Order& order) {
    auto* load = std::get_if<verb::Load>(&order.value);
    if (!load) return {};
    if (load->request.staging != Staging{})
      throw Error("an offline clock runs no show: it has no stems, vamps or set list");
    if (!load->chart) load->chart = std::make_shared<const Chart>(read_requested_chart(load->request));
    Song::of(load->chart).check(load->request.entrance);
    std::string text;
    for (const std::string& warning : load->chart->warnings) text += (text.empty() ? "" : "\n") + warning;
    return text;
  }

  void check(const Order& order) const {
    if (order.is<verb::Cancel>() || order.is<verb::ReportPosition>()) return;
    if (order.verb->is(Verb::for_source)) transport_->check(order, horizon_);
    waiting_.check_room(order, horizon_);
    if (order.is<verb::FireCue>() && cues_.size() >= Schedule::kept_cues)
      throw Error("too many cues are waiting for a poll");
    if (const auto* change = std::get_if<verb::ChangeSource>(&order.value)) {
      if (change->kind != SourceKind::song && change->kind != SourceKind::metronome)
        throw Error(
            "an offline clock's source is song or metronome; it follows a position whenever it is given one");
      if (change->kind == SourceKind::song && !chart_) throw Error("there is no song: load one first");
    }
  }

  void advance() {
    waiting_.advance(horizon_, [this](const Order& order, const Timing& timing) {
      try {
        // The song or its speed may have changed meanwhile.
        if (order.verb->is(Verb::for_source)) transport_->check(order, horizon_);
        obey(order, timing);
      } catch (const Error& error) {
        replies_.add(Ticket{order.ticket}, {false, error.what()});
      }
    });
    chase_.leads() ? chase_.advance(horizon_) : transport_->advance(horizon_);
    if (song_transport_) song_transport_->foresee(waiting_, horizon_);
    schedule_.forget_past(horizon_.now);
  }

  void obey(const Order& order, const Timing& timing) {
    if (order.is<verb::Stop>()) waiting_.clear();
    std::visit(
        Overloaded{[&](const verb::FireCue& cue) {
                     schedule_.fire(cue.id, cue.arguments, timing);
                     cues_.push_back(std::make_shared<const LiveCue>(schedule_.cues().back()));
                     cues_changed_ = true;
                   },
                   [&](const verb::Load& load) { begin_loaded(load, timing); },
                   [&](const verb::ChangeSource& change) {
                     if (change.kind == SourceKind::song && !song_transport_) begin_song(false, timing, {});
                     if (change.kind == SourceKind::metronome && song_transport_)
                       begin_metronome(false, timing);
                   },
                   [&](const verb::Cancel&) {
                     if (waiting_.cancel(order) == 0) throw order.nothing_to_cancel();
                   },
                   [&](const verb::ReportPosition& said) { hear(said.report, horizon_.now, horizon_.now); },
                   [&](const auto&) { transport_->obey(order.value, timing); }},
        order.value);
  }

  void hear(const PlayerReport& report, StreamTime time, StreamTime given) {
    chase_.report(report, time, polled_ ? given : StreamTime{Duration{-1}});
  }

  void begin_loaded(const verb::Load& load, const Timing& timing) {
    const State state = schedule_.newest().state;
    const Entrance& entrance = load.request.entrance;
    // A player that leads will start the new song too, unless there is a count-in to run first.
    const bool paused = chase_.leads()
                            ? entrance.count_in == 0
                            : state == State::paused || (state == State::stopped && settings_.paused);
    chart_ = load.chart;
    begin_song(paused, timing, entrance);
  }

  void begin_song(bool paused, const Timing& timing, const Entrance& entrance) {
    auto song =
        std::make_unique<SongTransport>(schedule_, settings_, Song::of(chart_), paused, timing, entrance);
    song_transport_ = song.get();
    replace_transport(std::move(song));
  }

  void begin_metronome(bool paused, const Timing& timing) {
    TransportSettings settings = settings_;
    settings.paused = paused;
    song_transport_ = nullptr;
    replace_transport(Metronome::take_over(schedule_, settings, bpm_, meter_, timing));
  }

  void replace_transport(std::unique_ptr<Transport> transport) {
    transport_ = std::move(transport);
    waiting_.forget_if([this](const Order& order) {
      if (!order.verb->is(Verb::for_source)) return false;
      replies_.add(Ticket{order.ticket}, {false, "the music changed before its line"});
      return true;
    });
  }

  Schedule schedule_;
  TransportSettings settings_;
  std::shared_ptr<const Chart> chart_;  ///< The song, also while the metronome runs.
  Bpm bpm_;
  Meter meter_;
  std::unique_ptr<Transport> transport_;
  SongTransport* song_transport_ = nullptr;  ///< That, unless it is the metronome.
  Chase chase_{schedule_};
  WaitingList waiting_{schedule_};
  Horizon horizon_;
  std::optional<LocalTime> first_call_;
  bool polled_ = false;
  std::uint32_t revision_ = 0;
  std::deque<std::shared_ptr<const LiveCue>> cues_;  ///< Until the playhead has given them.
  bool cues_changed_ = false;
  Replies replies_;
};

}  // namespace

std::unique_ptr<Backend> start_offline_clock(const OfflineOptions& options) {
  return std::make_unique<OfflineClock>(options);
}

}  // namespace tactus
