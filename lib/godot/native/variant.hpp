// GDScript's values, with their lifetimes.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "lib/godot/native/engine.hpp"

namespace tactus::godot {

/// How Godot holds a string, a name or an object.
struct Pointer {
  void* target = nullptr;
};

/// Godot's `String` or `StringName`.
class Text {
 public:
  Text(Type type, const char* utf8);
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() { engine.variant_get_ptr_destructor(type_)(&shared_); }

  const void* raw() const { return &shared_; }

 private:
  Type type_;
  Pointer shared_;
};

/// Reading one as a type that it is not throws `std::invalid_argument`.
class Variant {
 public:
  /// GDScript's null.
  Variant() = default;
  Variant(const Variant& other) { engine.variant_new_copy(raw(), other.raw()); }
  Variant& operator=(const Variant&) = delete;
  ~Variant() { engine.variant_destroy(raw()); }

  static Variant copy_of(const void* raw);
  static Variant of_flag(bool flag);
  static Variant of_integer(std::int64_t integer);
  static Variant of_real(double real);
  static Variant of_text(const char* utf8);
  static Variant of_object(void* object);
  static Variant dictionary();

  Type type() const { return engine.variant_get_type(raw()); }
  bool is_nil() const { return type() == Type::nil; }
  std::int64_t integer() const;
  double real() const;
  std::string text() const;
  void* object() const;

  /// As GDScript's `value[key]`, on a dictionary, an array or an object. Nothing if there is none.
  std::optional<Variant> at(const Variant& key) const;
  void set(const Variant& key, const Variant& value);

  const void* raw() const { return room_.data(); }
  void* raw() { return room_.data(); }

 private:
  static Variant of(Type type, const void* value);
  template <class Value>
  Value as(Type type) const;

  /// Enough for a Godot that is built with double precision. Zeros are null.
  std::array<std::uint64_t, 5> room_{};
};

}  // namespace tactus::godot
