#include "daemon/library/rekordbox.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <cmath>
#include <sstream>

#include "daemon/songs/files/file_names.hpp"
#include "lib/text/file_url.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"
#include "lib/time/duration.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

using Element = boost::property_tree::ptree;

std::string attribute_of(const Element& element, const std::string& name) {
  return element.get("<xmlattr>." + name, "");
}

double figure_of(const Element& element, const std::string& name, double low, double high) {
  std::string text = attribute_of(element, name);
  // Programs that write this format for rekordbox do so in their user's language.
  std::ranges::replace(text, ',', '.');
  const auto number = parse_number(text);
  if (!number || *number < low || *number > high)
    throw Error(fmt::format("its {} must be from {} to {}, not {}", name, low, high, in_quotes(text)));
  return *number;
}

Position time_in(const Element& element, const std::string& name) {
  return at_seconds(figure_of(element, name, -60, 86'400));
}

/// Each marker is on a beat, and has that beat's place in its bar.
TempoMap grid_of(const std::vector<const Element*>& markers) {
  TempoPlan plan;
  double beat = 0;
  std::int64_t bar = 0;
  double bar_starts = 0;
  for (std::size_t index = 0; index < markers.size(); ++index) {
    const Element& marker = *markers[index];
    const std::string metre = attribute_of(marker, "Metro");
    const Meter meter{metre.empty() ? 4 : parse_meter(metre).beats, 4};
    const double place = std::round(figure_of(marker, "Battito", 1, meter.beats)) - 1;
    double bpm = figure_of(marker, "Bpm", 1, 1000);
    double beats = 0;
    if (index + 1 < markers.size()) {
      const double seconds = to_seconds(time_in(*markers[index + 1], "Inizio") - time_in(marker, "Inizio"));
      beats = std::round(seconds * bpm / 60);
      if (beats < 1) continue;
      bpm = beats * 60 / seconds;
    }
    if (plan.tempos.empty()) {
      plan.first_beat = time_in(marker, "Inizio") - from_seconds(place * 60 / bpm);
      plan.meters.push_back({0, meter});
      beat = place;
    }
    // The bar before a line that has moved is cut short.
    const Meter before = plan.meters.back().meter;
    const double length = beat - place - bar_starts;
    const double rest = std::fmod(length, before.beats);
    if (length > 0 && (rest != 0 || meter != before)) {
      bar += static_cast<std::int64_t>(length / before.beats);
      if (rest != 0 && plan.meters.back().bar == bar) plan.meters.pop_back();
      if (rest != 0) plan.meters.push_back({bar++, before, Quarters{rest}});
      plan.meters.push_back({bar, meter});
      bar_starts = beat - place;
    }
    plan.tempos.push_back({{plan.tempos.empty() ? 0 : beat}, {bpm}});
    beat += beats;
  }
  return TempoMap(plan);
}

Chart chart_in(const Element& track) {
  Chart chart{.title = attribute_of(track, "Name"), .artist = attribute_of(track, "Artist")};
  std::vector<const Element*> markers;
  for (const auto& [tag, element] : track) {
    if (tag == "TEMPO") markers.push_back(&element);
    if (tag != "POSITION_MARK") continue;
    Cue cue{time_in(element, "Start"), attribute_of(element, "Name")};
    if (!attribute_of(element, "End").empty() && time_in(element, "End") > cue.time)
      cue.end = time_in(element, "End");
    const double pad = attribute_of(element, "Num").empty() ? -1 : figure_of(element, "Num", -1, 25);
    if (cue.id.empty())
      cue.id = pad < 0 ? "Memory" : fmt::format("Hot {}", static_cast<char>('A' + std::lround(pad)));
    // A point is often stored as a hot cue and as a memory cue too.
    if (std::ranges::none_of(chart.cues,
                             [&](const Cue& other) { return other.time == cue.time && other.id == cue.id; }))
      chart.cues.push_back(std::move(cue));
  }
  std::ranges::stable_sort(chart.cues, {}, &Cue::time);
  chart.has_tempo = !markers.empty();
  if (chart.has_tempo) chart.tempo = grid_of(markers);
  return chart;
}

/// The parser calls itself for each level.
void check_depth(std::string_view text) {
  constexpr int deepest = 200;
  int depth = 0;
  for (std::size_t at = text.find_first_of("</"); at + 1 < text.size() && at != std::string_view::npos;
       at = text.find_first_of("</", at + 1)) {
    if (text[at] == '<' && is_letter(text[at + 1]) && ++depth > deepest)
      throw Error("it is nested over 200 deep");
    if (text.substr(at, 2) == "</" || text.substr(at, 2) == "/>") depth = std::max(depth - 1, 0);
  }
}

std::string name_at_end(const std::string& path) { return path.substr(path.rfind('/') + 1); }

}  // namespace

bool Rekordbox::is_export(std::string_view start) {
  return start.find("<DJ_PLAYLISTS") != std::string_view::npos;
}

std::vector<std::string> Rekordbox::add(std::string_view text) {
  check_depth(text);
  Element document;
  try {
    std::istringstream stream{std::string(text)};
    boost::property_tree::read_xml(stream, document);
  } catch (const boost::property_tree::xml_parser_error& error) {
    throw Error(fmt::format("line {}: {}", error.line(), error.message()));
  }
  const auto collection = document.get_child_optional("DJ_PLAYLISTS.COLLECTION");
  if (!collection) throw Error("it is not a collection that rekordbox has exported");
  std::vector<std::string> warnings;
  for (const auto& [tag, track] : *collection) {
    if (tag != "TRACK") continue;
    const std::string path = path_of_url(attribute_of(track, "Location"));
    try {
      by_name_.emplace(name_at_end(lower_case(path)),
                       Entry{lower_case(path), std::make_shared<const Chart>(chart_in(track))});
    } catch (const Error& error) {
      warnings.push_back(fmt::format("{} is left out: {}", in_quotes(name_at_end(path)), error.what()));
    }
  }
  return warnings;
}

std::shared_ptr<const Chart> Rekordbox::chart_of(const std::filesystem::path& song) const {
  const std::string path = lower_case(readable_name(song));
  const Entry* best = nullptr;
  std::ptrdiff_t most = -1;
  bool is_tie = false;
  for (auto [found, last] = by_name_.equal_range(name_at_end(path)); found != last; ++found) {
    const std::string& other = found->second.path;
    const auto differs = std::mismatch(path.rbegin(), path.rend(), other.rbegin(), other.rend()).first;
    const std::ptrdiff_t folders = std::count(path.rbegin(), differs, '/');
    if (folders < most) continue;
    is_tie = best && folders == most && other != best->path;
    best = &found->second;
    most = folders;
  }
  return best && !is_tie ? best->chart : nullptr;
}

}  // namespace tactus
