#include <sodium.h>
#include <tactus/error.hpp>

#include "lib/platform/crypto.hpp"

namespace tactus::platform {
namespace {

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw Error("libsodium cannot start");
}

}  // namespace

std::uint64_t random_id() {
  start_sodium();
  std::uint64_t id = 0;
  while (id == 0) randombytes_buf(&id, sizeof id);
  return id;
}

proto::Mac hmac_sha256(std::string_view key, proto::ByteView message) {
  start_sodium();
  crypto_auth_hmacsha256_state state;
  proto::Mac mac;
  crypto_auth_hmacsha256_init(&state, reinterpret_cast<const unsigned char*>(key.data()), key.size());
  crypto_auth_hmacsha256_update(&state, message.data(), message.size());
  crypto_auth_hmacsha256_final(&state, mac.data());
  return mac;
}

bool same_secret(proto::ByteView a, proto::ByteView b) {
  return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

}  // namespace tactus::platform
