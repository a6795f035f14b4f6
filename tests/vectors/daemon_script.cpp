#include "tests/vectors/daemon_script.hpp"

#include <algorithm>

#include "lib/wire/chart_codec.hpp"
#include "lib/wire/command_codec.hpp"
#include "lib/wire/tempo_codec.hpp"
#include "lib/wire/timeline_codec.hpp"

namespace tactus::test {
namespace {

std::uint64_t boot_of(const Json& given) { return given.value("boot", 1U); }

proto::Answer answer_of(const Json& given) {
  using Outcome = proto::Answer::Outcome;
  const std::map<std::string, Outcome> outcomes{
      {"done", Outcome::done}, {"failed", Outcome::failed}, {"working", Outcome::working}};
  const std::string text = given.value("text", "");
  return {given.value("connection", 1U),
          given.at("counter"),
          outcomes.at(given.value("outcome", "done")),
          given.value("part", std::uint8_t{0}),
          given.value("parts", std::uint8_t{1}),
          {text.begin(), text.end()}};
}

}  // namespace

DaemonScript::DaemonScript(const Json& documents) {
  for (const auto& item : documents.items()) {
    const Json& given = item.value();
    Document& document = documents_[item.key()];
    if (given.is_string()) {
      document.bytes = from_hex(given);
    } else if (given.is_array()) {
      document.bytes = wire::encode_divisions(divisions_of(given));
    } else {
      Chart chart = *chart_of(given.at("chart"));
      for (int note = 0; note < given.value("more_notes", 0); ++note)
        chart.notes.push_back({at_seconds(note)});
      TempoPlan plan = chart.tempo.plan();
      for (int change = 1; change <= given.value("more_tempos", 0); ++change)
        plan.tempos.push_back({{4.0 * change}, {100.0 + change}});
      chart.tempo = TempoMap(plan);
      normalize(chart);
      document = {wire::encode_chart(chart), std::make_shared<const Chart>(chart)};
    }
  }
}

bool DaemonScript::hear(proto::ByteView datagram, LocalTime now) {
  const auto osc = proto::decode(datagram);
  if (!osc) throw Error("the session sent something other than OSC");
  const auto heard = std::get<proto::Message>(proto::decode_message(*osc));
  const auto* ping = std::get_if<proto::Ping>(&heard);
  if (ping) pings_.emplace_back(ping->nonce, now);
  return ping != nullptr;
}

proto::Bytes DaemonScript::datagram(const Json& given) const {
  proto::Bytes bytes = proto::encode_message(message(given));
  for (const Json& change : list_at(given, "set")) bytes.at(change.at(0)) = change.at(1);
  bytes.resize(given.value("size", bytes.size()));
  return bytes;
}

proto::Message DaemonScript::message(const Json& given) const {
  const std::string type = given.at("type");
  if (type == "pong") return pong(given);
  if (type == "timeline") return timeline(given);
  if (type == "fire") return proto::Fire{boot_of(given), given.at("serial"), wire::encode_cue(cue_of(given))};
  if (type == "chunk") return chunk(given);
  if (type == "reply") return answer_of(given);
  throw Error("a daemon sends no " + type);
}

proto::Pong DaemonScript::pong(const Json& given) const {
  using namespace std::chrono_literals;
  const auto& [nonce, sent] = pings_.at(pings_.size() - 1 - given.value("back", 0U));
  const Duration received = sent.time_since_epoch() + from_seconds(given.value("ahead", 0.0)) + 490us;
  return {boot_of(given),
          given.value("nonce", nonce),
          received.count(),
          (received + 20us).count(),
          {given.value("cookie", std::uint8_t{0})},
          given.value("connection", 1U),
          given.value("next_cue", 1U),
          given.value("pace_ms", 0U),
          given.value("oldest_epoch", 1U),
          given.contains("owed_from") ? daemon_time(given["owed_from"]).time_since_epoch().count() : 0};
}

proto::TimelineUpdate DaemonScript::timeline(const Json& given) const {
  const auto named = [&](const char* key) {
    return given.contains(key) ? documents_.at(given[key]) : Document{};
  };
  const auto hash_of = [&](const char* key) {
    return given.contains(key) ? proto::hash_of(named(key).bytes) : 0;
  };
  const Timeline timeline = timeline_of(given, {.chart = named("chart").chart});
  const wire::References references{wire::hash_of(*timeline.tempo), hash_of("chart"), hash_of("divisions")};
  return {boot_of(given), given.value("prior", timeline.revision - 1),
          wire::encode_timeline(timeline, references, timeline.start)};
}

proto::Chunk DaemonScript::chunk(const Json& given) const {
  const proto::ByteView whole = documents_.at(given.at("document")).bytes;
  const std::uint32_t index = given.value("index", 0U);
  if (index * proto::chunk_bytes >= whole.size()) throw Error("the document has no such chunk");
  const proto::ByteView rest = whole.subspan(index * proto::chunk_bytes);
  const proto::ByteView part = rest.first(std::min(rest.size(), proto::chunk_bytes));
  proto::Bytes bytes(part.begin(), part.end());
  // With a hash of its own that fits, only the whole document shows it.
  if (given.value("wrong", false)) bytes.back() ^= 1;
  return {proto::hash_of(whole), static_cast<std::uint32_t>(whole.size()), index, proto::hash_of(bytes),
          bytes};
}

}  // namespace tactus::test
