// Making a client, setting it up and giving it commands.
#include <algorithm>
#include <limits>

#include "lib/c/handles.hpp"
#include "lib/time/text.hpp"

using namespace tactus;
using namespace tactus::c;

namespace {

/// Far more than a command or a client can take: a count above it is a mistake, and is not read.
constexpr std::size_t longest_array = 1024;

std::vector<Division> divisions_from(const TactusDivision* divisions, std::size_t count) {
  std::vector<Division> result;
  for (const TactusDivision& division : array_from(divisions, count, longest_array, "the divisions")) {
    result.push_back(
        {text_from(division.name, "a division's name"), {division.numerator, division.denominator}});
  }
  return result;
}

Argument argument_from(const TactusArgument& argument) {
  switch (argument.type) {
    case TACTUS_ARGUMENT_TEXT: return text_from(argument.text, "an argument's text");
    case TACTUS_ARGUMENT_NUMBER: return finite_number(argument.number, "an argument");
    case TACTUS_ARGUMENT_INTEGER:
      using Limits = std::numeric_limits<std::int32_t>;
      if (argument.number != std::clamp<double>(std::floor(argument.number), Limits::min(), Limits::max())) {
        bad_argument(number_text(argument.number) + " is not an integer of 32 bits");
      }
      return static_cast<std::int32_t>(argument.number);
    default: bad_argument("an argument's type cannot be " + std::to_string(argument.type));
  }
}

Client& client_of(TactusClient* client) { return required(client, "the client").client; }

void give(std::uint64_t* place, Ticket ticket) {
  if (place) *place = static_cast<std::uint64_t>(ticket);
}

}  // namespace

TactusResult tactus_client_connect(const TactusConnectOptions* options, size_t size, TactusClient** client) {
  return create(client, [&] {
    const TactusConnectOptions given = options_from(options, size);
    ConnectOptions chosen{.divisions = divisions_from(given.divisions, given.division_count)};
    if (given.server) chosen.server = given.server;
    if (given.key) chosen.key = given.key;
    if (given.cache_folder) chosen.cache_folder = given.cache_folder;
    return TactusClient{Client::connect(chosen)};
  });
}

TactusResult tactus_client_offline(const TactusOfflineOptions* options, size_t size, TactusClient** client) {
  return create(client, [&] {
    const TactusOfflineOptions given = options_from(options, size);
    OfflineOptions chosen{.start_delay = duration_from(given.start_delay, "the start delay"),
                          .paused = given.paused != 0,
                          .loop = given.loop != 0,
                          .divisions = divisions_from(given.divisions, given.division_count)};
    if (given.bpm != 0) chosen.bpm = {finite_number(given.bpm, "the BPM")};
    if (given.meter_beats != 0) chosen.meter.beats = given.meter_beats;
    if (given.meter_unit != 0) chosen.meter.unit = given.meter_unit;
    if (given.reset_counters_after != 0) {
      chosen.reset_counters_after = duration_from(given.reset_counters_after, "the counters' period");
    }
    if (given.chart) chosen.chart = given.chart->finished();
    return TactusClient{Client::offline(chosen)};
  });
}

void tactus_client_destroy(TactusClient* client) { delete client; }

TactusResult tactus_client_set_offsets(TactusClient* client, const TactusOffsets* offsets, size_t size) {
  return guarded([&] {
    const TactusOffsets given = options_from(&required(offsets, "the struct"), size);
    client_of(client).set_offsets({.audio = duration_from(given.audio, "the audio offset"),
                                   .visual = duration_from(given.visual, "the visual offset"),
                                   .input = duration_from(given.input, "the input offset"),
                                   .song = duration_from(given.song, "the song offset")});
  });
}

TactusResult tactus_client_reset_counters(TactusClient* client) {
  return guarded([&] { client_of(client).reset_counters(); });
}

TactusResult tactus_client_sync(const TactusClient* client, TactusSync* sync, size_t size) {
  return guarded([&] {
    const Sync now = required(client, "the client").client.sync();
    OutParameter(sync, size)
        .write({.round_trip = to_seconds(now.round_trip),
                .uncertainty = to_seconds(now.uncertainty),
                .drift_ppm = now.drift_ppm,
                .boot = now.boot,
                .lock = static_cast<std::int32_t>(now.lock)});
  });
}

TactusResult tactus_client_send(TactusClient* client, const char* verb, const TactusArgument* arguments,
                                size_t count, int32_t at, uint64_t* ticket) {
  return guarded([&] {
    Command command{.verb = text_from(verb, "the verb"), .at = constant_from(at, At::bar, "'at'")};
    for (const TactusArgument& argument : array_from(arguments, count, longest_array, "the arguments")) {
      command.arguments.push_back(argument_from(argument));
    }
    give(ticket, client_of(client).send(command));
  });
}

TactusResult tactus_client_cancel(TactusClient* client, uint64_t waiting, uint64_t* ticket) {
  return guarded([&] { give(ticket, client_of(client).cancel(Ticket{waiting})); });
}

TactusResult tactus_client_load(TactusClient* client, TactusChart* chart, double start, int32_t count_in,
                                int32_t at, uint64_t* ticket) {
  return guarded([&] {
    const Entrance entrance{
        std::isnan(start) ? std::nullopt : std::optional{position_from(start, "the start")}, count_in};
    const At line = constant_from(at, At::bar, "'at'");
    give(ticket, client_of(client).load(required(chart, "the chart").finished(), entrance, line));
  });
}

TactusResult tactus_client_follow(TactusClient* client, double position, double speed, double now) {
  return guarded([&] {
    client_of(client).follow(
        {position_from(position, "the position"), std::isnan(speed) ? std::nullopt : std::optional{speed}},
        time_from(now, "the time of a report"));
  });
}

TactusResult tactus_client_reply(TactusClient* client, uint64_t ticket, double patience, int32_t* ok,
                                 const char** text) {
  return guarded([&]() -> TactusResult {
    required(ok, "the place for 'ok'");
    required(text, "the place for the text");
    auto reply = client_of(client).reply(Ticket{ticket}, duration_from(patience, "the patience"));
    if (!reply) return TACTUS_NONE;
    client->reply = std::move(reply->text);
    *ok = reply->ok;
    *text = client->reply.c_str();
    return TACTUS_OK;
  });
}
