// Tells the three JSON formats apart, and reads the tap beatmap and the frame chart.
#include "lib/import/formats.hpp"
#include "lib/import/native_chart.hpp"

namespace tactus::importing {
namespace {

void read_tap_beatmap(const Json& root, Chart& chart) {
  const auto given = root.find("offset");
  const double offset = given ? given->number() : 0;
  root.at("notes").each([&](const Json& item) {
    add_note(chart, {.time = checked_position((item.at("targetTime").number() - offset) / 1000),
                     .lane = static_cast<int>(item.at("track").whole(0, Chart::max_lanes - 1))});
  });
}

void read_frame_chart(const Json& root, Chart& chart) {
  const double fps = root.at("fps").number();
  if (fps <= 0) throw LineError(root.at("fps").line(), "'fps' must be above zero");
  root.at("lanes").each([&](const Json& lane) {
    check_room(chart.lanes, Chart::max_lanes, "lanes");
    lane.each([&](const Json& frame) {
      add_note(chart, {.time = checked_position(frame.number() / fps), .lane = chart.lanes});
    });
    ++chart.lanes;
  });
}

bool is_tap_beatmap(const Json& root) {
  std::optional<bool> has_target;
  root.each("notes", [&](const Json& item) {
    if (!has_target) has_target = item.find("targetTime") || item.find("track");
  });
  return has_target.value_or(false);
}

bool is_frame_chart(const Json& root) {
  const auto lanes = root.find("lanes");
  return root.find("fps") || (lanes && lanes->kind() == Json::Kind::list);
}

}  // namespace

bool is_native_chart(std::string_view text) {
  const JsonDocument document(text);
  return !is_frame_chart(document.root()) && !is_tap_beatmap(document.root());
}

Chart read_json_chart(std::string_view text, const ImportRequest&) {
  const JsonDocument document(text);
  const Json root = document.root();
  // The other two formats may have a version of their own.
  if (const auto format = root.find("format");
      format && format->kind() == Json::Kind::text && format->text() == "tactus-chart")
    check_version(root);
  Chart chart{.title = root.text("title"), .artist = root.text("artist")};
  chart.audio = media_name(root.text("audio"));
  if (is_frame_chart(root)) {
    read_frame_chart(root, chart);
  } else if (is_tap_beatmap(root)) {
    read_tap_beatmap(root, chart);
  } else if (root.find("notes") || root.find("cues") || root.find("tempo") || root.find("audio")) {
    read_native(root, chart);
  } else {
    throw LineError(root.line(), "not a chart: it has none of 'notes', 'cues', 'tempo' and 'audio'");
  }
  // `analyze` knows its own chart by the checksum, and the daemon one of the editor's by what it replaces.
  for (const std::string_view key : {"version", "checksum", "replaces"}) root.find(key);
  constexpr std::size_t most_named = 20;
  for (const Json& member : document.unread_members(most_named)) {
    warn(chart,
         LineError(member.line(), "the key " + in_quotes(member.key()) + " is unknown here, and ignored")
             .what());
  }
  return chart;
}

}  // namespace tactus::importing
