#include "daemon/web/hub.hpp"

#include <algorithm>

#include "lib/text/text.hpp"

namespace tactus::web {

using namespace std::chrono_literals;

Hub::Seat Hub::admit(proto::Endpoint from) {
  const bool remote = !from.host.is_loopback();
  const auto known = per_address_.find(from.host);
  const bool has_its_share = known != per_address_.end() && known->second == max_per_address;
  if (seats_ == max_connections || (remote && (remote_seats_ == max_remote || has_its_share))) {
    count(Drop::table_full);
    return nullptr;
  }
  ++seats_;
  if (remote) {
    ++remote_seats_;
    ++per_address_[from.host];
  }
  do {
    from.stream = ++last_stream_;
  } while (from.stream == 0 || sockets.contains(from.stream));
  return {new proto::Endpoint(from), [this](const proto::Endpoint* seat) {
            release(seat->host);
            delete seat;
          }};
}

void Hub::release(const proto::Host& host) {
  --seats_;
  if (host.is_loopback()) return;
  --remote_seats_;
  if (--per_address_[host] == 0) per_address_.erase(host);
}

void Hub::refuse(std::string_view cause) {
  count(Drop::not_allowed);
  const LocalTime now = std::chrono::steady_clock::now();
  if (now < warned_ + (cause == last_cause_ ? 60s : 2s)) return;
  warned_ = now;
  last_cause_ = cause;
  hooks.warn(std::string(trimmed(cause)));
}

void Hub::expect_post(const std::string& digest, const proto::Endpoint& from) {
  constexpr std::size_t most_expected = 64;
  if (posts_.size() == most_expected) posts_.pop_front();
  posts_.push_back({digest, from, std::chrono::steady_clock::now() + 30s});
}

std::optional<proto::Endpoint> Hub::take_post(const std::string& digest, const proto::Host& host) {
  std::erase_if(posts_,
                [now = std::chrono::steady_clock::now()](const Post& post) { return post.lapses < now; });
  const auto post = std::ranges::find(posts_, digest, &Post::digest);
  if (post == posts_.end() || post->from.host != host) return std::nullopt;
  const proto::Endpoint from = post->from;
  posts_.erase(post);
  return from;
}

void Hub::collect(Drops& drops) {
  for (std::size_t reason = 0; reason < dropped_.size(); ++reason) {
    if (dropped_[reason].load(std::memory_order_relaxed) != 0)
      drops.count(static_cast<Drop>(reason), dropped_[reason].exchange(0, std::memory_order_relaxed));
  }
}

}  // namespace tactus::web
