#include "daemon/app/config/toml_reading.hpp"

#include <fmt/core.h>

#include <sstream>

#include "daemon/app/config/mend_toml.hpp"
#include "daemon/app/config/text_file.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/version.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus {

toml::table parse_toml(std::string_view text, const std::string& file) {
  try {
    return toml::parse(mend_toml(text), file);
  } catch (const toml::parse_error& error) {
    std::string_view line;
    for (std::size_t i = 0; i < error.source().begin.line; ++i) line = take_until(text, '\n');
    const bool has_backslash = line.find('\\') != std::string_view::npos;
    throw PlacedError(error.source(),
                      std::string(error.description()) +
                          (has_backslash ? "; put text with backslashes in single quotes" : ""));
  }
}

toml::table read_toml_file(const std::filesystem::path& file, const std::optional<std::string>& text) {
  toml::table root = parse_toml(text ? *text : read_settings_text(file), platform::utf8_of(file));
  each_key(root, "", [](const std::string& key, const toml::node& node) {
    if (key != "version") return;
    const auto version = parse_number(text_of(node));
    if (!version) throw Error("it must be 1");
    check_version(*version);
  });
  return root;
}

std::string text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* real = node.as_floating_point()) return number_text(real->get());
  throw Error("it must be a number, or text in quotes");
}

bool flag_of(const toml::node& node) {
  if (!node.is_boolean()) throw Error("it must be true or false");
  return node.value_or(false);
}

const toml::table& table_of(const toml::node& node) {
  if (!node.is_table()) throw Error("it must be a section");
  return *node.as_table();
}

std::vector<const toml::node*> items_of(const toml::node& node) {
  if (!node.is_array()) return {&node};
  std::vector<const toml::node*> items;
  for (const toml::node& item : *node.as_array()) items.push_back(&item);
  return items;
}

std::string words_of(const toml::node& node) {
  std::string words;
  for (const toml::node* item : items_of(node)) words += text_of(*item) + " ";
  return words;
}

std::string toml_text(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

PlacedError::PlacedError(const toml::source_region& place, const std::string& cause)
    : Error(fmt::format("{}:{}: {}", printable(place.path ? *place.path : ""), place.begin.line, cause)) {}

void each_key(const toml::table& table, const std::string& prefix, const KeyVisitor& visit, bool own_names) {
  for (const auto& [key, node] : table) {
    const std::string name = own_names ? std::string(key.str()) : lower_case(key.str());
    try {
      visit(name, node);
    } catch (const PlacedError&) {
      throw;
    } catch (const Error& error) {
      throw PlacedError(key.source(), printable(prefix + name) + ": " + error.what());
    }
  }
}

}  // namespace tactus
