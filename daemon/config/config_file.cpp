#include "daemon/config/config_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include "daemon/config/mend_line.hpp"
#include "daemon/config/text_file.hpp"
#include "lib/import/reading.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

using Type = Option::Type;

constexpr std::int64_t format_version = 1;

/// An error that has its place already.
class PlacedError : public Error {
  using Error::Error;
};

/// A number or text, as text.
std::string text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* real = node.as_floating_point()) return number_text(real->get());
  throw Error("it must be a number, or text in quotes");
}

const toml::table& table_of(const toml::node& node) {
  if (!node.is_table()) throw Error("it must be a section");
  return *node.as_table();
}

/// One value stands for a list of it.
std::vector<const toml::node*> items_of(const toml::node& node) {
  if (!node.is_array()) return {&node};
  std::vector<const toml::node*> items;
  for (const toml::node& item : *node.as_array()) items.push_back(&item);
  return items;
}

class ConfigReader {
 public:
  ConfigReader(std::filesystem::path file, Settings& settings)
      : file_(std::move(file)), settings_(settings) {}

  void read(const toml::table& root) {
    each(root, "", [&](const std::string& section, const toml::node& node) {
      if (section == "version") {
        if (node.value<std::int64_t>() != format_version) throw Error("this Tactus reads version 1");
      } else if (section == "output") {
        for (const toml::node* output : items_of(node)) read_output(table_of(*output));
      } else if (section == "divisions") {
        each(table_of(node), "divisions.", [&](const std::string& name, const toml::node& beats) {
          add_division(settings_, {name, parse_fraction(text_of(beats))});
        });
      } else if (std::ranges::any_of(options(), [&](const Option& option) {
                   return option.key.starts_with(section + ".");
                 })) {
        each(table_of(node), section + ".",
             [&](const std::string& name, const toml::node& value) { set(section, name, value); });
      } else {
        throw unknown(section);
      }
    });
  }

 private:
  void each(const toml::table& table, const std::string& prefix, const auto& visit) const {
    for (const auto& [key, node] : table) {
      // Only the names of divisions are the user's own.
      const std::string name =
          prefix == "divisions." ? std::string(key.str()) : importing::lower_case(key.str());
      try {
        visit(name, node);
      } catch (const PlacedError&) {
        throw;
      } catch (const Error& error) {
        throw PlacedError(fmt::format("{}:{}: {}: {}", printable(file_.string()), key.source().begin.line,
                                      printable(prefix + name), error.what()));
      }
    }
  }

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
    if (option->type == Type::flag) {
      if (!node.is_boolean()) throw Error("it must be true or false");
      return option->set(settings_, node.value_or(false) ? "true" : "false");
    }
    const bool list = option->type == Type::texts || option->type == Type::paths;
    for (const toml::node* item : list ? items_of(node) : std::vector{&node}) {
      const std::string text = text_of(*item);
      const bool path = option->type == Type::path || option->type == Type::paths;
      option->set(settings_, path ? path_of(with_backslashes(text)) : text);
    }
  }

  std::string path_of(std::string text) const {
    // As it was typed on Windows.
    std::error_code fault;
    if (!std::filesystem::exists(file_.parent_path() / text, fault)) std::ranges::replace(text, '\\', '/');
    return (file_.parent_path() / text).string();
  }

  void read_output(const toml::table& table) {
    if (settings_.engine.outputs.size() == OscOutputs::max_outputs) {
      throw Error(fmt::format("there may be at most {} outputs", OscOutputs::max_outputs));
    }
    OutputSettings output;
    bool has_target = false;
    each(table, "output.", [&](const std::string& name, const toml::node& node) {
      const double longest = to_milliseconds(OscOutputs::longest_latency);
      if (name == "to") {
        has_target = true;
        output.to = parse_output(text_of(node)).to;
      } else if (name == "latency_ms") {
        output.latency = from_seconds(number_in(text_of(node), -longest, longest) / 1000);
      } else if (name == "signals") {
        std::string names;
        for (const toml::node* item : items_of(node)) names += text_of(*item) + " ";
        output.signals = Signals(names);
      } else {
        throw Error("unknown key");
      }
    });
    if (!has_target) {
      throw PlacedError(fmt::format(R"({}:{}: an output needs a line like to = "osc@127.0.0.1:9000")",
                                    printable(file_.string()), table.source().begin.line));
    }
    settings_.engine.outputs.push_back(output);
  }

  std::filesystem::path file_;
  Settings& settings_;
};

toml::table parse_mending(std::string text) {
  constexpr int most_mends = 100;
  for (int mends = 0;; ++mends) {
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      if (mends == most_mends || !mend_line(text, error.source().begin.line)) throw;
    }
  }
}

}  // namespace

void read_config(const std::filesystem::path& file, Settings& settings) {
  try {
    ConfigReader(file, settings).read(parse_mending(read_settings_text(file)));
  } catch (const toml::parse_error& error) {
    throw Error(
        fmt::format("{}:{}: {}", printable(file.string()), error.source().begin.line, error.description()));
  }
}

}  // namespace tactus
