#include "daemon/app/config/config_file.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "daemon/app/config/mend_toml.hpp"
#include "daemon/app/config/output_config.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "daemon/songs/files/m3u.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"

namespace tactus {
namespace {

using Type = Option::Type;

class ConfigReader {
 public:
  ConfigReader(std::filesystem::path file, Settings& settings)
      : file_(std::move(file)), settings_(settings) {}

  void read(const toml::table& root) {
    each_key(root, "", [&](const std::string& section, const toml::node& node) {
      if (section == "version") return;
      if (section == "output") {
        for (const toml::node* output : items_of(node)) read_output(table_of(*output), settings_);
      } else if (section == "pads") {
        read_pads(table_of(node));
      } else if (section == "song") {
        node.is_array() ? read_set_list(node) : read_song(table_of(node));
      } else if (section == "routes") {
        each_key(
            table_of(node), "routes.",
            [&](const std::string& name, const toml::node& outputs) {
              add_route(settings_, name, words_of(outputs));
            },
            true);
      } else if (section == "switches") {
        each_key(
            table_of(node), "switches.",
            [&](const std::string& message, const toml::node& commands) {
              for (const toml::node* command : items_of(commands))
                settings_.switches.push_back(switch_of(message, text_of(*command)));
            },
            true);
      } else if (section == "divisions") {
        each_key(
            table_of(node), "divisions.",
            [&](const std::string& name, const toml::node& beats) {
              add_division(settings_, {name, parse_fraction(text_of(beats))});
            },
            true);
      } else if (std::ranges::any_of(options(), [&](const Option& option) {
                   return option.key.starts_with(section + ".");
                 })) {
        each_key(table_of(node), section + ".",
                 [&](const std::string& name, const toml::node& value) { set(section, name, value); });
      } else {
        throw unknown(section);
      }
    });
  }

 private:
  static Error unknown(const std::string& name) {
    for (const Option& option : options()) {
      if (option.key.ends_with("." + name)) {
        return Error{
            fmt::format("unknown key; it belongs under [{}]", option.key.substr(0, option.key.find('.')))};
      }
    }
    return Error{"unknown key"};
  }

  void read_song(const toml::table& table) {
    each_key(table, "song.", [&](const std::string& name, const toml::node& value) {
      if (name != "stem") return set("song", name, value);
      for (const toml::node* stem : items_of(value))
        settings_.song.staging.stems.push_back(stem_of(table_of(*stem)));
    });
  }

  void read_set_list(const toml::node& songs) {
    for (const toml::node* table : items_of(songs)) {
      if (settings_.set_list.size() == most_listed_songs)
        throw Error(fmt::format("a set list may have at most {} songs", most_listed_songs));
      SongRequest usual = std::exchange(settings_.song, {});
      read_song(table_of(*table));
      SongRequest& song = settings_.set_list.emplace_back(std::exchange(settings_.song, std::move(usual)));
      if (song.file.empty() && song.staging.stems.empty()) song.file = std::exchange(song.chart, {});
      if (song.file.empty() && song.staging.stems.empty())
        throw PlacedError(table->source(), R"(a song needs a line like file = "song.wav")");
    }
  }

  StemRequest stem_of(const toml::table& table) const {
    StemRequest stem;
    each_key(table, "song.stem.", [&](const std::string& key, const toml::node& value) {
      if (key == "name") {
        stem.name = text_of(value);
      } else if (key == "file") {
        stem.file = path_of(with_backslashes(text_of(value)));
      } else if (key == "gain_db") {
        stem.gain_db = parse_gain_db(text_of(value));
      } else if (key == "channels") {
        stem.channels = numbers_in(words_of(value), 1, SampleSource::most_channels);
        if (stem.channels.empty() || stem.channels.size() > 2) throw Error("a stem has one channel or two");
        for (int& channel : stem.channels) --channel;
      } else {
        throw Error("unknown key");
      }
    });
    if (stem.file.empty() && stem.name.empty())
      throw PlacedError(table.source(), "a stem needs a file, or a name and channels");
    return stem;
  }

  /// A file that a command names is relative to this one.
  void find_file_of(Command& command) const {
    if (!opens_files(command)) return;
    const std::string beside = path_of(to_text(command.arguments.front()));
    if (platform::facts_of(platform::path_from_utf8(beside)).exists()) command.arguments.front() = beside;
  }

  Switch switch_of(const std::string& message, const std::string& command) const {
    Switch mapped = parse_switch(message, command);
    find_file_of(mapped.command);
    return mapped;
  }

  void read_pads(const toml::table& table) {
    std::multimap<toml::source_position, Pad> in_order;
    each_key(
        table, "pads.",
        [&](const std::string& name, const toml::node& command) {
          if (in_order.size() + settings_.pads.size() == Pad::most)
            throw Error(fmt::format("there may be at most {} pads", Pad::most));
          find_file_of(
              in_order.emplace(command.source().begin, parse_pad(name, text_of(command)))->second.command);
        },
        true);
    for (auto& [place, pad] : in_order) settings_.pads.push_back(std::move(pad));
  }

  void set(const std::string& section, const std::string& name, const toml::node& node) {
    const auto option = std::ranges::find(options(), section + "." + name, &Option::key);
    if (option == options().end()) throw unknown(name);
    if (option->type == Type::flag) return option->set(settings_, flag_of(node) ? "true" : "false");
    const bool list = option->type == Type::texts || option->type == Type::paths;
    for (const toml::node* item : list ? items_of(node) : std::vector{&node}) {
      const std::string text = text_of(*item);
      const bool path = option->type == Type::path || option->type == Type::paths;
      option->set(settings_, path ? path_of(with_backslashes(text)) : text);
    }
  }

  std::string path_of(std::string text) const {
    const auto path = [&] { return platform::path_in(file_.parent_path(), platform::path_from_utf8(text)); };
    // As it was typed on Windows.
    if (!platform::facts_of(path()).exists()) std::ranges::replace(text, '\\', '/');
    return platform::utf8_of(path());
  }

  std::filesystem::path file_;
  Settings& settings_;
};

}  // namespace

void read_config(const std::filesystem::path& file, Settings& settings,
                 const std::optional<std::string>& text) {
  ConfigReader(file, settings).read(read_toml_file(file, text));
}

}  // namespace tactus
