#include "daemon/outputs/ports/link_peer.hpp"

#include <ableton/Link.hpp>
#include <algorithm>
#include <array>
#include <asio/io_context.hpp>
#include <asio/ip/multicast.hpp>
#include <asio/ip/udp.hpp>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "daemon/platform/clock.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;
using asio::ip::udp;

constexpr std::uint16_t link_port = 20'808;
constexpr std::string_view link_greeting = "_asdp_v";
/// Link takes a session for the older one if it is so by half a second.
constexpr Duration head_start = 1s;
constexpr Duration wait_for_peers = 5s;

/// Link's only name for this system's list of interfaces is as the first argument of its context, which
/// would start a thread.
template <template <typename...> typename Context, typename Scanner, typename... Rest>
Scanner scanner_of(const Context<Scanner, Rest...>&);
using InterfaceScanner = decltype(scanner_of(std::declval<ableton::link::platform::IoContext>()));

}  // namespace

/// Hears the greetings that peers multicast four times a second, and sends nothing.
class Eavesdropper {
 public:
  /// Whether peers have been there for a head start.
  bool has_heard_peers(DaemonTime now) {
    if (now - opened_ > 2s) open(now);
    asio::error_code fault;
    for (int count = 0; count < 64 && !fault; ++count) {
      std::array<char, 512> packet{};
      const std::size_t size = socket_.receive(asio::buffer(packet), 0, fault);
      // After the greeting come the version and the kind, of which 1 is "alive".
      if (size <= 8 || !std::string_view(packet.data(), size).starts_with(link_greeting) || packet[8] != 1)
        continue;
      if (now - last_ > head_start) first_ = now;
      last_ = now;
    }
    return now - last_ < head_start && last_ - first_ >= head_start;
  }

 private:
  /// Again and again, since interfaces come and go.
  void open(DaemonTime now) {
    opened_ = now;
    asio::error_code fault;
    if (!socket_.is_open()) {
      if (socket_.open(udp::v4(), fault) || socket_.set_option(udp::socket::reuse_address(true), fault) ||
          socket_.non_blocking(true, fault) || socket_.bind({udp::v4(), link_port}, fault)) {
        socket_ = udp::socket(io_);
        return;
      }
    }
    for (const asio::ip::address& address : InterfaceScanner{}()) {
      if (!address.is_v4()) continue;
      // It fails where the socket has joined already.
      fault = socket_.set_option(
          asio::ip::multicast::join_group(asio::ip::make_address_v4("224.76.78.75"), address.to_v4()), fault);
    }
  }

  asio::io_context io_;
  udp::socket socket_{io_};
  DaemonTime opened_;
  DaemonTime first_;
  DaemonTime last_;
};

struct LinkPeer::Parts {
  /// Link keeps another clock than the daemon's. Of a few pairs of readings, one was not interrupted.
  std::chrono::microseconds link_time(DaemonTime time) const {
    Duration offset = Duration::max();
    for (int pair = 0; pair < 3; ++pair) {
      const DaemonTime ours = daemon_now();
      offset = std::min(offset, link.clock().micros() - ours.time_since_epoch());
    }
    return std::chrono::round<std::chrono::microseconds>(time.time_since_epoch() + offset);
  }

  ableton::Link link{120};
  std::optional<Eavesdropper> eavesdropper;
  DaemonTime changed_at;  ///< When it joined, and then when it first had peers.
  bool had_peers = false;
  std::optional<bool> we_play;
  bool peers_play = false;
  DaemonTime shared_since;
};

LinkPeer::LinkPeer(bool leads) : parts_(std::make_unique<Parts>()) {
  if (leads) parts_->link.enable(true);
}

LinkPeer::~LinkPeer() = default;

void LinkPeer::lead(const LinkPulse& pulse) {
  constexpr double bpm_tolerance = 0.002;
  constexpr double phase_tolerance_seconds = 200e-6;
  const auto time = parts_->link_time(pulse.time);
  const double bpm = std::clamp(pulse.bpm.value, 20.0, 999.0);
  auto session = parts_->link.captureAppSessionState();
  const double phase_error =
      pulse.bar ? std::remainder(session.phaseAtTime(time, pulse.bar->value), pulse.bar->value) : 0;
  const bool retunes = std::abs(session.tempo() - bpm) > bpm_tolerance;
  const bool pulls = std::abs(phase_error) * 60 / bpm > phase_tolerance_seconds;
  if (retunes) session.setTempo(bpm, time);
  if (pulls)
    session.forceBeatAtTime(session.beatAtTime(time, pulse.bar->value) - phase_error, time, pulse.bar->value);
  if (retunes || pulls) parts_->link.commitAppSessionState(session);
}

std::optional<LinkTransport> LinkPeer::share_transport(bool playing, DaemonTime since, Quarters bar) {
  Parts& parts = *parts_;
  const DaemonTime now = daemon_now();
  if (!parts.we_play) {
    parts.link.enableStartStopSync(true);
    parts.shared_since = now;
  }
  if (!parts.link.isEnabled()) parts.shared_since = now;
  auto session = parts.link.captureAppSessionState();
  const bool we_changed = std::exchange(parts.we_play, playing).value_or(playing) != playing;
  // A change that only followed theirs is no news, and they may have changed again since.
  if (we_changed && playing != parts.peers_play && session.isPlaying() != playing) {
    session.setIsPlaying(playing, parts.link_time(since));
    parts.link.commitAppSessionState(session);
    parts.peers_play = playing;
  }
  if (std::exchange(parts.peers_play, session.isPlaying()) == session.isPlaying()) return std::nullopt;
  // What they did before Tactus joined is no command.
  const auto changed = session.timeForIsPlaying();
  if (changed < parts.link_time(parts.shared_since)) return std::nullopt;

  const auto link_now = parts.link_time(now);
  const double beat = session.beatAtTime(std::max(changed, link_now), bar.value);
  const double to_line = std::ceil(beat / bar.value - 1e-6) * bar.value;
  return LinkTransport{session.isPlaying(), now + (session.timeAtBeat(to_line, bar.value) - link_now),
                       from_seconds(bar.value * 60 / session.tempo())};
}

LinkReading LinkPeer::read(Quarters bar) {
  Parts& parts = *parts_;
  const DaemonTime now = daemon_now();
  if (!parts.link.isEnabled()) {
    if (!parts.eavesdropper) parts.eavesdropper.emplace();
    if (!parts.eavesdropper->has_heard_peers(now)) return {now};
    parts.eavesdropper.reset();
    parts.link.enable(true);
    parts.changed_at = now;
    parts.had_peers = false;
  }
  const std::size_t peers = parts.link.numPeers();
  if (peers == 0) {
    // A session that was kept alive alone would be the older one when a peer comes back.
    if (parts.had_peers || now - parts.changed_at > wait_for_peers) parts.link.enable(false);
    return {now};
  }
  // The count of peers can rise a moment before the session's tempo is taken over.
  if (!std::exchange(parts.had_peers, true)) parts.changed_at = now;
  if (now - parts.changed_at < 50ms) return {now};
  const auto session = parts.link.captureAppSessionState();
  return {now, peers, {session.tempo()}, {session.beatAtTime(parts.link_time(now), bar.value)}};
}

}  // namespace tactus
