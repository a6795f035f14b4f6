#include "daemon/audio/ltc_writer.hpp"

#include <ltc.h>

#include <algorithm>
#include <cstring>

namespace tactus {
namespace {

/// -12 dBFS, which readers take easily and which does not spill into the next channel.
constexpr float peak = 0.25F;
/// From a tenth to nine tenths of an edge that is this long takes the 40 µs that SMPTE asks for.
constexpr double edge_seconds = 50e-6;

}  // namespace

void LtcWriter::plan(const SwitchTimecode& change) {
  while (count_ > 1 && (plans_[count_ - 1].frame >= change.frame || count_ == plans_.size())) --count_;
  plans_[count_++] = change;
}

void LtcWriter::write(std::int64_t first, std::span<float> samples) {
  for (float& sample : samples) {
    for (; count_ > 1 && plans_[1].frame <= first; --count_)
      std::shift_left(plans_.begin(), plans_.begin() + count_, 1);
    sample = sample_at(first++);
  }
}

float LtcWriter::sample_at(std::int64_t frame) {
  const SwitchTimecode& plan = plans_[0];
  if (plan.pace == 0) return 0;
  // An edge is half way up at its time.
  const double seconds = static_cast<double>(frame - plan.frame) / rate_ + edge_seconds / 2;
  Position position = plan.start + from_seconds(seconds * plan.pace);
  if (plan.loop && position >= plan.loop->end)
    position = plan.loop->begin + (position - plan.loop->end) % (plan.loop->end - plan.loop->begin);
  const double halves = plan.scale.frames_at(position) * half_bits;
  if (halves < 0) return 0;
  const auto whole = static_cast<std::int64_t>(halves);
  spell(whole / half_bits, plan.scale.rate);
  const auto half = static_cast<std::size_t>(whole % half_bits);
  const double edge = edge_seconds * plan.pace * frames_per_second(plan.scale.rate) * half_bits;
  return std::lerp(half == 0 ? -levels_[0] : levels_[half - 1], levels_[half],
                   static_cast<float>(std::min((halves - static_cast<double>(whole)) / edge, 1.0)));
}

void LtcWriter::spell(std::int64_t frame, TimecodeRate rate) {
  if (spelt_ == std::pair{frame, rate}) return;
  spelt_ = {frame, rate};
  const FrameLabel label = label_of(frame, rate);
  SMPTETimecode time{};
  time.hours = static_cast<unsigned char>(label.hour());
  time.mins = static_cast<unsigned char>(label.minute());
  time.secs = static_cast<unsigned char>(label.second());
  time.frame = static_cast<unsigned char>(label.frames);
  LTCFrame code{};
  ltc_frame_reset(&code);
  code.dfbit = rate == TimecodeRate::drop_frame ? 1 : 0;
  // Its parity bit has each frame start on the same level.
  ltc_time_to_frame(&code, &time, rate == TimecodeRate::fps25 ? LTC_TV_625_50 : LTC_TV_525_60, 0);
  std::array<unsigned char, LTC_FRAME_BIT_COUNT / 8> bytes{};
  std::memcpy(bytes.data(), &code, bytes.size());

  float level = -peak;
  for (std::size_t half = 0; half < levels_.size(); ++half) {
    const std::size_t bit = half / 2;
    if (half % 2 == 0 || (bytes[bit / 8] >> bit % 8 & 1) != 0) level = -level;
    levels_[half] = level;
  }
}

}  // namespace tactus
