#include "daemon/engine/engine.hpp"

#include "lib/time/text.hpp"
#include "lib/transport/arguments.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// Stamps, clicks and the end of a song are looked after at least this often.
constexpr Duration longest_sleep = 20ms;
constexpr std::size_t most_shown_at_once = 256;

}  // namespace

Engine::Engine(EngineSettings settings, const Identity& identity, LoadedSong song, DaemonTime now)
    : settings_(std::move(settings)),
      clock_(now),
      schedule_(std::make_shared<const std::vector<Division>>(settings_.divisions)),
      publication_(identity.boot, settings_.divisions),
      gate_(settings_.access, identity.secret),
      clients_(identity.boot, schedule_, publication_, gate_, drops_),
      planner_(settings_.click, settings_.transport.count_in) {
  check(settings_.transport);
  check_divisions(settings_.divisions);
  for (const OutputSettings& output : settings_.outputs)
    output_latency_ = std::max(output_latency_, output.latency);
  schedule_.set_clock(clock_.line(), {}, false);
  publication_.offer(song);
  first_song_ = std::move(song.song);
}

void Engine::start(DaemonTime now) {
  if (!first_song_) return;
  if (settings_.listen) {
    listening_.emplace(schedule_, *settings_.listen, settings_.transport.paused, horizon(now).now);
  } else {
    transport_.emplace(schedule_, settings_.transport, std::move(*first_song_), horizon(now));
  }
  first_song_.reset();
  plain_.emplace(schedule_, outputs_.emplace(settings_.outputs, schedule_, now, drops_), gate_, drops_);
  shown_.emplace(schedule_, now);
}

Horizon Engine::horizon(DaemonTime now) const {
  const Duration next_buffer =
      clock_.running() && !settings_.listen ? clock_.reach() + fade_time : Duration{};
  return {clock_.line().backward(now), next_buffer,
          settings_.lead + std::max(next_buffer, output_latency_) + clients_.time_to_tell_all()};
}

void Engine::audio_opened(std::string device, int rate) {
  device_ = std::move(device);
  clock_.open(rate);
  if (!settings_.listen) actions_.sounds.emplace_back(SetVolume{static_cast<float>(settings_.volume)});
}

void Engine::audio_lost() { clock_.close(); }

void Engine::stamp(const Stamp& stamp) {
  const AudioClock::Change change = clock_.add(stamp);
  if (change == AudioClock::Change::rejoined) {
    planner_.rejoin();
  } else if (change != AudioClock::Change::none) {
    schedule_.set_clock(clock_.line(), clock_.line().backward(stamp.taken),
                        change == AudioClock::Change::moved);
  }
}

void Engine::hear(const Estimate& estimate, DaemonTime now) {
  if (!listening_) return;
  listening_->hear(estimate, horizon(now).now);
  outputs_->send_levels(estimate.levels, actions_);
}

void Engine::receive(const Packet& packet, DaemonTime now) {
  start(now);
  const proto::Endpoint& from = packet.from.endpoint;
  if (!gate_.within_rate(from.host, clients_.is_subscribed(from), now)) return drops_.count(Drop::rate_limit);
  const std::vector<proto::OscMessage> messages = proto::decode_packet(packet.bytes);
  if (messages.empty()) drops_.count(Drop::malformed);
  for (const proto::OscMessage& message : messages) dispatch(message, packet, now);
}

void Engine::dispatch(const proto::OscMessage& message, const Packet& packet, DaemonTime now) {
  const auto decoded = proto::decode_message(message);
  std::optional<Order> order;
  if (const auto* known = std::get_if<proto::Message>(&decoded)) {
    // A bundle of pings would draw many replies for one packet of the allowance.
    if (packet.bytes.front() != '/') return drops_.count(Drop::malformed);
    order = clients_.receive(*known, packet, now, actions_);
  } else if (const auto why = std::get<proto::Unread>(decoded); why == proto::Unread::unknown_address) {
    order = plain_->receive(message, packet, now, actions_);
  } else {
    drops_.count(why == proto::Unread::other_version ? Drop::other_version : Drop::malformed);
  }
  if (order) take_order(*order, packet.arrived, now);
}

void Engine::take_order(const Order& order, DaemonTime arrived, DaemonTime now) {
  try {
    if (auto text = obey(order, arrived, now)) {
      answer(order, {true, std::move(*text)});
    } else {
      clients_.put_off(order, actions_);
    }
  } catch (const Error& error) {
    answer(order, {false, error.what()});
  }
}

std::optional<std::string> Engine::obey(const Order& order, DaemonTime arrived, DaemonTime now) {
  const Command& command = order.command;
  if (command.verb == "status") return status(now);
  // A tap means the moment at which it came.
  const Horizon soon = horizon(command.verb == "tap" ? arrived : now);
  if (listening_) {
    if (!listening_->obey(command, soon))
      throw Error("there is no command " + in_quotes(command.verb) + " while listening");
  } else if (command.verb == "load") {
    if (loads_.size() == max_loads) throw Error("too many songs are being loaded");
    SongRequest request = SongRequest::of(command);
    request.remote = !order.from.endpoint.host.is_loopback();
    loads_.emplace(++last_load_, order);
    actions_.loads.push_back({last_load_, std::move(request)});
    return std::nullopt;
  } else if (command.verb == "volume") {
    const double volume = number_argument(command, 0, "a gain", 0, loudest);
    schedule_.when(command.at, soon, {}, [this, volume](Schedule::Moment moment) {
      settings_.volume = volume;
      const std::int64_t frame = clock_.running() ? clock_.frame_at(moment.time) : 0;
      actions_.sounds.emplace_back(SetVolume{static_cast<float>(volume), frame});
    });
  } else if (command.verb == "click") {
    planner_.set_click(switch_argument(command, 0));
  } else if (!transport_->obey(command, soon)) {
    throw Error("there is no command " + in_quotes(command.verb));
  }
  return "";
}

void Engine::answer(const Order& order, const Reply& reply) {
  order.connection == 0 ? PlainServer::answer(order, reply, actions_)
                        : clients_.answer(order, reply, actions_);
}

void Engine::loaded(std::uint64_t id, std::variant<LoadedSong, std::string> result, DaemonTime now) {
  const auto load = loads_.extract(id);
  if (!load) return;
  const Order& order = load.mapped();
  if (const auto* cause = std::get_if<std::string>(&result)) return answer(order, {false, *cause});
  try {
    auto& song = std::get<LoadedSong>(result);
    publication_.offer(song);
    transport_->load(std::move(song.song), order.command.at, horizon(now));
    answer(order, {true, {}});
  } catch (const Error& error) {
    answer(order, {false, error.what()});
  }
}

void Engine::reloaded(const LoadedSong& song, DaemonTime now) {
  start(now);
  try {
    publication_.offer(song);
    transport_->reload(song.song, horizon(now));
  } catch (const Error& error) {
    actions_.warnings.push_back(std::string("the chart was not reloaded: ") + error.what());
  }
}

void Engine::advance(DaemonTime now) {
  start(now);
  const Horizon soon = horizon(now);
  transport_ ? transport_->advance(soon) : listening_->advance(soon);
  outputs_->advance(schedule_, now, actions_);
  if (transport_) planner_.advance(schedule_, clock_, soon, actions_);
  clients_.advance(now, actions_);
  publication_.retire_unused(actions_);
  while (actions_.shown.size() < most_shown_at_once) {
    const auto due = shown_->next(schedule_, now);
    if (!due) break;
    if (now - due->time <= OscOutputs::latest_tick || due->event.type > EventType::division) {
      actions_.shown.push_back(due->event);
    }
  }

  next_wake_ =
      std::min({now + longest_sleep, outputs_->next_wake(), clients_.next_wake(), shown_->next_time()});
  if (const auto wake = schedule_.next_wake())
    next_wake_ = std::min(next_wake_, clock_.line().forward(*wake));
}

void Engine::close() {
  if (outputs_ && schedule_.newest().state != State::stopped) outputs_->close(actions_);
}

}  // namespace tactus
