// From a file's bytes to the reader of its format.
#include <algorithm>
#include <array>

#include "lib/import/difficulties.hpp"
#include "lib/import/encoding.hpp"
#include "lib/import/formats.hpp"
#include "lib/import/media_finder.hpp"

namespace tactus {
namespace {

using namespace importing;

struct ChartFormat {
  std::string_view extension;
  Chart (*read)(std::string_view, const ImportRequest&);
  Game game = Game::none;
  /// Only for a format that holds several charts, whose reader then does the choosing.
  std::vector<std::string> (*difficulties)(std::string_view) = nullptr;
  bool binary = false;
};

constexpr std::array formats{
    ChartFormat{".json", read_json_chart},
    ChartFormat{".csv", read_cue_table},
    ChartFormat{".tsv", read_cue_table},
    ChartFormat{".txt", read_cue_table},
    ChartFormat{".bms", read_bms, Game::beatoraja},
    ChartFormat{".bme", read_bms, Game::beatoraja},
    ChartFormat{".bml", read_bms, Game::beatoraja},
    ChartFormat{".pms", read_bms, Game::beatoraja},
    ChartFormat{".sm", read_simfile, Game::stepmania, simfile_difficulties},
    ChartFormat{".ssc", read_simfile, Game::stepmania, simfile_difficulties},
    ChartFormat{".osu", read_osu, Game::osu},
    ChartFormat{".mid", read_midi, Game::none, nullptr, true},
    ChartFormat{".midi", read_midi, Game::none, nullptr, true},
    ChartFormat{".kar", read_midi, Game::none, nullptr, true},
    ChartFormat{".rmi", read_midi, Game::none, nullptr, true},
};

const ChartFormat* find_format(std::string_view extension) {
  const auto* format = std::ranges::find(formats, extension, &ChartFormat::extension);
  return format == formats.end() ? nullptr : format;
}

const ChartFormat& format_of(std::string_view extension) {
  if (const ChartFormat* format = find_format(extension)) return *format;
  std::string known;
  for (const ChartFormat& format : formats) known.append(" ").append(format.extension);
  throw Error("not a chart: its name must end in one of" + known.append(" ").append(archive_extension));
}

}  // namespace

Game importing::game_of(std::string_view extension) { return format_of(extension).game; }

Chart importing::read_chart(std::string_view bytes, const ImportRequest& request) {
  const ChartFormat& format = format_of(request.extension);
  Chart chart = format.binary ? format.read(bytes, request) : format.read(decode_text(bytes), request);
  if (!format.difficulties) choose_difficulty({chart.difficulty}, request.options.difficulty);
  normalize(chart);
  return chart;
}

std::vector<std::string> importing::difficulties_in(std::string_view bytes, const std::string& extension) {
  const ChartFormat& format = format_of(extension);
  if (format.difficulties) return format.difficulties(decode_text(bytes));
  const Chart chart = read_chart(bytes, {{}, extension});
  if (chart.difficulty.empty()) return {};
  return {chart.difficulty};
}

bool is_chart_file(const std::filesystem::path& path) {
  const std::string extension = importing::extension_of_file(path);
  return extension == archive_extension || find_format(extension) != nullptr;
}

}  // namespace tactus
