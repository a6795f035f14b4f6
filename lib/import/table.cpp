#include "lib/import/table.hpp"

#include <algorithm>
#include <array>

#include "lib/import/reading.hpp"

namespace tactus::importing {
namespace {

/// How many of the first lines have `separator` outside quotes.
int lines_with(std::string_view text, char separator) {
  int count = 0;
  for (int seen = 0; seen < 200 && !text.empty();) {
    const std::string_view line = stripped(take_until(text, '\n'));
    if (line.empty() || is_comment(line)) continue;
    ++seen;
    bool quoted = false;
    count += std::ranges::any_of(line, [&](char letter) {
      quoted = quoted != (letter == '"');
      return !quoted && letter == separator;
    });
  }
  return count;
}

char separator_of(std::string_view text) {
  // Commas may be decimal ones, so another separator need not be on as many lines.
  const int commas = lines_with(text, ',');
  for (const char separator : {';', '\t', '|'}) {
    if (lines_with(text, separator) * 2 > commas) return separator;
  }
  return ',';
}

}  // namespace

bool is_comment(std::string_view line) {
  if (!line.starts_with('#')) return line.starts_with("//");
  constexpr std::array errors{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::none_of(errors, [&](const char* error) { return line.starts_with(error); });
}

std::size_t Row::first_column() const {
  return std::ranges::find_if_not(cells, &std::string::empty) - cells.begin();
}

std::optional<std::size_t> Row::column_of(std::initializer_list<std::string_view> names) const {
  const auto found = std::ranges::find_if(cells, [&](std::string_view text) {
    return is_one_of(stripped(text.substr(0, text.find_first_of("(["))), names);
  });
  return found == cells.end() ? std::nullopt : std::optional<std::size_t>(found - cells.begin());
}

Table::Table(std::string_view text) : rest_(text), separator_(separator_of(text)) {
  std::string_view first = take_until(text, '\n');
  if (take_prefix(first, "sep=") && first.size() == 1) {
    separator_ = first.front();
    rest_ = text;
    line_ = 2;
  }
}

/// Returns whether the row goes on.
bool Table::read_cell(std::string& cell) {
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  if (rest_.starts_with("=\"")) rest_.remove_prefix(1);  // How a spreadsheet is told that 01 is text.
  if (take_prefix(rest_, "\"")) {
    while (true) {
      if (rest_.find('"') == std::string_view::npos) throw LineError(line_, "a quote is never closed");
      cell += take_until(rest_, '"');
      if (!take_prefix(rest_, "\"")) break;
      cell += '"';
    }
    line_ += std::ranges::count(cell, '\n');
  }
  std::size_t size = 0;
  while (size < rest_.size() && rest_[size] != separator_ && rest_[size] != '\n') ++size;
  cell += rest_.substr(0, size);
  if (const std::string_view inner = stripped(cell); inner.size() != cell.size()) cell = std::string(inner);
  const bool more = size < rest_.size() && rest_[size] != '\n';
  rest_.remove_prefix(std::min(size + 1, rest_.size()));
  return more;
}

bool Table::next(Row& row) {
  for (; !rest_.empty(); ++line_) {
    if (is_comment(rest_) || rest_.starts_with('\n')) {
      take_until(rest_, '\n');
      continue;
    }
    row.line = line_;
    row.cells.clear();
    do {
      on_line(row.line, [&] { check_room(row.cells.size(), max_columns, "columns"); });
    } while (read_cell(row.cells.emplace_back()));
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (row.cells.empty() || is_comment(row.cells.front())) continue;
    ++line_;
    return true;
  }
  return false;
}

}  // namespace tactus::importing
