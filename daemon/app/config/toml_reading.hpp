// TOML values, with errors that name the file, the line and the key.
#pragma once

#include <toml++/toml.h>
#include <tactus/error.hpp>

#include <filesystem>
#include <functional>
#include <optional>

namespace tactus {

/// Throws `Error`. `file` is only for the message.
toml::table parse_toml(std::string_view text, const std::string& file);

/// Throws `Error`, and for a later version before anything else. A `text` stands for what the file holds.
toml::table read_toml_file(const std::filesystem::path& file, const std::optional<std::string>& text = {});

/// These throw `Error` for a node of another kind. A number is given as text.
std::string text_of(const toml::node& node);
bool flag_of(const toml::node& node);
const toml::table& table_of(const toml::node& node);
/// One value stands for a list of it.
std::vector<const toml::node*> items_of(const toml::node& node);

/// Each item's text, with a space after it.
std::string words_of(const toml::node& node);

/// As a TOML string, with its quotes.
std::string toml_text(const std::string& text);

/// An error that has its place already.
class PlacedError : public Error {
 public:
  PlacedError(const toml::source_region& place, const std::string& cause);
};

using KeyVisitor = std::function<void(const std::string& key, const toml::node& value)>;
/// Gives an `Error` of `visit` its place. Keys come in lower case, unless they are the user's own names.
void each_key(const toml::table& table, const std::string& prefix, const KeyVisitor& visit,
              bool own_names = false);

}  // namespace tactus
