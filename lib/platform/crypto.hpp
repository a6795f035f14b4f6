// Randomness and message authentication, from the platform's library. Thread-safe.
#pragma once

#include "proto/messages.hpp"

namespace tactus::platform {

/// Unpredictable, and never 0.
std::uint64_t random_id();

proto::Mac hmac_sha256(std::string_view key, proto::ByteView message);

/// Takes the same time wherever the two differ.
bool same_secret(proto::ByteView a, proto::ByteView b);

}  // namespace tactus::platform
