#include "daemon/app/config/trims_file.hpp"

#include "daemon/app/config/settings.hpp"
#include "daemon/app/config/text_file.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "daemon/platform/file.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

double milliseconds_of(const toml::node& node) { return number_in(text_of(node), -4000, 4000); }

SavedTrim trim_of(const toml::table& table) {
  SavedTrim trim;
  each_key(table, "trims.", [&](const std::string& key, const toml::node& node) {
    if (key == "output") {
      trim.output = text_of(node);
    } else if (key == "to") {
      trim.tool = text_of(node);
    } else if (key == "ms") {
      trim.ms = milliseconds_of(node);
    } else {
      throw Error("unknown key");
    }
  });
  if (table.size() != 3) throw PlacedError(table.source(), "a trim needs output, to and ms");
  return trim;
}

/// Throws `Error` for the first thing that is wrong.
std::vector<SavedTrim> trims_of(const toml::table& root, const fs::path& file) {
  std::vector<SavedTrim> trims;
  bool has_list = false;
  each_key(root, "", [&](const std::string& key, const toml::node& node) {
    if (key == "version") return;
    has_list = true;
    if (key == "trims") {
      for (const toml::node* item : items_of(node)) trims.push_back(trim_of(table_of(*item)));
    } else if (key == "trim_ms") {
      const auto add = [&](const std::string& name, const toml::node& ms) {
        trims.push_back({name, "", milliseconds_of(ms)});
      };
      each_key(table_of(node), "trim_ms.", add, true);
    } else {
      throw Error("unknown key");
    }
  });
  if (!has_list) throw Error(printable_path(file) + ": it ends before its trims");
  return trims;
}

/// Each trim has a line to itself, so those that are whole can be read without the rest.
std::vector<SavedTrim> whole_lines_of(std::string_view text) {
  std::vector<SavedTrim> trims;
  bool by_name = false;
  while (!text.empty()) {
    const std::string line(trimmed(take_until(text, '\n')));
    if (line.starts_with('[')) by_name = same_word(line, "[trim_ms]");
    if (!line.starts_with('{') && !by_name) continue;
    try {
      const std::string alone = line.starts_with('{') ? "trims = [" + line + "\n]" : "[trim_ms]\n" + line;
      std::ranges::copy(trims_of(parse_toml(alone, ""), ""), std::back_inserter(trims));
    } catch (const Error&) {
      continue;
    }
  }
  return trims;
}

}  // namespace

TrimsFile read_trims_file(const fs::path& file) {
  if (!platform::facts_of(file).exists()) return {};
  std::string text;
  try {
    text = read_settings_text(file);
    const toml::table root = parse_toml(text, platform::utf8_of(file));
    if (root["version"].value_or(1.0) <= 1) return {trims_of(root, file)};
  } catch (const Error& error) {
    return {whole_lines_of(text), error.what()};
  }
  // A later version is no damage: this refuses it, so that nothing is saved over it.
  return {trims_of(read_toml_file(file), file)};
}

void write_trims_file(const fs::path& file, const std::vector<SavedTrim>& trims) {
  // The bracket comes last, so that a file which is cut short anywhere shows it.
  std::string text =
      "# Written by `tactus ctl save`. Each trim is added to the latency_ms of the output to that tool.\n"
      "version = 1\ntrims = [\n";
  for (const SavedTrim& trim : trims) {
    text += "  { output = " + toml_text(trim.output) + ", to = " + toml_text(trim.tool) +
            ", ms = " + number_text(trim.ms) + " },\n";
  }
  text += "]\n";
  platform::make_folders(file.parent_path());
  replace_file(file, [&](const fs::path& draft) {
    return write_bytes(draft, text) && platform::flush_to_disk(draft);
  });
}

}  // namespace tactus
