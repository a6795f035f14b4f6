#include <tactus/way.hpp>

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// A note can still be hit for about this long, and is still on the screen.
constexpr Duration just_passed = 250ms;
/// No game draws further ahead.
constexpr Duration far_off = 8s;

}  // namespace

void Way::clear(std::optional<Loop> wrapped) {
  size_ = 0;
  wrapped_ = wrapped.value_or(Loop{});
}

bool Way::add(const Stretch& stretch) {
  if (size_ == max_stretches) return false;
  stretches_[size_++] = stretch;
  return true;
}

std::optional<Way::Spot> Way::next(Position position) const {
  std::optional<Spot> at_end;
  for (std::size_t i = 0; i < size_; ++i) {
    if (position >= stretches_[i].from && position < stretches_[i].to) return Spot{i, 0, position};
    if (position == stretches_[i].to && !at_end) at_end = {i, 0, position};
  }
  return at_end;
}

std::optional<Way::Spot> Way::nearest(Position position) const {
  const std::optional<Spot> ahead = next(position);
  if (size_ == 0) return ahead;
  const bool in_this_pass = position < stretches_[0].from;
  if (!in_this_pass && (position < wrapped_.begin || position >= wrapped_.end)) return ahead;
  const Spot behind{0, in_this_pass ? 0 : -1, position};
  if (!ahead) return behind;
  const Duration since = -time_to(behind);
  const Duration until = time_to(*ahead);
  return since < until && (since <= just_passed || until > far_off) ? behind : ahead;
}

bool Way::follows_jump(const Spot& spot) const {
  for (std::size_t i = 0; i < spot.stretch; ++i) {
    if (stretches_[i].passes > 1 || stretches_[i].to != stretches_[i + 1].from) return true;
  }
  return spot.pass > 0;
}

Duration Way::time_to(const Spot& spot) const {
  return sum_to(spot, [](Position from, Position to) { return to - from; });
}

}  // namespace tactus
