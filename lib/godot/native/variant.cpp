#include "lib/godot/native/variant.hpp"

#include <stdexcept>

namespace tactus::godot {

Text::Text(Type type, const char* utf8) : type_(type) {
  (type == Type::string ? engine.string_new_with_utf8_chars : engine.string_name_new_with_utf8_chars)(
      &shared_, utf8);
}

Variant Variant::copy_of(const void* raw) {
  Variant made;
  engine.variant_new_copy(made.raw(), raw);
  return made;
}

Variant Variant::of(Type type, const void* value) {
  Variant made;
  engine.get_variant_from_type_constructor(type)(made.raw(), value);
  return made;
}

Variant Variant::of_flag(bool flag) {
  const Flag byte = flag;
  return of(Type::boolean, &byte);
}

Variant Variant::of_integer(std::int64_t integer) { return of(Type::integer, &integer); }
Variant Variant::of_real(double real) { return of(Type::real, &real); }
Variant Variant::of_text(const char* utf8) { return of(Type::string, Text(Type::string, utf8).raw()); }

Variant Variant::of_object(void* object) {
  const Pointer pointer{object};
  return of(Type::object, &pointer);
}

Variant Variant::dictionary() {
  Variant made;
  CallError error;
  engine.variant_construct(Type::dictionary, made.raw(), nullptr, 0, &error);
  return made;
}

template <class Value>
Value Variant::as(Type type) const {
  Value value{};
  engine.get_variant_to_type_constructor(type)(&value, raw());
  return value;
}

std::int64_t Variant::integer() const {
  if (type() != Type::integer && type() != Type::boolean)
    throw std::invalid_argument("a whole number is needed");
  return as<std::int64_t>(Type::integer);
}

double Variant::real() const {
  if (type() != Type::real && type() != Type::integer) throw std::invalid_argument("a number is needed");
  return as<double>(Type::real);
}

std::string Variant::text() const {
  if (type() != Type::string && type() != Type::string_name) throw std::invalid_argument("a text is needed");
  auto string = as<Pointer>(Type::string);
  std::string utf8(static_cast<std::size_t>(engine.string_to_utf8_chars(&string, nullptr, 0)), '\0');
  engine.string_to_utf8_chars(&string, utf8.data(), std::ssize(utf8));
  engine.variant_get_ptr_destructor(Type::string)(&string);
  return utf8;
}

void* Variant::object() const {
  if (type() != Type::object) throw std::invalid_argument("an object is needed");
  return as<Pointer>(Type::object).target;
}

std::optional<Variant> Variant::at(const Variant& key) const {
  Variant found;
  Flag valid = 0;
  engine.variant_get(raw(), key.raw(), found.raw(), &valid);
  return valid ? std::optional{found} : std::nullopt;
}

void Variant::set(const Variant& key, const Variant& value) {
  Flag valid = 0;
  engine.variant_set(raw(), key.raw(), value.raw(), &valid);
}

}  // namespace tactus::godot
