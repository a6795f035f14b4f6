// JSON whose values know their line, so that an error can name it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/import/reading.hpp"

namespace tactus::importing {

class Json;

class JsonDocument {
 public:
  static constexpr std::size_t max_depth = 32;
  static constexpr std::size_t max_values = 16'000'000;

  enum class Kind : std::uint8_t { null, boolean, integer, real, text, list, object };
  struct Span {
    std::uint32_t at = 0;
    std::uint32_t size = 0;
  };
  /// Values lie in the order of the text, each followed by those inside it.
  struct Node {
    double number = 0;
    Span key;
    Span text;
    std::uint32_t line = 0;
    std::uint32_t size = 1;  ///< Of nodes, this one included.
    Kind kind = Kind::null;
    mutable bool is_asked_for = false;
  };

  /// Comments are allowed. Throws `Error`.
  explicit JsonDocument(std::string_view text);
  Json root() const;
  /// The members with a value that no `find` has asked for, of the objects that were read: the first with
  /// each key.
  std::vector<Json> unread_members(std::size_t most) const;

 private:
  friend class Json;
  std::vector<Node> nodes_;
  std::string strings_;
};

/// A value in a document, which must outlive it. Asking for the wrong type throws `LineError`.
class Json {
 public:
  using Kind = JsonDocument::Kind;
  Json(const JsonDocument& document, const JsonDocument::Node& node) : document_(&document), node_(&node) {}

  Kind kind() const { return node_->kind; }
  std::size_t line() const { return node_->line; }
  std::string_view key() const { return view(node_->key); }

  /// An object's member, in any letter case and however its words are joined: `firstBeat` is `first_beat`.
  /// A null one counts as absent.
  std::optional<Json> find(std::string_view key) const;
  Json at(std::string_view key) const;
  bool flag() const;
  /// A number in quotes counts too.
  double number() const;
  std::int64_t whole(std::int64_t low, std::int64_t high) const;
  /// A number gives its digits.
  std::string text() const;
  /// That of an object's member; empty if it has none.
  std::string text(std::string_view key) const;
  /// Counts all that is inside it as read.
  void pass_over() const;

  /// Calls `visit(value)` for each value of a list. An error gets that value's line.
  template <class Visit>
  void each(Visit&& visit) const {
    expect(Kind::list, "a list");
    each_inside(visit);
  }
  /// The same for the list `key` of an object, if it has one.
  template <class Visit>
  void each(std::string_view key, Visit&& visit) const {
    if (const auto list = find(key)) list->each(visit);
  }
  template <class Visit>
  void each_member(Visit&& visit) const {
    expect(Kind::object, "an object");
    each_inside(visit);
  }

 private:
  template <class Visit>
  void each_inside(Visit& visit) const {
    for (const auto* node = node_ + 1; node != node_ + node_->size; node += node->size) {
      on_line(node->line, [&] { visit(Json(*document_, *node)); });
    }
  }
  std::string_view view(JsonDocument::Span span) const {
    return {document_->strings_.data() + span.at, span.size};
  }
  std::string name() const;
  void expect(Kind kind, std::string_view what) const;

  const JsonDocument* document_;
  const JsonDocument::Node* node_;
};

/// Throws `LineError` if the document says that it is of a later version.
void check_version(const Json& root);

/// `text` as a JSON string, with its quotes.
std::string json_string(std::string_view text);

}  // namespace tactus::importing
