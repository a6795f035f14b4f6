#include "daemon/app/config/trims.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <algorithm>

#include "daemon/app/config/settings.hpp"
#include "daemon/app/config/trims_file.hpp"
#include "daemon/platform/folders.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/disk.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

/// Removes each output's trim from `trims`, and gives it in that output's place.
std::vector<std::optional<SavedTrim>> take_trims(std::vector<SavedTrim>& trims,
                                                 std::span<const OutputSettings> outputs) {
  std::vector<std::optional<SavedTrim>> taken(outputs.size());
  const auto take = [&](auto fits) {
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const auto found =
          std::ranges::find_if(trims, [&](const SavedTrim& trim) { return fits(trim, outputs[i]); });
      if (taken[i] || found == trims.end()) continue;
      taken[i] = std::move(*found);
      trims.erase(found);
    }
  };
  // The name counts only among outputs to one tool, and where the tool was not saved.
  using Output = const OutputSettings&;
  take([](const SavedTrim& trim, Output output) {
    return trim.tool == tool_of(output) && trim.output == output.name;
  });
  take([](const SavedTrim& trim, Output output) { return trim.tool == tool_of(output); });
  take([](const SavedTrim& trim, Output output) { return trim.tool.empty() && trim.output == output.name; });
  return taken;
}

void keep_copy(const fs::path& file) {
  constexpr std::size_t most_mebibytes = 64;
  fs::path copy = fs::path(file).concat(".damaged");
  for (int number = 2; platform::facts_of(copy).exists(); ++number)
    copy = fs::path(file).concat(fmt::format(".{}.damaged", number));
  try {
    replace_file(copy, read_file(file, most_mebibytes));
  } catch (const Error& error) {
    throw Error(
        fmt::format("{} is damaged, and no copy of it can be kept: {}", printable_path(file), error.what()));
  }
}

}  // namespace

fs::path trims_file_for(const fs::path& config) {
  if (!config.empty()) return fs::path(config).replace_extension(".trims.toml");
  const fs::path folder = platform::user_settings_folder();
  return folder.empty() ? folder : folder / "trims.toml";
}

std::vector<std::string> read_trims(const fs::path& file, std::span<OutputSettings> outputs) {
  if (outputs.empty()) return {};
  auto [trims, damage] = read_trims_file(file);
  std::vector<std::string> notices;
  if (!damage.empty()) {
    notices.push_back(fmt::format(
        "some saved trims may be missing, so check them and use `tactus ctl save`: {}", printable(damage)));
  }
  const auto taken = take_trims(trims, outputs);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    OutputSettings& output = outputs[i];
    const std::optional<SavedTrim>& own = taken[i];
    output.trim = from_milliseconds(own ? own->ms : 0);
    const auto other = std::ranges::find_if(
        trims, [&](const SavedTrim& trim) { return trim.output == output.name && trim.ms != 0; });
    if (own && own->ms != 0) {
      notices.push_back(fmt::format(
          "output {} has a trim of {:+} ms from {}, {}", in_quotes(output.name), own->ms,
          printable_path(file),
          own->tool.empty()
              ? "which does not say for which tool: check it, and `tactus ctl save` ties it to this one"
              : "saved for " + printable(own->tool)));
    } else if (!own && other != trims.end()) {
      notices.push_back(
          fmt::format("output {} goes to {}, so it does not get the trim of {:+} ms that was saved for {}",
                      in_quotes(output.name), printable(tool_of(output)), other->ms, printable(other->tool)));
    }
  }
  return notices;
}

void save_trims(const fs::path& file, std::span<const OutputSettings> outputs) {
  if (file.empty()) throw Error("there is no folder to save in: start the daemon with --config");
  TrimsFile saved = read_trims_file(file);
  if (!saved.damage.empty()) keep_copy(file);
  take_trims(saved.trims, outputs);
  for (const OutputSettings& output : outputs)
    saved.trims.push_back({output.name, tool_of(output), to_milliseconds(output.trim)});
  // A trim of 0 is worth a line only to keep an output from taking that of another to the same tool.
  std::vector<SavedTrim> kept;
  std::ranges::copy_if(saved.trims, std::back_inserter(kept), [&](const SavedTrim& trim) {
    return std::ranges::any_of(
        saved.trims, [&](const SavedTrim& other) { return other.tool == trim.tool && other.ms != 0; });
  });
  write_trims_file(file, kept);
}

}  // namespace tactus
