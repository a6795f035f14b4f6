#include "lib/client/session.hpp"

#include <algorithm>
#include <utility>

#include "lib/wire/command_codec.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

constexpr Duration quiet_before_holding = 2s;
/// With the largest offsets, a playhead hears this far into the past.
constexpr Duration largest_offset = 4s;

std::uint32_t microseconds(Duration duration) {
  return static_cast<std::uint32_t>(std::clamp<Duration>(duration, 0s, 1000s).count() / 1000);
}

bool is_time(std::int64_t nanoseconds) {
  return nanoseconds >= 0 && Duration{nanoseconds} <= longest_duration;
}

}  // namespace

Session::Session(const ConnectOptions& options, std::uint64_t seed, DocumentCache cache)
    : random_state_(seed),
      token_(random()),
      documents_(options.divisions, std::move(cache)),
      commands_(options.key) {}

/// SplitMix64.
std::uint64_t Session::random() {
  std::uint64_t value = random_state_ += 0x9e3779b97f4a7c15;
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

void Session::receive(proto::ByteView datagram, LocalTime time) {
  const auto osc = proto::decode(datagram);
  if (!osc) return;
  const auto decoded = proto::decode_message(*osc);
  if (const auto* message = std::get_if<proto::Message>(&decoded)) {
    std::visit([&](const auto& body) { handle(body, time); }, *message);
  }
}

void Session::handle(const proto::Pong& pong, LocalTime time) {
  const auto ping = std::ranges::find(pings_, pong.nonce, &SentPing::nonce);
  if (pong.nonce == 0 || ping == pings_.end() || pong.boot == 0 || !is_time(pong.received) ||
      !is_time(pong.sent) || !is_time(pong.owed_from))
    return;
  const LocalTime sent = std::exchange(*ping, {}).time;
  if (pong.boot != holdings_.boot) {
    // An answer to an older ping comes from the daemon before this one.
    if (sent < boot_seen_) return;
    forget_daemon();
    view_.boot = holdings_.boot = pong.boot;
    boot_seen_ = sent;
    if (pong.owed_from != 0) view_.owed_from = DaemonTime{Duration{pong.owed_from}};
    timelines_.joined = view_.owed_from.value_or(DaemonTime{Duration{pong.received}}) - largest_offset;
  }
  clock_.add({sent, DaemonTime{Duration{pong.received}}, DaemonTime{Duration{pong.sent}}, time});
  view_.clock = clock_.line();
  ++view_version_;
  unanswered_ = 0;
  silent_since_.reset();
  pace_ = std::min<Duration>(std::chrono::milliseconds{pong.pace_ms}, 4s);
  if (pong.oldest_epoch > timelines_.oldest_served) {
    timelines_.oldest_served = pong.oldest_epoch;
    attach_documents();
  }

  if (pong.connection != 0) {
    subscribed_ = true;
    commands_.set_connection(pong.boot, pong.connection);
    holdings_.next_cue = std::max(holdings_.next_cue, pong.next_cue);
    release_cues();
  } else if (std::exchange(cookie_, pong.cookie) != pong.cookie) {
    // Not subscribed: show the new cookie at once.
    ping_at_ = time;
  }
  ping_at_ = std::min(ping_at_, time + ping_interval(time) * 5 / 4);
}

void Session::forget_daemon() {
  holdings_ = {};
  subscribed_ = false;
  clock_ = {};
  timelines_ = {};
  view_.owed_from.reset();
  early_cues_.clear();
  view_.history.clear();
  view_.cues.clear();
  commands_.set_connection(0, 0);
}

void Session::handle(const proto::TimelineUpdate& update, LocalTime time) {
  if (update.boot != holdings_.boot || !clock_.has_estimate()) return;
  auto sent = wire::decode_timeline(update.timeline);
  if (!sent) return;
  owes_ack_ = true;
  timelines_.add(view_.history, std::move(*sent), update.prior, view_.clock.forward(time));
  holdings_.revision = timelines_.revision();
  attach_documents();
}

void Session::attach_documents() {
  timelines_.attach(view_.history, documents_);
  ++view_version_;
}

void Session::handle(const proto::Chunk& chunk, LocalTime /*time*/) {
  if (documents_.receive(chunk)) attach_documents();
}

void Session::handle(const proto::Fire& fire, LocalTime /*time*/) {
  if (fire.boot != holdings_.boot || holdings_.next_cue == 0) return;
  owes_ack_ = true;
  if (fire.serial < holdings_.next_cue || early_cues_.size() >= View::max_cues) return;
  if (auto cue = wire::decode_cue(fire.serial, fire.cue)) {
    early_cues_.emplace(fire.serial, std::make_shared<const LiveCue>(std::move(*cue)));
    release_cues();
  }
}

void Session::release_cues() {
  // What there is no room for is not acknowledged, so the daemon keeps it, or counts it as lost.
  while (!early_cues_.empty() && early_cues_.begin()->first <= holdings_.next_cue &&
         view_.cues.size() < View::max_cues) {
    auto cue = early_cues_.extract(early_cues_.begin());
    holdings_.next_cue = std::max(holdings_.next_cue, cue.key() + 1);
    view_.cues.push_back(std::move(cue.mapped()));
    ++view_version_;
  }
}

void Session::forget_cues(std::uint64_t boot, std::uint32_t last) {
  if (boot != view_.boot || view_.cues.empty() || view_.cues.front()->serial > last) return;
  std::erase_if(view_.cues, [last](const auto& cue) { return cue->serial <= last; });
  const std::uint32_t next = holdings_.next_cue;
  release_cues();
  owes_ack_ = owes_ack_ || next != holdings_.next_cue;
}

std::vector<proto::Bytes> Session::advance(LocalTime now) {
  std::vector<proto::Bytes> datagrams;
  if (now >= ping_at_) {
    datagrams.push_back(proto::encode_message(ping(now)));
  } else if (owes_ack_) {
    datagrams.push_back(proto::encode_message(proto::Ack{token_, holdings_}));
  }
  owes_ack_ = false;
  for (const proto::Request& request : commands_.requests(now, clock_))
    datagrams.push_back(proto::encode_message(request));
  if (auto fetch = documents_.request(now, clock_.round_trip())) {
    fetch->token = token_;
    datagrams.push_back(proto::encode_message(*fetch));
  }
  return datagrams;
}

proto::Ping Session::ping(LocalTime now) {
  const SentPing& sent = pings_[pings_sent_++ % pings_.size()] = {random(), now};
  silent_since_ = silent_since_.value_or(now);
  // Uneven intervals keep pings out of step with a link that delivers in clumps, and with other clients.
  const double dither = 0.75 + static_cast<double>(random() % 1024) / 2048;
  ping_at_ = now + scaled(ping_interval(now), dither);
  unanswered_ = std::min(unanswered_ + 1, 1000);
  first_ping_ = first_ping_.value_or(now);
  return {token_,
          sent.nonce,
          cookie_,
          holdings_,
          timelines_.has_excerpt(view_.history),
          microseconds(clock_.round_trip()),
          microseconds(clock_.uncertainty(now)),
          microseconds(now - *first_ping_) / 1000};
}

Duration Session::ping_interval(LocalTime now) const {
  constexpr Duration searching = 250ms;
  if (silent_since_ && now - *silent_since_ > 1s) return searching;
  if (!clock_.has_estimate()) return 20ms;
  const Duration interval = clock_.ping_interval(pace_);
  // Something was lost: do not leave the state unhealed for a whole interval.
  return unanswered_ > 0 || !subscribed_ || view_.history.empty() ? std::min(interval, searching) : interval;
}

LocalTime Session::next_wake() const {
  if (owes_ack_) return {};
  return std::min(
      {ping_at_, commands_.next_wake().value_or(ping_at_), documents_.next_wake().value_or(ping_at_)});
}

proto::Bytes Session::goodbye() const { return proto::encode_message(proto::Bye{token_}); }

Sync Session::sync(LocalTime now) const {
  Lock lock = clock_.locked() ? Lock::locked : Lock::syncing;
  if (silent_since_ && now - *silent_since_ > quiet_before_holding) lock = Lock::holding;
  if (view_.history.empty()) lock = Lock::connecting;
  return {lock, clock_.round_trip(), clock_.uncertainty(now), clock_.line().drift * 1e6, holdings_.boot};
}

}  // namespace tactus
