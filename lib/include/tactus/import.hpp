// Charts, replays and rule sets from files. Link `Tactus::import`. Everything here is thread-safe and belongs
// on a worker.
#pragma once

#include <tactus/chart.hpp>
#include <tactus/error.hpp>
#include <tactus/replay.hpp>
#include <tactus/rules.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus {

struct ImportOptions {
  std::string difficulty;             ///< `Hard` or `pump-single:Hard`, in any letter case. Empty: the first.
  std::string medium;                 ///< A cue script's, as `Sound1` or `1`. Empty: the lowest-numbered.
  std::optional<std::uint32_t> seed;  ///< For `#RANDOM` in BMS. None is seed 0.
};

/// Whether `path` has the extension of a chart format.
bool is_chart_file(const std::filesystem::path& path);

/// The normalized chart in a file, with its times on the gapless decode of the audio that it finds beside it.
/// Throws `Error`, naming the file, the line and the cause.
Chart load_chart(const std::filesystem::path& path, const ImportOptions& options = {});

/// The names that `ImportOptions::difficulty` can take for a file. Throws as `load_chart` does.
std::vector<std::string> list_difficulties(const std::filesystem::path& path);

/// The bytes of a file in an .osz archive, by the name that a chart from it has in `audio` or `background`.
/// Throws as `load_chart` does.
std::string read_from_archive(const std::filesystem::path& archive, std::string_view name);

/// The native JSON chart, which loads again unchanged.
std::string write_chart(const Chart& chart);

/// The replay in a CSV file. Throws as `load_chart` does.
Replay load_replay(const std::filesystem::path& path);

/// The rule set in a JSON file. Throws as `load_chart` does.
Rules load_rules(const std::filesystem::path& path);
std::string write_rules(const Rules& rules);

/// The file that a chart in `folder` means by `name`, which may have backslashes, the wrong letter case or
/// another audio extension. It may lie outside `folder`, if `name` leads there.
std::optional<std::filesystem::path> find_media(const std::filesystem::path& folder, std::string_view name);

namespace importing {
bool serve_offline_clocks() noexcept;
/// In a program that includes this header, an offline clock can `load` a file.
inline const bool serves_offline_clocks = serve_offline_clocks();
}  // namespace importing

}  // namespace tactus
