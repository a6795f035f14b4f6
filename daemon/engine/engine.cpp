#include "daemon/engine/engine.hpp"

#include "lib/time/text.hpp"
#include "lib/transport/arguments.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// Stamps, clicks and the end of a song are looked after at least this often.
constexpr Duration longest_sleep = 20ms;
/// A command that says that it is older counts as this old.
constexpr Duration oldest_command = 2s;
constexpr std::size_t most_shown_at_once = 256;

}  // namespace

Engine::Engine(EngineSettings settings, const Identity& identity, LoadedSong song, DaemonTime now)
    : settings_(std::move(settings)),
      clock_(now),
      schedule_(std::make_shared<const std::vector<Division>>(settings_.divisions)),
      publication_(identity.boot, settings_.divisions),
      gate_(settings_.access, identity.secret),
      clients_(identity.boot, schedule_, publication_, gate_, drops_),
      planner_(settings_.click, settings_.sources.transport.count_in),
      outputs_(schedule_, actions_, drops_),
      plain_(outputs_, gate_, drops_) {
  check(settings_.sources.transport);
  check_divisions(settings_.divisions);
  outputs_.configure(settings_.outputs, now);
  schedule_.set_clock(clock_.line(), {}, false);
  publication_.offer(song);
  first_song_ = std::move(song.song);
}

void Engine::start(DaemonTime now) {
  if (sources_) return;
  sources_.emplace(schedule_, settings_.sources, std::move(first_song_), horizon(now));
  shown_.emplace(schedule_, now);
}

Horizon Engine::horizon(DaemonTime now) const {
  const Duration next_buffer =
      clock_.running() && source() != SourceKind::listen ? clock_.reach() + fade_time : Duration{};
  return {clock_.line().backward(now), next_buffer,
          settings_.lead + std::max(next_buffer, outputs_.largest_latency()) + clients_.time_to_tell_all()};
}

void Engine::audio_opened(std::string device, int rate) {
  device_ = std::move(device);
  clock_.open(rate);
  actions_.sounds.emplace_back(SetVolume{static_cast<float>(settings_.volume)});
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
  if (!listening()) return;
  sources_->listening()->hear(estimate, clock_.line().backward(now));
  outputs_.hear(estimate.levels, listening()->confidence(), now);
}

void Engine::read_link(const LinkReading& reading) {
  if (sources_ && sources_->link()) sources_->link()->read(reading);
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
    // A WebSocket carries the library's protocol alone.
    if (packet.from.endpoint.stream != 0) return drops_.count(Drop::unknown_message);
    order = plain_.receive(message, packet, now, actions_);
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
  if (command.verb == "status") return status(now, order.may_control);
  if (command.verb == "clients") return list_clients(order.from.endpoint, now);
  const bool remote = !order.from.endpoint.host.is_loopback();
  if (command.verb == "songs") {
    std::string filter;
    for (const Argument& word : command.arguments) filter += to_text(word) + " ";
    actions_.chores.push_back({put_off(order), Actions::Chore::Kind::list_songs, filter, remote});
    return std::nullopt;
  }
  Horizon soon = horizon(now);
  soon.age = std::clamp(now - std::min(order.given.value_or(arrived), arrived), Duration{}, oldest_command);
  if (command.verb == "load") {
    SongRequest request = SongRequest::of(command);
    request.remote = remote;
    actions_.loads.push_back({put_off(order), std::move(request)});
    return std::nullopt;
  }
  if (command.verb == "reload" || command.verb == "save") {
    actions_.chores.push_back(
        {put_off(order), command.verb == "save" ? Actions::Chore::Kind::save : Actions::Chore::Kind::reload});
    return std::nullopt;
  }
  if (command.verb == "volume") {
    const double volume = number_argument(command, 0, "a gain", 0, loudest);
    schedule_.when(command.at, soon, {}, [this, volume](Schedule::Moment moment) {
      settings_.volume = volume;
      const std::int64_t frame = clock_.running() ? clock_.frame_at(moment.time) : 0;
      actions_.sounds.emplace_back(SetVolume{static_cast<float>(volume), frame});
    });
  } else if (command.verb == "click") {
    planner_.set_click(switch_argument(command, 0));
  } else if (!outputs_.obey(command, now)) {
    const SourceKind before = source();
    sources_->obey(command, soon);
    if (source() != before) outputs_.forget_ambience();
    if (command.verb == "stop") last_id_at_stop_ = last_id_;
  }
  return "";
}

std::uint64_t Engine::put_off(const Order& order) {
  if (unanswered_.size() == max_unanswered) throw Error("too many files are being worked on");
  unanswered_.emplace(++last_id_, order);
  return last_id_;
}

void Engine::answer(const Order& order, const Reply& reply) {
  order.connection == 0 ? PlainServer::answer(order, reply, actions_)
                        : clients_.answer(order, reply, actions_);
}

void Engine::loaded(std::uint64_t id, std::variant<LoadedSong, std::string> result, DaemonTime now) {
  const auto order = unanswered_.find(id);
  if (order == unanswered_.end()) return;
  if (const auto* cause = std::get_if<std::string>(&result)) return finished(id, {false, *cause});
  if (id <= last_id_at_stop_) return finished(id, {false, "a stop came before the song had loaded"});
  try {
    auto& song = std::get<LoadedSong>(result);
    publication_.offer(song);
    sources_->load(std::move(song.song), order->second.command.at, horizon(now));
    outputs_.forget_ambience();
    finished(id, {true, {}});
  } catch (const Error& error) {
    finished(id, {false, error.what()});
  }
}

void Engine::finished(std::uint64_t id, const Reply& reply) {
  if (const auto order = unanswered_.extract(id)) answer(order.mapped(), reply);
}

void Engine::reconfigure(const EngineSettings& settings, DaemonTime now) {
  start(now);
  outputs_.configure(settings.outputs, now);
  gate_.configure(settings.access);
  if (settings.divisions == settings_.divisions) return;
  settings_.divisions = settings.divisions;
  publication_.set_divisions(settings.divisions);
  schedule_.set_divisions(std::make_shared<const std::vector<Division>>(settings.divisions));
}

void Engine::reloaded(const LoadedSong& song, DaemonTime now) {
  start(now);
  try {
    publication_.offer(song);
    sources_->reload(song.song, horizon(now));
  } catch (const Error& error) {
    actions_.warnings.push_back(std::string("the chart was not reloaded: ") + error.what());
  }
}

void Engine::advance(DaemonTime now) {
  start(now);
  const Horizon soon = horizon(now);
  sources_->advance(soon);
  outputs_.advance(now);
  if (!listening()) planner_.advance(schedule_, clock_, soon, actions_);
  clients_.advance(now, actions_);
  publication_.retire_unused(actions_);
  while (actions_.shown.size() < most_shown_at_once) {
    const auto due = shown_->next(schedule_, now);
    if (!due) break;
    if (now - due->time <= Outputs::latest_tick || due->event.type > EventType::division) {
      actions_.shown.push_back(due->event);
    }
  }

  next_wake_ =
      std::min({now + longest_sleep, outputs_.next_wake(), clients_.next_wake(), shown_->next_time()});
  if (const auto wake = schedule_.next_wake())
    next_wake_ = std::min(next_wake_, clock_.line().forward(*wake));
}

}  // namespace tactus
