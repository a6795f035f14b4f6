#include "daemon/config/trims.hpp"

#include <fstream>
#include <map>

#include "daemon/config/settings.hpp"
#include "daemon/config/text_file.hpp"
#include "daemon/config/toml_reading.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

std::map<std::string, double> trims_in(const fs::path& file) {
  std::map<std::string, double> trims;
  std::error_code fault;
  if (!fs::exists(file, fault)) return trims;
  each_key(parse_toml(read_settings_text(file), file.string()), "",
           [&](const std::string& key, const toml::node& node) {
             if (key == "version") {
               if (text_of(node) != "1") throw Error("this Tactus reads version 1");
             } else if (key == "trim_ms") {
               const auto read = [&](const std::string& name, const toml::node& ms) {
                 trims[name] = number_in(text_of(ms), -4000, 4000);
               };
               each_key(table_of(node), "trim_ms.", read, true);
             } else {
               throw Error("unknown key");
             }
           });
  return trims;
}

}  // namespace

fs::path trims_file_for(const fs::path& config) {
  if (!config.empty()) return fs::path(config).replace_extension(".trims.toml");
  const char* folder = std::getenv("XDG_CONFIG_HOME");
  if (folder && *folder != 0) return fs::path(folder) / "tactus/trims.toml";
  const char* home = std::getenv("HOME");
  return home ? fs::path(home) / ".config/tactus/trims.toml" : fs::path();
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
  const fs::path draft = fs::path(file) += ".new";
  std::ofstream out(draft);
  out << "# Written by `tactus ctl save`. Each trim is added to its output's latency_ms.\n"
      << toml::table{{"version", 1}, {"trim_ms", section}} << '\n';
  out.close();
  if (out) fs::rename(draft, file, fault);
  if (!out || fault) throw Error("cannot write " + printable(file.string()));
}

}  // namespace tactus
