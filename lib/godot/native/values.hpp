// Carries the C library's values to and from GDScript. A struct is a dictionary, or on its way in any object
// with those properties. NaN is null, both ways.
#pragma once

#include <tactus/tactus.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/godot/native/handles.hpp"
#include "lib/godot/native/structs.hpp"

namespace tactus::godot {

template <class Type>
concept Handle = requires(Type* handle) { destroy(handle); };

template <Handle Type>
void destroy_as(void* handle) {
  destroy(static_cast<Type*>(handle));
}

inline bool is_flag(std::string_view field) {
  constexpr std::array flags{"after_jump", "big",     "has_place", "has_sample", "on_bar",
                             "on_beat",    "playing", "repeated",  "submerged"};
  return std::ranges::find(flags, field) != flags.end();
}

inline Variant to_script(double real) { return std::isnan(real) ? Variant() : Variant::of_real(real); }
inline Variant to_script(const char* text) { return Variant::of_text(text ? text : ""); }

template <std::integral Integer>
Variant to_script(Integer integer) {
  return Variant::of_integer(static_cast<std::int64_t>(integer));
}

template <Handle Type>
Variant to_script(Type* handle) {
  return object_for(handle, destroy_as<Type>);
}

template <class Struct>
  requires std::is_class_v<Struct>
Variant to_script(Struct value) {
  Variant made = Variant::dictionary();
  each_field(value, [&](const char* name, auto field) {
    made.set(Variant::of_text(name),
             is_flag(name) ? Variant::of_flag(field != decltype(field){}) : to_script(field));
  });
  return made;
}

/// Reads the values of one call, and keeps what they point to.
class Reader {
 public:
  /// What a `size_t` after it means: the size of the latest struct, or the length of the latest list.
  std::size_t size = 0;

  template <class Value>
  Value& keep(Value value) {
    return *static_cast<Value*>(kept_.emplace_back(std::make_shared<Value>(std::move(value))).get());
  }

  void read(const Variant& from, double& real) { real = from.is_nil() ? std::nan("") : from.real(); }
  void read(const Variant& from, const char*& text) {
    text = from.is_nil() ? nullptr : keep(from.text()).c_str();
  }

  template <std::integral Integer>
  void read(const Variant& from, Integer& integer) {
    if (!std::in_range<Integer>(from.integer())) throw std::invalid_argument("the number is out of range");
    integer = static_cast<Integer>(from.integer());
  }

  template <class Pointed>
  void read(const Variant& from, Pointed*& pointer) {
    using Plain = std::remove_const_t<Pointed>;
    if constexpr (Handle<Plain>) {
      pointer = static_cast<Pointed*>(handle_in(from, destroy_as<Plain>));
    } else if (from.type() == Type::array) {
      auto& items = keep(std::vector<Plain>{});
      while (const auto item = from.at(Variant::of_integer(std::ssize(items))))
        items.push_back(struct_in<Plain>(*item));
      pointer = items.data();
      size = items.size();
    } else {
      pointer = &keep(struct_in<Plain>(from));
      size = sizeof(Plain);
    }
  }

 private:
  /// A field that is left out is 0.
  template <class Struct>
  Struct struct_in(const Variant& from) {
    Struct made{};
    size = 0;
    each_field(made, [&]<class Field>(const char* name, Field& field) {
      if constexpr (std::is_same_v<Field, std::size_t>) {
        field = size;
      } else if (const auto given = from.at(Variant::of_text(name))) {
        try {
          read(*given, field);
        } catch (const std::invalid_argument& error) {
          throw std::invalid_argument(std::string(name) + ": " + error.what());
        }
      }
    });
    return made;
  }

  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace tactus::godot
