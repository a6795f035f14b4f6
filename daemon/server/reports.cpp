#include "daemon/server/reports.hpp"

#include <nlohmann/json.hpp>

#include "lib/platform/address_text.hpp"
#include "lib/time/grid.hpp"
#include "lib/time/text.hpp"
#include "proto/messages.hpp"

namespace tactus {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) { return std::round(value * 1000) / 1000; }
double milliseconds(Duration duration) { return rounded(to_milliseconds(duration)); }

/// A change that is acknowledged but still within its lead counts as made, so a script sees what it asked
/// for.
Json music_of(const Timeline& timeline, DaemonTime now, std::optional<Bpm> bpm) {
  const Position position = timeline.position_at(now);
  const std::int64_t beat = grid::floor_count(timeline.tempo->beats_at(position).value + 1e-7);
  const BeatPlace place = timeline.tempo->place_of(beat);
  Json json{{"state", to_string(timeline.state)},
            {"position", to_seconds(position)},
            {"bpm", rounded(bpm.value_or(timeline.bpm_at(position)).value)},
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

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json billing_of(const Song& song) {
  const Billing billing = Billing::of(song.track, song.chart.get());
  return {{"number", billing.number}, {"title", billing.title}};
}

/// Each only where the show has such a thing, since a plain reply has little room.
void add_show(Json& json, const Engine& engine, const SourceStatus& source, DaemonTime now) {
  const SetList& songs = engine.songs();
  const Timeline& timeline = engine.schedule().newest();
  const Horizon horizon = engine.horizon(now);
  if (songs.size() > 0) {
    json["set"] = {{"songs", songs.size()},
                   {"edition", songs.edition()},
                   {"cued", songs.is_cued()},
                   {"number", (engine.runs_song() ? songs.playing().song.track : timeline.track).number},
                   {"standby", songs.standing_by() ? billing_of(songs.standing_by()->song) : Json()}};
  }
  if (const auto& code = source.timecode) {
    json["timecode"] = to_string(label_of(static_cast<std::int64_t>(code->frames), code->rate));
    json["fps"] = std::round(frames_per_second(code->rate) * 100) / 100;
  }
  if (const auto& library = engine.library())
    json["library"] = {
        {"songs", library->ready}, {"waiting", library->waiting}, {"held_back_cues", source.held_back_cues}};
  if (source.recognised)
    json["recognised"] =
        std::array{"ambiguous", "doubtful", "sure"}.at(static_cast<std::size_t>(*source.recognised));
  const Song* charted = songs.song_with(timeline.chart);
  if (const Section* section = charted ? section_at(*charted->sections, timeline.position_at(now)) : nullptr)
    json["section"] = section->name.substr(0, Billing::longest_title);
  if (!engine.runs_song()) return;
  const Song& song = songs.playing().song;
  if (const Vamp vamp = engine.source().vamp(horizon); vamp != Vamp::none)
    json["vamp"] = vamp == Vamp::leaving ? "leaving" : "repeating";
  const auto gain_of = [&](std::size_t fader) {
    return rounded(engine.planner().gain_at(fader, horizon.now + horizon.lead));
  };
  if (gain_of(0) != 1) json["fade"] = gain_of(0);
  for (std::size_t stem = 0; song.sound && song.sound->stems.size() > 1 && stem < song.sound->stems.size();
       ++stem)
    json["stems"].push_back({{"name", song.sound->stems[stem].name.substr(0, Billing::longest_title)},
                             {"gain", gain_of(stem + 1)}});
}

void add_corrections(Json& json, const Corrections& made) {
  for (const auto& [name, is_made] : {std::pair{"tempo", made.tempo},
                                      {"octave", made.octave},
                                      {"phase", made.phase},
                                      {"bar", made.bar},
                                      {"phrase", made.phrase}}) {
    if (is_made) json["corrections"][name] = true;
  }
  if (made.nudge != Duration{}) json["corrections"]["nudge_ms"] = milliseconds(made.nudge);
  if (made.range) json["corrections"]["range"] = {made.range->first.value, made.range->second.value};
  if (made.rejected > 0) json["corrections"]["rejected"] = made.rejected;
}

/// As `key`, those of `count` items that fit a reply, and their `total`.
template <class MakeItem>
std::string list_of(const char* key, std::size_t count, MakeItem make_item, std::size_t from = 0) {
  Json json{{key, Json::array()}, {"total", count}};
  std::size_t bytes = text_of(json).size();
  for (std::size_t i = from; i < count; ++i) {
    Json item = make_item(i);
    bytes += text_of(item).size() + 1;
    if (bytes > proto::chunk_bytes * proto::max_reply_parts) break;
    json[key].push_back(std::move(item));
  }
  return text_of(json);
}

/// What is under way, and what has gone wrong.
void add_news(Json& json, const Engine& engine, DaemonTime now) {
  constexpr std::size_t longest_text = 200;
  json["waiting"] = Json::array();
  for (const WaitingList::Entry& entry : engine.waiting().entries())
    json["waiting"].push_back({{"command", entry.order.words.substr(0, longest_text)},
                               {"at", to_string(entry.order.at)},
                               {"number", entry.number}});
  json["loading"] = nullptr;
  if (const auto& loading = engine.songs().loading(); loading && loading->job != 0) {
    const std::string& file = std::get<verb::Load>(loading->order.value).request.file;
    json["loading"] = {{"file", file.substr(file.find_last_of("/\\") + 1, longest_text)},
                       {"step", loading->step},
                       {"progress", rounded(loading->progress)}};
  }
  json["warnings"] = Json::array();
  for (const Warnings::Entry& warning : engine.warnings().entries())
    json["warnings"].push_back({{"number", warning.number},
                                {"age_s", rounded(to_seconds(now - warning.time))},
                                {"text", warning.text}});
}

}  // namespace

std::string report_status(const Engine& engine, const Audience& audience, DaemonTime now, std::size_t room) {
  const SourceStatus source = engine.source().status();
  const AudioClock& clock = engine.clock();
  const Lateness& lateness = engine.outputs().lateness();
  Json json = music_of(engine.schedule().newest(), now, source.bpm);
  json["source"] = source_names[static_cast<std::size_t>(source.kind)];
  if (source.input) {
    const InputLevels& levels = source.input->levels;
    json["confidence"] = rounded(source.input->confidence);
    json["bar_confidence"] = rounded(source.input->bar_confidence);
    json["energy"] = rounded(source.input->energy);
    if (source.input->phrase_bar) json["phrase_bar"] = *source.input->phrase_bar;
    json["hold"] = source.input->held;
    add_corrections(json, source.input->corrections);
    json["input"] = {{"peak", rounded(levels.peak)},     {"loudness", rounded(levels.loudness)},
                     {"bass", rounded(levels.bass)},     {"mid", rounded(levels.mid)},
                     {"treble", rounded(levels.treble)}, {"clipping", levels.clipping}};
  } else {
    json["volume"] = engine.settings().volume;
    json["click"] = engine.settings().click;
    if (engine.settings().keeps_pitch) json["keep_pitch"] = true;
  }
  add_show(json, engine, source, now);
  json["audio"] = {{"device", engine.device().empty() ? Json() : Json(engine.device())},
                   {"running", clock.running()},
                   {"rate", clock.rate()},
                   {"drift_ppm", rounded(-clock.line().drift * 1e6) + 0.0}};
  if (engine.is_device_missing()) json["audio"]["missing"] = true;
  json["xruns"] = clock.xruns();
  json["clock_error_ms"] = milliseconds(clock.error());
  json["lead_ms"] = milliseconds(engine.horizon(now).lead);
  json["tick_lateness_ms"] = {{"median", milliseconds(lateness.of_share(0.5))},
                              {"p99", milliseconds(lateness.of_share(0.99))},
                              {"max", milliseconds(lateness.of_share(1))}};
  std::uint32_t worst_us = 0;
  for (const Subscriber& client : audience.clients) worst_us = std::max(worst_us, client.uncertainty_us);
  json["clients"] = audience.clients.size();
  json["worst_client_uncertainty_ms"] = worst_us / 1000.0;
  json["plain_subscribers"] = audience.plain_subscribers;
  json["outputs"] = Json::array();
  for (const OutputSettings& output : engine.outputs().settings()) {
    json["outputs"].push_back({{"name", output.name},
                               {"latency_ms", milliseconds(output.total_latency())},
                               {"muted", output.muted}});
  }
  json["may_control"] = audience.may_control;
  if (audience.is_locked) json["locked"] = true;
  json["drops"] = Json::object();
  for (std::size_t reason = 0; reason < drop_names.size(); ++reason) {
    const std::uint64_t count = engine.drops()[static_cast<Drop>(reason)];
    if (count > 0) json["drops"][std::string(drop_names[reason])] = count;
  }
  add_news(json, engine, now);
  // These can name the daemon's files.
  if (!audience.may_control) json["waiting"] = json["warnings"] = Json::array();
  std::string text = text_of(json);
  for (const char* list : {"stems", "warnings", "waiting"}) {
    for (; text.size() > room && json.contains(list) && !json[list].empty(); text = text_of(json))
      json[list].erase(0);
  }
  return text;
}

std::string report_set_list(const SetList& songs, std::size_t from) {
  return list_of(
      "songs", songs.size(),
      [&](std::size_t index) {
        const LoadedSong& listed = songs.listed(index);
        Json item = billing_of(listed.song);
        item["length"] = listed.song.end ? Json(rounded(to_seconds(*listed.song.end))) : Json();
        item["timecode"] = to_string(listed.song.track.timecode);
        item["then"] = Staging::then_names.at(
            static_cast<std::size_t>(listed.request.staging.then.value_or(Staging::Then::wait)));
        return item;
      },
      from);
}

std::string report_pads(std::span<const Pad> pads) {
  return list_of("pads", pads.size(), [&](std::size_t index) {
    const Pad& pad = pads[index];
    return Json{{"name", pad.name}, {"command", pad.words.empty() ? Json() : Json(pad.words)}};
  });
}

std::string report_sections(const Song& song) {
  return list_of("sections", song.sections ? song.sections->size() : 0, [&](std::size_t index) {
    const Section& section = (*song.sections)[index];
    return Json{{"name", section.name},
                {"start", to_seconds(section.range.begin)},
                {"end", to_seconds(section.range.end)},
                {"vamp", std::ranges::count(song.vamps, section.range) > 0}};
  });
}

std::string report_verbs() {
  Json list = Json::array();
  for (const Verb& verb : verbs()) {
    list.push_back({{"name", verb.name},
                    {"usage", verb.usage()},
                    {"group", verb.group},
                    {"help", verb.help},
                    {"waits", verb.is(Verb::waits)},
                    {"offline", verb.is(Verb::offline)},
                    {"keyless", verb.is(Verb::keyless)}});
  }
  return text_of({{"verbs", std::move(list)}});
}

std::string report_clients(std::span<const Subscriber> clients, const proto::Endpoint& asker,
                           DaemonTime now) {
  constexpr std::size_t most_listed = 100;
  std::vector<const Subscriber*> worst;
  worst.reserve(clients.size());
  for (const Subscriber& client : clients) worst.push_back(&client);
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
  return Json{{"clients", std::move(list)}, {"total", clients.size()}}.dump();
}

}  // namespace tactus
