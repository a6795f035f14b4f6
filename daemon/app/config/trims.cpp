#include "daemon/app/config/trims.hpp"

#include <map>
#include <sstream>

#include "daemon/app/config/settings.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "daemon/platform/folders.hpp"
#include "lib/files/files.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

std::map<std::string, double> trims_in(const fs::path& file) {
  std::map<std::string, double> trims;
  std::error_code fault;
  if (!fs::exists(file, fault)) return trims;
  each_key(read_toml_file(file), "", [&](const std::string& key, const toml::node& node) {
    if (key == "version") return;
    if (key != "trim_ms") throw Error("unknown key");
    const auto read = [&](const std::string& name, const toml::node& ms) {
      trims[name] = number_in(text_of(ms), -4000, 4000);
    };
    each_key(table_of(node), "trim_ms.", read, true);
  });
  return trims;
}

}  // namespace

fs::path trims_file_for(const fs::path& config) {
  if (!config.empty()) return fs::path(config).replace_extension(".trims.toml");
  const fs::path folder = platform::user_settings_folder();
  return folder.empty() ? folder : folder / "trims.toml";
}

void read_trims(const fs::path& file, std::span<OutputSettings> outputs) {
  if (outputs.empty()) return;
  auto trims = trims_in(file);
  for (OutputSettings& output : outputs) output.trim = from_milliseconds(trims[output.name]);
}

void save_trims(const fs::path& file, std::span<const OutputSettings> outputs) {
  if (file.empty()) throw Error("there is no folder to save in: start the daemon with --config");
  auto trims = trims_in(file);
  for (const OutputSettings& output : outputs) trims[output.name] = to_milliseconds(output.trim);
  toml::table section;
  for (const auto& [name, ms] : trims) {
    if (ms != 0) section.insert(name, ms);
  }
  std::error_code fault;
  fs::create_directories(file.parent_path(), fault);
  std::ostringstream text;
  text << "# Written by `tactus ctl save`. Each trim is added to its output's latency_ms.\n"
       << toml::table{{"version", 1}, {"trim_ms", section}} << '\n';
  replace_file(file, text.str());
}

}  // namespace tactus
