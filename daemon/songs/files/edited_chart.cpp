#include "daemon/songs/files/edited_chart.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "daemon/songs/files/file_names.hpp"
#include "lib/files/files.hpp"
#include "lib/import/encoding.hpp"
#include "lib/import/json.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view mark = "\"replaces\"";

}  // namespace

std::array<fs::path, 2> edited_names(const fs::path& song, const std::string& difficulty) {
  const bool is_folder = platform::facts_of(song).is_folder();
  std::string name = platform::utf8_of(is_folder ? platform::real_path(song).filename() : song.stem());
  if (!difficulty.empty()) name += ' ';
  for (const char letter : lower_case(difficulty))
    name += (letter & 0x80) != 0 || is_letter(letter) || is_digit(letter) ? letter : '-';
  const fs::path folder = is_folder ? song : song.parent_path();
  return {folder / platform::path_from_utf8(name + ".json"),
          folder / platform::path_from_utf8(name + ".tactus.json")};
}

std::optional<std::vector<std::string>> replaced_by(const fs::path& chart, const FileAccess& access) {
  constexpr std::size_t most_mebibytes = 128;
  if (importing::extension_of_file(chart) != ".json" || !access.may_open(chart) ||
      !platform::facts_of(chart).is_file())
    return std::nullopt;
  std::string text;
  try {
    text = decode_text(read_file(*access.open(chart), most_mebibytes));
    if (text.find(mark) == std::string::npos) return std::nullopt;
    const importing::JsonDocument document(text);
    if (document.root().text("format") != "tactus-chart" || !document.root().find("replaces"))
      return std::nullopt;
    std::vector<std::string> names;
    document.root().each("replaces", [&](const importing::Json& name) { names.push_back(name.text()); });
    return names;
  } catch (const Error&) {
    // One that has been broken by hand is still the song's, and loading it names the fault.
    if (text.find(mark) == std::string::npos || text.find("tactus-chart") == std::string::npos)
      return std::nullopt;
    return std::vector<std::string>{};
  }
}

std::string marked_as_edited(std::string text, const std::vector<std::string>& replaced) {
  std::vector<std::string> names(replaced.size());
  std::ranges::transform(replaced, names.begin(), importing::json_string);
  return text.insert(text.find("  \"title\""), fmt::format("  {}: [{}],\n", mark, fmt::join(names, ", ")));
}

void take_edited_chart(std::vector<fs::path>& charts, const fs::path& song, const std::string& difficulty,
                       bool were_found, const FileAccess& access, std::vector<std::string>& warnings) {
  const auto own = edited_names(song, difficulty);
  std::vector<fs::path> candidates(own.begin(), own.end());
  // A native chart is edited where it is, whatever its name.
  if (charts.size() > 1 && !were_found) candidates.insert(candidates.begin(), charts.front());
  for (const fs::path& edited : candidates) {
    const auto names = replaced_by(edited, access);
    if (!names) continue;
    const auto is_taken_over = [&](const fs::path& chart) {
      return platform::same_file(chart, edited) ||
             std::ranges::count(*names, name_in_chart(chart, edited)) > 0;
    };
    if (!were_found && !std::ranges::all_of(charts, is_taken_over)) continue;
    for (const fs::path& chart : charts) {
      if (!is_taken_over(chart) ||
          platform::facts_of(chart).version.written <= platform::facts_of(edited).version.written)
        continue;
      warnings.push_back(
          fmt::format("{} has changed since the editor's {} took its place, and is not used: remove that to "
                      "go back to it",
                      printable_path(chart), printable_path(edited.filename())));
    }
    std::erase_if(charts, [&](const fs::path& chart) {
      return is_taken_over(chart) || importing::extension_of_file(chart) == ".json";
    });
    charts.insert(charts.begin(), edited);
    return;
  }
}

}  // namespace tactus
