// Changes to a configuration's text that leave the rest as its author wrote it: comments, order and spelling.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tactus {

/// Names match in any letter case. A table that a change reaches, and that is written with braces or dotted
/// keys, first gets a header; its old lines stay as comments. Everything throws `Error` if the text is not
/// TOML.
class ConfigText {
 public:
  /// Text, a number, or a list of either.
  using Value = std::variant<std::string, double, std::vector<std::string>, std::vector<int>>;
  using Entries = std::vector<std::pair<std::string, Value>>;
  /// `[name]`, or one of the `[[name]]`.
  struct Table {
    std::string name;
    std::optional<std::size_t> index;
  };

  /// With LF line ends.
  explicit ConfigText(std::string_view text);

  std::string text() const;
  /// The text of each item of a key's list, or of its one value. None if it is missing.
  std::vector<std::string> items(const Table& table, const std::string& key) const;

  /// A missing `[name]` is added. With no value, the key is removed.
  void set(const Table& table, const std::string& key, const std::optional<Value>& value);
  /// Another `[[name]]`, after the rest.
  void append(const std::string& name, const Entries& entries);
  /// With its own tables.
  void remove(const Table& table);
  /// Leaves only those `[[name]]`, in that order. Each takes the comments above it along.
  void arrange(const std::string& name, const std::vector<std::size_t>& order);

 private:
  void give_headers(const std::string& name, bool as_list);
  void add_lines(std::size_t at, std::string_view text);

  std::vector<std::string> lines_;
};

}  // namespace tactus
