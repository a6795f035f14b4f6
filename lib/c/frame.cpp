// Polling, and what the last poll says.
#include "lib/c/handles.hpp"
#include "lib/time/text.hpp"

using namespace tactus;
using namespace tactus::c;

namespace {

const Frame unpolled{.tempo = std::make_shared<const TempoMap>()};

TactusEvent event_to_c(const Event& event) {
  return {.due = seconds_of(event.due),
          .position = to_seconds(event.position),
          .from = to_seconds(event.from),
          .bpm = event.bpm.value,
          .index = event.index,
          .bar = event.bar,
          .pass = event.pass,
          .epoch = event.epoch,
          .type = static_cast<std::int32_t>(event.type),
          .state = static_cast<std::int32_t>(event.state),
          .beat_in_bar = event.beat_in_bar,
          // A name views the whole of a std::string, and so is terminated.
          .name = event.name.empty() ? "" : &event.name.front(),
          .end = seconds_or_nan(event.end)};
}

TactusArgument argument_to_c(const Argument& argument) {
  if (const auto* text = std::get_if<std::string>(&argument)) return {0, text->c_str(), TACTUS_ARGUMENT_TEXT};
  if (const auto* real = std::get_if<double>(&argument)) return {*real, "", TACTUS_ARGUMENT_NUMBER};
  return {static_cast<double>(std::get<std::int32_t>(argument)), "", TACTUS_ARGUMENT_INTEGER};
}

TactusDistance distance_to_c(const Distance& distance) {
  return {to_seconds(distance.time), distance.beats.value, distance.scroll.value, distance.after_jump};
}

template <class Item>
TactusResult write_distance(const Upcoming<Item>& items, std::int32_t index, TactusDistance* distance,
                            std::size_t size) {
  return write_item(items, index, OutParameter(distance, size), [&](const Item& /*item*/) {
    return distance_to_c(items.distance(static_cast<std::size_t>(index)));
  });
}

}  // namespace

const Frame& tactus::c::stopped_frame() { return unpolled; }

const Frame& tactus::c::frame_of(const TactusClient* client) {
  return required(client, "the client").frame ? *client->frame : unpolled;
}

SongTime tactus::c::song_time_of(const TactusClient* client, double stamp) {
  return required(client, "the client").client.song_time(time_from(stamp, "the stamp"));
}

TactusResult tactus_client_poll(TactusClient* client, double now, TactusFrame* frame, size_t size) {
  return guarded([&] {
    const OutParameter output(frame, size);
    const LocalTime time = time_from(now, "the time of a poll");
    if (const LocalTime last = frame_of(client).time; time < last) {
      bad_argument("the time of a poll cannot fall from " + number_text(seconds_of(last)) + " to " +
                   number_text(now));
    }
    const Frame& polled = client->client.poll(time);
    client->frame = &polled;
    ++client->polls;
    if (client->chart != polled.chart) {
      client->chart = polled.chart;
      ++client->charts_seen;
    }
    output.write(
        {.time = seconds_of(polled.time),
         .position = to_seconds(polled.position),
         .bpm = polled.bpm.value,
         .beats = polled.beats.value,
         .beat_phase = polled.beat_phase,
         .bar_phase = polled.bar_phase,
         .elapsed = to_seconds(polled.elapsed),
         .total_beats = polled.total_beats,
         .total_bars = polled.total_bars,
         .beat = polled.beat,
         .bar = polled.bar,
         .beat_in_bar = polled.beat_in_bar,
         .meter_beats = polled.meter.beats,
         .meter_unit = polled.meter.unit,
         .state = static_cast<std::int32_t>(polled.state),
         .on_beat = polled.on_beat,
         .on_bar = polled.on_bar,
         .event_count = static_cast<std::int32_t>(polled.events.size()),
         .chart_serial = polled.chart ? client->charts_seen : 0,
         .length = seconds_or_nan(polled.length),
         .loop_begin = seconds_or_nan(polled.loop ? std::optional{polled.loop->begin} : std::nullopt),
         .loop_end = seconds_or_nan(polled.loop ? std::optional{polled.loop->end} : std::nullopt),
         .counts_in_to = seconds_or_nan(polled.counts_in_to)});
  });
}

TactusResult tactus_client_event(const TactusClient* client, int32_t index, TactusEvent* event, size_t size) {
  return guarded(
      [&] { return write_item(frame_of(client).events, index, OutParameter(event, size), event_to_c); });
}

TactusResult tactus_client_event_argument(const TactusClient* client, int32_t event, int32_t index,
                                          TactusArgument* argument) {
  return guarded([&] {
    const Event* found = item_at(frame_of(client).events, event);
    return write_item(found ? found->arguments : std::span<const Argument>{}, index,
                      OutParameter(argument, sizeof *argument), argument_to_c);
  });
}

TactusResult tactus_client_upcoming_note(const TactusClient* client, double ahead, int32_t index,
                                         TactusNote* note, size_t size) {
  return guarded([&] {
    const Frame& frame = frame_of(client);
    return write_item(frame.upcoming_notes(duration_from(ahead, "the time ahead")), index,
                      OutParameter(note, size), [&](const Note& one) { return to_c(*frame.chart, one); });
  });
}

TactusResult tactus_client_upcoming_cue(const TactusClient* client, double ahead, int32_t index,
                                        TactusCue* cue, size_t size) {
  return guarded([&] {
    const Frame& frame = frame_of(client);
    return write_item(frame.upcoming_cues(duration_from(ahead, "the time ahead")), index,
                      OutParameter(cue, size), [&](const Cue& one) { return to_c(*frame.chart, one); });
  });
}

TactusResult tactus_client_upcoming_note_distance(const TactusClient* client, double ahead, int32_t index,
                                                  TactusDistance* distance, size_t size) {
  return guarded([&] {
    return write_distance(frame_of(client).upcoming_notes(duration_from(ahead, "the time ahead")), index,
                          distance, size);
  });
}

TactusResult tactus_client_upcoming_cue_distance(const TactusClient* client, double ahead, int32_t index,
                                                 TactusDistance* distance, size_t size) {
  return guarded([&] {
    return write_distance(frame_of(client).upcoming_cues(duration_from(ahead, "the time ahead")), index,
                          distance, size);
  });
}

TactusResult tactus_client_distance_to(const TactusClient* client, double position, TactusDistance* distance,
                                       size_t size) {
  return guarded([&] {
    OutParameter(distance, size)
        .write(distance_to_c(frame_of(client).distance_to(position_from(position, "the position"))));
  });
}

TactusResult tactus_client_due_at(const TactusClient* client, double position, double* due) {
  return guarded([&]() -> TactusResult {
    required(due, "the place for the time");
    const auto time = frame_of(client).due_at(position_from(position, "the position"));
    if (!time) return TACTUS_NONE;
    *due = seconds_of(*time);
    return TACTUS_OK;
  });
}

TactusResult tactus_client_beats_at(const TactusClient* client, double position, double* beats) {
  return guarded([&] {
    required(beats, "the place for the beats") =
        frame_of(client).tempo->beats_at(position_from(position, "the position")).value;
  });
}

TactusResult tactus_client_position_at(const TactusClient* client, double beats, double* position) {
  return guarded([&] {
    required(position, "the place for the position") =
        to_seconds(frame_of(client).tempo->position_at(Beats{finite_number(beats, "the beats")}));
  });
}

TactusResult tactus_client_song_time(const TactusClient* client, double stamp, TactusSongTime* time,
                                     size_t size) {
  return guarded([&] {
    const SongTime found = song_time_of(client, stamp);
    OutParameter(time, size)
        .write({.position = to_seconds(found.position),
                .speed = found.speed,
                .pass = found.pass,
                .epoch = found.epoch,
                .playing = found.playing});
  });
}

TactusResult tactus_client_chart(const TactusClient* client, TactusChart** chart) {
  return guarded([&]() -> TactusResult {
    required(chart, "the place for the handle") = nullptr;
    const Frame& frame = frame_of(client);
    if (!frame.chart) return TACTUS_NONE;
    *chart = new TactusChart{frame.chart};
    return TACTUS_OK;
  });
}
