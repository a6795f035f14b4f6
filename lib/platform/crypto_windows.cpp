#include <windows.h>
// This one needs the types of the one above.
#include <bcrypt.h>
#include <tactus/error.hpp>

#include <memory>

#include "lib/platform/crypto.hpp"

namespace tactus::platform {
namespace {

void check(NTSTATUS status) {
  if (status < 0) throw Error("BCrypt failed with status " + std::to_string(static_cast<ULONG>(status)));
}

/// BCrypt takes even what it only reads as mutable.
PUCHAR input(const void* bytes) { return static_cast<PUCHAR>(const_cast<void*>(bytes)); }

BCRYPT_ALG_HANDLE open_hmac() {
  BCRYPT_ALG_HANDLE algorithm = nullptr;
  check(
      BCryptOpenAlgorithmProvider(&algorithm, BCRYPT_SHA256_ALGORITHM, nullptr, BCRYPT_ALG_HANDLE_HMAC_FLAG));
  return algorithm;
}

struct DestroyHash {
  void operator()(BCRYPT_HASH_HANDLE hash) const { BCryptDestroyHash(hash); }
};

}  // namespace

std::uint64_t random_id() {
  std::uint64_t id = 0;
  while (id == 0) {
    check(
        BCryptGenRandom(nullptr, reinterpret_cast<PUCHAR>(&id), sizeof id, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
  }
  return id;
}

proto::Mac hmac_sha256(std::string_view key, proto::ByteView message) {
  static BCRYPT_ALG_HANDLE algorithm = open_hmac();
  BCRYPT_HASH_HANDLE hash = nullptr;
  check(BCryptCreateHash(algorithm, &hash, nullptr, 0, input(key.data()), static_cast<ULONG>(key.size()), 0));
  const std::unique_ptr<void, DestroyHash> owner(hash);
  check(BCryptHashData(hash, input(message.data()), static_cast<ULONG>(message.size()), 0));
  proto::Mac mac;
  check(BCryptFinishHash(hash, mac.data(), static_cast<ULONG>(mac.size()), 0));
  return mac;
}

// Windows has no such comparison. The time taken to compare two digests tells nothing of the secrets.
bool same_secret(proto::ByteView a, proto::ByteView b) {
  static const std::string key = std::to_string(random_id()) + std::to_string(random_id());
  return hmac_sha256(key, a) == hmac_sha256(key, b);
}

}  // namespace tactus::platform
