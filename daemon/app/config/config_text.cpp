#include "daemon/app/config/config_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "daemon/app/config/mend_toml.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"
#include "lib/verbs/values.hpp"

namespace tactus {
namespace {

using Lines = std::vector<std::string>;
/// From 0.
using LineNumbers = std::set<std::size_t>;

Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) lines.emplace_back(take_until(text, '\n'));
  return lines;
}

/// A column counts characters, from 1.
std::size_t byte_at(const std::string& line, std::size_t column) {
  std::size_t at = 0;
  for (; at < line.size(); ++at) {
    if ((line[at] & 0xc0) != 0x80 && --column == 0) break;
  }
  return at;
}

std::string key_text(const std::string& key) {
  const auto is_bare = [](char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? key : toml_text(key);
}

std::string value_text(const ConfigText::Value& value) {
  return std::visit(
      Overloaded{[](const std::string& text) { return toml_text(text); },
                 [](double number) { return number_text(number); },
                 [](const std::vector<int>& list) { return fmt::format("[{}]", fmt::join(list, ", ")); },
                 [](std::vector<std::string> list) {
                   std::ranges::transform(list, list.begin(), toml_text);
                   return fmt::format("[{}]", fmt::join(list, ", "));
                 }},
      value);
}

/// The text as it is at one moment. Columns are those of its mended lines.
class Parsed {
 public:
  explicit Parsed(const std::string& text)
      : root_(parse_toml(text, "the configuration")), mended_(lines_of(mend_toml(text))) {}

  const toml::table& root() const { return root_; }
  const std::string& line(std::size_t number) const { return mended_.at(number); }

  /// In the order in which they are read.
  std::vector<const toml::table*> tables(const std::string& name) const {
    std::vector<const toml::table*> found;
    for (const auto& [key, node] : root_) {
      if (!same_word(key.str(), name)) continue;
      for (const toml::node* item : items_of(node)) found.push_back(&table_of(*item));
    }
    return found;
  }

  bool has_header(const toml::node& node) const {
    if (const auto* list = node.as_array()) return list->is_array_of_tables() && has_header(list->front());
    return node.is_table() && !node.as_table()->is_inline() &&
           trimmed(line(node.source().begin.line - 1)).starts_with('[');
  }

  /// With `deep`, also those of its own tables, and the comments in between.
  LineNumbers lines_of_node(const toml::node& node, bool deep) const {
    LineNumbers own;
    gather(node, deep, own);
    for (auto number = own.begin(); number != own.end() && std::next(number) != own.end();) {
      const std::size_t from = *number + 1;
      const std::size_t to = *++number;
      const auto between = std::span(mended_).subspan(from, to - from);
      if (!std::ranges::all_of(
              between, [](const std::string& text) { return trimmed(text).empty() || is_comment(text); }))
        continue;
      for (std::size_t gap = from; gap < to; ++gap) own.insert(gap);
    }
    return own;
  }

  static bool is_comment(const std::string& text) { return trimmed(text).starts_with('#'); }

 private:
  void gather(const toml::node& node, bool deep, LineNumbers& numbers) const {
    const toml::table* table = node.as_table();
    if (node.is_array() && has_header(node)) {
      for (const toml::node& item : *node.as_array()) gather(item, deep, numbers);
    } else if (table && !table->is_inline()) {
      numbers.insert(node.source().begin.line - 1);
      for (const auto& [key, value] : *table) {
        if (deep || !has_header(value)) gather(value, deep, numbers);
      }
    } else {
      for (std::size_t number = node.source().begin.line; number <= node.source().end.line; ++number)
        numbers.insert(number - 1);
    }
  }

  toml::table root_;
  Lines mended_;
};

Lines without(const Lines& lines, const LineNumbers& gone) {
  Lines kept;
  for (std::size_t number = 0; number < lines.size(); ++number) {
    const bool doubles_gap = number > 0 && gone.contains(number - 1) && trimmed(lines[number]).empty() &&
                             (kept.empty() || trimmed(kept.back()).empty());
    if (!gone.contains(number) && !doubles_gap) kept.push_back(lines[number]);
  }
  while (!kept.empty() && gone.contains(lines.size() - 1) && trimmed(kept.back()).empty()) kept.pop_back();
  return kept;
}

const toml::table& table_at(const Parsed& parsed, const ConfigText::Table& table) {
  const auto all = parsed.tables(table.name);
  if (table.index.value_or(0) >= all.size())
    throw Error("the configuration no longer has that " + table.name);
  return *all[table.index.value_or(all.size() - 1)];
}

/// Null if it is missing.
const toml::node* value_at(const Parsed& parsed, const ConfigText::Table& table, const std::string& key) {
  if (!table.index && parsed.tables(table.name).empty()) return nullptr;
  const toml::table& own = table_at(parsed, table);
  for (const auto& [other, node] : own) {
    if (other == key || (!own.contains(key) && same_word(other.str(), key))) return &node;
  }
  return nullptr;
}

}  // namespace

ConfigText::ConfigText(std::string_view text) : lines_(lines_of(text)) {}

std::string ConfigText::text() const {
  std::string whole;
  for (const std::string& line : lines_) whole += line + '\n';
  return whole;
}

std::vector<std::string> ConfigText::items(const Table& table, const std::string& key) const {
  const Parsed parsed(text());
  std::vector<std::string> found;
  if (const toml::node* value = value_at(parsed, table, key))
    std::ranges::transform(items_of(*value), std::back_inserter(found),
                           [](const toml::node* item) { return text_of(*item); });
  return found;
}

void ConfigText::add_lines(std::size_t at, std::string_view text) {
  Lines added = lines_of(text);
  if (text.starts_with('[') && at > 0 && !trimmed(lines_[at - 1]).empty()) added.emplace(added.begin());
  lines_.insert(lines_.begin() + static_cast<std::ptrdiff_t>(at), added.begin(), added.end());
}

void ConfigText::give_headers(const std::string& name, bool as_list) {
  const Parsed parsed(text());
  std::string moved;
  for (const auto& [key, node] : parsed.root()) {
    if (!same_word(key.str(), name)) continue;
    if (parsed.has_header(node)) {
      if (!as_list || node.is_array()) continue;
      std::string& header = lines_[node.source().begin.line - 1];
      header.insert(header.find(']'), "]").insert(header.find('['), "[");
      continue;
    }
    for (const std::size_t number : parsed.lines_of_node(node, true)) lines_[number].insert(0, "# ");
    for (const toml::node* item : items_of(node)) {
      toml::table table = table_of(*item);
      table.is_inline(false);
      toml::table holder;
      as_list ? holder.insert(key.str(), toml::array{table}) : holder.insert(key.str(), table);
      std::ostringstream out;
      out << toml::toml_formatter(holder, toml::format_flags::allow_unicode_strings);
      moved += (moved.empty() ? "" : "\n") + out.str() + "\n";
    }
  }
  add_lines(lines_.size(), moved);
}

void ConfigText::set(const Table& table, const std::string& key, const std::optional<Value>& value) {
  if (!value && !value_at(Parsed(text()), table, key)) return;
  give_headers(table.name, table.index.has_value());
  if (!table.index && Parsed(text()).tables(table.name).empty())
    add_lines(lines_.size(), "[" + table.name + "]");
  const Parsed parsed(text());
  const toml::node* old = value_at(parsed, table, key);
  if (!old)
    return add_lines(*parsed.lines_of_node(table_at(parsed, table), false).rbegin() + 1,
                     key_text(key) + " = " + value_text(*value));

  LineNumbers gone = parsed.lines_of_node(*old, true);
  if (value) {
    const toml::source_region& place = old->source();
    const std::string& first = parsed.line(place.begin.line - 1);
    const std::string& last = parsed.line(place.end.line - 1);
    lines_[place.begin.line - 1] = first.substr(0, byte_at(first, place.begin.column)) + value_text(*value) +
                                   last.substr(byte_at(last, place.end.column));
    gone.erase(gone.begin());
  }
  lines_ = without(lines_, gone);
}

void ConfigText::append(const std::string& name, const Entries& entries) {
  give_headers(name, true);
  const Parsed parsed(text());
  std::string spelling = name;
  for (const auto& [key, node] : parsed.root()) {
    if (same_word(key.str(), name)) spelling = key.str();
  }
  std::string block = "[[" + spelling + "]]\n";
  for (const auto& [key, value] : entries) block += key_text(key) + " = " + value_text(value) + "\n";
  add_lines(lines_.size(), block);
}

void ConfigText::remove(const Table& table) {
  give_headers(table.name, table.index.has_value());
  const Parsed parsed(text());
  lines_ = without(lines_, parsed.lines_of_node(table_at(parsed, table), true));
}

void ConfigText::arrange(const std::string& name, const std::vector<std::size_t>& order) {
  give_headers(name, true);
  const Parsed parsed(text());
  std::vector<std::string> blocks;
  LineNumbers gone;
  for (const toml::table* table : parsed.tables(name)) {
    LineNumbers own = parsed.lines_of_node(*table, true);
    std::size_t first = *own.begin();
    while (first > 0 && Parsed::is_comment(lines_[first - 1])) --first;
    // Comments at the very top are about the whole file.
    for (std::size_t number = first; first > 0 && number < table->source().begin.line; ++number)
      own.insert(number);
    std::string& block = blocks.emplace_back();
    for (const std::size_t number : own) block += lines_[number] + '\n';
    gone.merge(own);
  }
  if (gone.empty()) return;
  std::string arranged;
  for (const std::size_t index : order) {
    if (index >= blocks.size()) throw Error("the configuration no longer has that " + name);
    arranged += (arranged.empty() ? "" : "\n") + blocks[index];
  }
  const std::size_t at = *gone.begin();
  lines_[at] = arranged.empty() ? "" : arranged.substr(0, arranged.size() - 1);
  gone.erase(at);
  for (std::size_t number = at + 1; !gone.empty() && number < *gone.rbegin(); ++number) {
    if (trimmed(lines_[number]).empty() && gone.contains(number + 1)) gone.insert(number);
  }
  lines_ = without(lines_, gone);
  lines_ = lines_of(text());
}

}  // namespace tactus
