#include "daemon/server/gate.hpp"

#include "lib/platform/crypto.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t buckets = 8192;
constexpr Duration cookie_period = 60s;
constexpr Duration burst = 500ms;

}  // namespace

std::uint64_t mix(const proto::Host& host, std::uint64_t seed) {
  proto::Reader in(host.bytes);
  for (int half = 0; half < 2; ++half) {
    seed = (seed ^ in.u64()) * 0xbf58476d1ce4e5b9;
    seed = (seed ^ seed >> 29) * 0x94d049bb133111eb;
    seed ^= seed >> 32;
  }
  return seed;
}

Gate::Gate(AccessSettings settings, std::string secret)
    : settings_(std::move(settings)),
      secret_(std::move(secret)),
      hash_seed_(proto::hash_of(platform::hmac_sha256(secret_, proto::Bytes{0}))),
      rested_at_(2 * buckets) {}

bool Gate::within_rate(const proto::Host& host, bool subscribed, DaemonTime now) {
  if (host.is_loopback()) return true;
  DaemonTime& rested = rested_at_[mix(host, hash_seed_) % buckets + (subscribed ? buckets : 0)];
  if (rested - now >= burst) return false;
  rested = std::max(rested, now) + from_seconds(1 / settings_.packets_per_second);
  return true;
}

proto::Cookie Gate::cookie_for(const proto::Endpoint& endpoint, DaemonTime now) const {
  proto::Writer out;
  out.raw(endpoint.host.bytes).u32(endpoint.port).i64(now.time_since_epoch() / cookie_period);
  const proto::Mac mac = platform::hmac_sha256(secret_, out.take());
  proto::Cookie cookie;
  std::copy_n(mac.begin(), cookie.size(), cookie.begin());
  return cookie;
}

bool Gate::is_proven(const proto::Endpoint& endpoint, const proto::Cookie& cookie, DaemonTime now) const {
  // TCP has proven a WebSocket's address.
  return endpoint.host.is_loopback() || endpoint.stream != 0 ||
         platform::same_secret(cookie, cookie_for(endpoint, now)) ||
         platform::same_secret(cookie, cookie_for(endpoint, now - cookie_period));
}

bool Gate::is_trusted(const proto::Host& host) const {
  return host.is_loopback() || std::ranges::any_of(settings_.control_from, [&](const proto::Subnet& subnet) {
           return subnet.contains(host);
         });
}

std::optional<std::string> Gate::refusal(const proto::Host& host, const proto::Request& request) const {
  if (is_trusted(host)) return std::nullopt;
  if (settings_.key.empty()) return "this daemon takes no commands from other machines: it has no key set";
  if (platform::same_secret(request.mac, platform::hmac_sha256(settings_.key, request.signed_bytes())))
    return std::nullopt;
  return "the key is missing or wrong";
}

}  // namespace tactus
