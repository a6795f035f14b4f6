#include "lib/import/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lib/text/version.hpp"

namespace tactus::importing {
namespace {

using Kind = JsonDocument::Kind;
using Node = JsonDocument::Node;

/// The parser tells no positions, so its input counts the lines.
struct CountingReader {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  struct Lines {
    std::uint32_t ahead = 1;
    std::uint32_t of_token =
        1;  ///< Of the last letter that was no space: the parser reads one past a number.
  };

  const char* place;
  Lines* lines;

  reference operator*() const { return *place; }
  CountingReader& operator++() {
    if (*place == '\n') {
      ++lines->ahead;
    } else if (*place != ' ') {
      lines->of_token = lines->ahead;
    }
    ++place;
    return *this;
  }
  bool operator==(const CountingReader&) const = default;
};

/// Takes the parser's events.
struct JsonBuilder {
  std::vector<Node>& nodes;
  std::string& strings;
  CountingReader::Lines lines;
  std::vector<std::size_t> open;
  JsonDocument::Span next_key;

  bool null() { return add(Kind::null); }
  bool boolean(bool value) { return add(Kind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add(Kind::integer, static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return add(Kind::integer, static_cast<double>(value)); }
  bool number_float(double value, const std::string&) { return add(Kind::real, value); }
  bool string(const std::string& value) { return add(Kind::text, 0, keep(value)); }
  bool binary(const nlohmann::json::binary_t&) { return null(); }
  bool start_object(std::size_t) { return start(Kind::object); }
  bool start_array(std::size_t) { return start(Kind::list); }
  bool end_object() { return end_array(); }
  bool end_array() {
    nodes[open.back()].size = static_cast<std::uint32_t>(nodes.size() - open.back());
    open.pop_back();
    return true;
  }
  bool key(const std::string& value) {
    next_key = keep(value);
    return true;
  }
  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) const {
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120));
    throw LineError(lines.of_token, "not valid JSON: " + printable(cause));
  }

  JsonDocument::Span keep(const std::string& text) {
    strings += text;
    return {static_cast<std::uint32_t>(strings.size() - text.size()),
            static_cast<std::uint32_t>(text.size())};
  }
  bool add(Kind kind, double number = 0, JsonDocument::Span text = {}) {
    on_line(lines.of_token, [&] { check_room(nodes.size(), JsonDocument::max_values, "values"); });
    nodes.push_back({number, std::exchange(next_key, {}), text, lines.of_token, 1, kind});
    return true;
  }
  bool start(Kind kind) {
    on_line(lines.of_token, [&] { check_room(open.size(), JsonDocument::max_depth, "levels of nesting"); });
    open.push_back(nodes.size());
    return add(kind);
  }
};

/// Whether `typed` is `key` but for letter case and what joins its words.
bool same_key(std::string_view typed, std::string_view key) {
  const auto next = [](std::string_view& text) {
    while (text.starts_with('_') || text.starts_with('-') || text.starts_with(' ')) text.remove_prefix(1);
    if (text.empty()) return -1;
    const char letter = to_lower(text.front());
    text.remove_prefix(1);
    return static_cast<int>(static_cast<unsigned char>(letter));
  };
  for (int letter = 0; letter >= 0;) {
    letter = next(typed);
    if (letter != next(key)) return false;
  }
  return true;
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text) {
  nodes_.reserve(std::min(text.size() / 8, max_values));
  JsonBuilder builder{nodes_, strings_};
  nlohmann::json::sax_parse(CountingReader{std::to_address(text.begin()), &builder.lines},
                            CountingReader{std::to_address(text.end()), &builder.lines}, &builder,
                            nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
}

Json JsonDocument::root() const { return {*this, nodes_.front()}; }

std::vector<Json> JsonDocument::unread_members(std::size_t most) const {
  std::vector<Json> members;
  for (std::size_t i = 1; i < nodes_.size() && members.size() < most;) {
    const Json value(*this, nodes_[i]);
    const bool is_unread = !value.key().empty() && !nodes_[i].is_asked_for && value.kind() != Kind::null;
    if (is_unread && std::ranges::count(members, value.key(), &Json::key) == 0) members.push_back(value);
    i += is_unread ? nodes_[i].size : 1;
  }
  return members;
}

void Json::pass_over() const {
  for (const Node* node = node_; node != node_ + node_->size; ++node) node->is_asked_for = true;
}

std::string Json::name() const { return key().empty() ? "the value" : in_quotes(key()); }

void Json::expect(Kind kind, std::string_view what) const {
  if (node_->kind != kind) throw LineError(line(), name() + " must be " + std::string(what));
}

std::optional<Json> Json::find(std::string_view key) const {
  expect(Kind::object, "an object");
  const Node* found = nullptr;
  bool is_exact = false;
  for (const Node* node = node_ + 1; node != node_ + node_->size; node += node->size) {
    if (!same_key(view(node->key), key)) continue;
    // The key as it is documented wins over another spelling, which is then left unread.
    const bool exact = same_word(view(node->key), key);
    if (exact && is_exact) throw LineError(node->line, in_quotes(key) + " is given twice");
    if (exact || !found) found = node;
    is_exact = is_exact || exact;
  }
  if (found) found->is_asked_for = true;
  if (!found || found->kind == Kind::null) return std::nullopt;
  return Json(*document_, *found);
}

Json Json::at(std::string_view key) const {
  if (const auto member = find(key)) return *member;
  throw LineError(line(), in_quotes(key) + " is missing");
}

bool Json::flag() const {
  expect(Kind::boolean, "true or false");
  return node_->number != 0;
}

double Json::number() const {
  if (kind() == Kind::text) return on_line(line(), [&] { return decimal(view(node_->text), name()); });
  if (kind() != Kind::integer) expect(Kind::real, "a number");
  return node_->number;
}

std::int64_t Json::whole(std::int64_t low, std::int64_t high) const {
  return on_line(line(),
                 [&] { return importing::whole(number(), key().empty() ? "the value" : key(), low, high); });
}

std::string Json::text() const {
  if (kind() == Kind::integer || kind() == Kind::real) return number_text(node_->number);
  expect(Kind::text, "text");
  const std::string_view value = view(node_->text);
  if (value.find('\0') != std::string_view::npos) throw LineError(line(), name() + " holds a null character");
  return std::string(value);
}

std::string Json::text(std::string_view key) const {
  const auto value = find(key);
  return value ? value->text() : std::string();
}

void check_version(const Json& root) {
  if (const auto version = root.find("version"))
    on_line(version->line(), [&] { tactus::check_version(version->number()); });
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace tactus::importing
