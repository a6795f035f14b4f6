// What crosses between C and C++: results, checked arguments, and structs that grow.
#pragma once

#include <tactus/tactus.h>
#include <tactus/error.hpp>
#include <tactus/time.hpp>

#include <cstddef>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

namespace tactus::c {

/// A failure whose result is not `TACTUS_REFUSED`.
class Failure : public Error {
 public:
  Failure(TactusResult code, const std::string& cause) : Error(cause), result(code) {}
  TactusResult result;
};

[[noreturn]] void bad_argument(const std::string& cause);
[[noreturn]] void null_argument(const char* name);

/// Keeps the message of the exception that is being handled, and gives its result.
TactusResult report_exception() noexcept;

/// The body of every exported function runs in here. One that returns nothing gives `TACTUS_OK`.
template <class Body>
TactusResult guarded(Body&& body) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return TACTUS_OK;
    } else {
      return body();
    }
  } catch (...) {
    return report_exception();
  }
}

template <class Value>
Value& required(Value* pointer, const char* name) {
  if (!pointer) null_argument(name);
  return *pointer;
}

/// Stores the handle that `make` returns, or null if it fails.
template <class Handle, class Make>
TactusResult create(Handle** place, Make&& make) {
  return guarded([&] {
    required(place, "the place for the handle") = nullptr;
    *place = new Handle(make());
  });
}

double finite_number(double value, const char* name);
/// Within 10^9 s either way, so that it is held to the nanosecond without saturating.
Duration duration_from(double seconds, const char* name);
inline Position position_from(double seconds, const char* name) {
  return Position{duration_from(seconds, name)};
}
inline LocalTime time_from(double seconds, const char* name) {
  return LocalTime{duration_from(seconds, name)};
}
inline double seconds_of(LocalTime time) { return to_seconds(time.time_since_epoch()); }
template <class Time>
double seconds_or_nan(const std::optional<Time>& time) {
  return time ? to_seconds(*time) : std::numeric_limits<double>::quiet_NaN();
}
inline std::string text_from(const char* text, const char* name) { return &required(text, name); }

/// The C constants have the values of the C++ enumerators.
template <class Enum>
Enum constant_from(std::int32_t value, Enum last, const char* name) {
  if (value < 0 || value > static_cast<std::int32_t>(last)) {
    bad_argument(std::string(name) + " cannot be " + std::to_string(value));
  }
  return static_cast<Enum>(value);
}

template <class Item>
std::span<const Item> array_from(const Item* items, std::size_t count, std::size_t most, const char* name) {
  if (count > most) bad_argument(std::string(name) + " may be at most " + std::to_string(most));
  return count == 0 ? std::span<const Item>{} : std::span{&required(items, name), count};
}

/// The size of a struct in the first release, which is the least that a caller may pass.
/// When one gains a field, specialize this for it with that field's offset.
template <class Struct>
inline constexpr std::size_t first_size = sizeof(Struct);
template <>
inline constexpr std::size_t first_size<TactusNote> = offsetof(TactusNote, velocity);
template <>
inline constexpr std::size_t first_size<TactusCue> = offsetof(TactusCue, end);
template <>
inline constexpr std::size_t first_size<TactusChartInfo> = offsetof(TactusChartInfo, style);
template <>
inline constexpr std::size_t first_size<TactusEvent> = offsetof(TactusEvent, end);
template <>
inline constexpr std::size_t first_size<TactusFrame> = offsetof(TactusFrame, length);
template <>
inline constexpr std::size_t first_size<TactusScore> = offsetof(TactusScore, max_points);

void check_size(const void* place, std::size_t size, std::size_t least);
void check_unknown_options(const void* options, std::size_t size, std::size_t known);

/// The caller's struct, which may be of an earlier or a later release. It is checked before any work is done.
template <class Struct>
class OutParameter {
 public:
  OutParameter(Struct* place, std::size_t size) : place_(place), size_(size) {
    check_size(place, size, first_size<Struct>);
  }

  void write(const Struct& value) const {
    std::memset(place_, 0, size_);
    std::memcpy(place_, &value, size_ < sizeof value ? size_ : sizeof value);
  }

 private:
  void* place_;
  std::size_t size_;
};

/// What the caller's struct lacks stays as it is in `defaults`, as does everything for null.
template <class Struct>
Struct options_from(const Struct* options, std::size_t size, Struct defaults = {}) {
  if (!options) return defaults;
  check_size(options, size, first_size<Struct>);
  check_unknown_options(options, size, sizeof defaults);
  std::memcpy(&defaults, options, size < sizeof defaults ? size : sizeof defaults);
  return defaults;
}

/// Null past the end.
template <class Items>
auto item_at(const Items& items, std::int64_t index) -> decltype(&items[0]) {
  if (index < 0) bad_argument("an index cannot be " + std::to_string(index));
  return index < std::ssize(items) ? &items[static_cast<std::size_t>(index)] : nullptr;
}

/// Writes one item of a list as `convert` gives it.
template <class Items, class Struct, class Convert>
TactusResult write_item(const Items& items, std::int32_t index, OutParameter<Struct> output,
                        Convert&& convert) {
  const auto* item = item_at(items, index);
  if (!item) return TACTUS_NONE;
  output.write(convert(*item));
  return TACTUS_OK;
}

/// Points `place` at one text of a list.
TactusResult write_text(std::span<const std::string> texts, std::int32_t index, const char** place);

}  // namespace tactus::c
