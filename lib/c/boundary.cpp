#include "lib/c/boundary.hpp"

#include <algorithm>
#include <array>
#include <new>

#include "lib/time/text.hpp"

namespace tactus::c {
namespace {

/// Plain bytes: keeping a message must not allocate, and a destructor would outlive an unloaded library.
thread_local std::array<char, 1024> message{};

TactusResult keep(TactusResult result, std::string_view cause) {
  std::size_t size = std::min(cause.size(), message.size() - 1);
  while (size > 0 && size < cause.size() && (cause[size] & 0xc0) == 0x80) --size;  // Not inside UTF-8.
  message[cause.copy(message.data(), size)] = '\0';
  return result;
}

}  // namespace

void bad_argument(const std::string& cause) { throw Failure(TACTUS_BAD_ARGUMENT, cause); }
void null_argument(const char* name) { bad_argument(std::string(name) + " is null"); }

TactusResult report_exception() noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return keep(failure.result, failure.what());
  } catch (const Error& error) {
    return keep(TACTUS_REFUSED, error.what());
  } catch (const std::bad_alloc&) {
    return keep(TACTUS_NO_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return keep(TACTUS_FAILED, error.what());
  } catch (...) {
    return keep(TACTUS_FAILED, "an unknown failure");
  }
}

double finite_number(double value, const char* name) {
  if (!std::isfinite(value)) bad_argument(std::string(name) + " cannot be " + number_text(value));
  return value;
}

Duration duration_from(double seconds, const char* name) {
  if (std::abs(finite_number(seconds, name)) > 1e9) {
    bad_argument(std::string(name) + " must be within 1e9 seconds, not " + number_text(seconds));
  }
  return from_seconds(seconds);
}

void check_size(const void* place, std::size_t size, std::size_t least) {
  constexpr std::size_t most = 4096;
  if (!place) null_argument("the struct");
  if (size < least || size > most) {
    bad_argument("the struct's size cannot be " + std::to_string(size) + ": pass its sizeof");
  }
}

void check_unknown_options(const void* options, std::size_t size, std::size_t known) {
  const auto* bytes = static_cast<const unsigned char*>(options);
  if (size > known &&
      std::any_of(bytes + known, bytes + size, [](unsigned char byte) { return byte != 0; })) {
    throw Failure(TACTUS_UNSUPPORTED, "an option is set that Tactus " TACTUS_VERSION " does not have");
  }
}

TactusResult write_text(std::span<const std::string> texts, std::int32_t index, const char** place) {
  required(place, "the place for the text");
  const std::string* text = item_at(texts, index);
  if (!text) return TACTUS_NONE;
  *place = text->c_str();
  return TACTUS_OK;
}

}  // namespace tactus::c

const char* tactus_version() { return TACTUS_VERSION; }
const char* tactus_error_message() { return tactus::c::message.data(); }
double tactus_now() { return tactus::c::seconds_of(std::chrono::steady_clock::now()); }
