#include "daemon/app/config/config_file.hpp"

#include <fmt/core.h>

#include "daemon/app/config/mend_toml.hpp"
#include "daemon/app/config/output_config.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/time/text.hpp"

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

void read_config(const std::filesystem::path& file, Settings& settings) {
  ConfigReader(file, settings).read(read_toml_file(file));
}

}  // namespace tactus
