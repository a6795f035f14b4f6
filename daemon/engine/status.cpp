// The engine's report on itself.
#include <nlohmann/json.hpp>

#include "daemon/engine/engine.hpp"
#include "lib/platform/address_text.hpp"
#include "lib/time/grid.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) { return std::round(value * 1000) / 1000; }
double milliseconds(Duration duration) { return rounded(to_milliseconds(duration)); }

/// A change that is acknowledged but still within its lead counts as made, so a script sees what it asked
/// for.
Json music_of(const Timeline& timeline, DaemonTime now, bool metronome) {
  const Position position = timeline.position_at(now);
  const std::int64_t beat = grid::floor_count(timeline.tempo->beats_at(position).value + 1e-7);
  const BeatPlace place = timeline.tempo->place_of(beat);
  Json json{{"state", to_string(timeline.state)},
            {"position", to_seconds(position)},
            {"bpm", rounded(timeline.bpm_at(metronome ? Position::max() : position).value)},
            {"beat", beat},
            {"bar", place.bar},
            {"beat_in_bar", place.beat_in_bar},
            {"meter", to_string(place.meter)},
            {"speed", timeline.speed},
            {"epoch", timeline.epoch},
            {"length", timeline.end ? Json(to_seconds(*timeline.end)) : Json()},
            {"loop", timeline.loop ? Json{to_seconds(timeline.loop->begin), to_seconds(timeline.loop->end)}
                                   : Json()}};
  constexpr std::size_t longest_title = 120;
  json["title"] = timeline.chart ? Json(timeline.chart->title.substr(0, longest_title)) : Json();
  return json;
}

}  // namespace

std::string Engine::status(DaemonTime now, bool may_control) const {
  const Timeline& timeline = schedule_.newest();
  Json json = music_of(timeline, now, source() == SourceKind::metronome);
  json["source"] = source_names[static_cast<std::size_t>(source())];
  if (listening()) {
    const InputLevels& levels = listening()->levels();
    json["confidence"] = rounded(listening()->confidence());
    json["hold"] = listening()->is_held();
    json["input"] = {{"peak", rounded(levels.peak)},     {"loudness", rounded(levels.loudness)},
                     {"bass", rounded(levels.bass)},     {"mid", rounded(levels.mid)},
                     {"treble", rounded(levels.treble)}, {"clipping", levels.clipping}};
  } else {
    json["volume"] = settings_.volume;
    json["click"] = planner_.clicks();
  }
  json["audio"] = {{"device", device_.empty() ? Json() : Json(device_)},
                   {"running", clock_.running()},
                   {"rate", clock_.rate()},
                   {"drift_ppm", rounded(-clock_.line().drift * 1e6) + 0.0}};
  json["xruns"] = clock_.xruns();
  json["clock_error_ms"] = milliseconds(clock_.error());
  json["lead_ms"] = milliseconds(horizon(now).lead);
  json["tick_lateness_ms"] = {{"median", milliseconds(outputs_.lateness(0.5))},
                              {"p99", milliseconds(outputs_.lateness(0.99))},
                              {"max", milliseconds(outputs_.lateness(1))}};
  std::uint32_t worst_us = 0;
  for (const Subscriber& client : clients_.clients()) worst_us = std::max(worst_us, client.uncertainty_us);
  json["clients"] = clients_.clients().size();
  json["worst_client_uncertainty_ms"] = worst_us / 1000.0;
  json["plain_subscribers"] = outputs_.subscribers();
  json["outputs"] = Json::array();
  for (const OutputSettings& output : outputs_.settings()) {
    json["outputs"].push_back({{"name", output.name},
                               {"latency_ms", milliseconds(output.total_latency())},
                               {"muted", output.muted}});
  }
  json["may_control"] = may_control;
  json["drops"] = Json::object();
  for (std::size_t reason = 0; reason < drop_names.size(); ++reason) {
    const std::uint64_t count = drops_[static_cast<Drop>(reason)];
    if (count > 0) json["drops"][std::string(drop_names[reason])] = count;
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string Engine::list_clients(const proto::Endpoint& asker, DaemonTime now) const {
  constexpr std::size_t most_listed = 100;
  std::vector<const Subscriber*> worst;
  worst.reserve(clients_.clients().size());
  for (const Subscriber& client : clients_.clients()) worst.push_back(&client);
  const auto last = worst.begin() + static_cast<std::ptrdiff_t>(std::min(worst.size(), most_listed));
  std::ranges::partial_sort(worst, last, std::greater{}, &Subscriber::uncertainty_us);
  worst.erase(last, worst.end());

  Json list = Json::array();
  for (const Subscriber* client : worst) {
    const proto::Endpoint& endpoint = client->peer.endpoint;
    list.push_back({{"address", platform::to_string(endpoint)},
                    {"transport", endpoint.stream == 0 ? "udp" : "websocket"},
                    {"round_trip_ms", client->round_trip_us / 1000.0},
                    {"uncertainty_ms", client->uncertainty_us / 1000.0},
                    {"heard_s", rounded(to_seconds(now - client->heard))},
                    {"you", endpoint == asker}});
  }
  return Json{{"clients", std::move(list)}, {"total", clients_.clients().size()}}.dump();
}

}  // namespace tactus
