#include "daemon/detection/clicks/click_sounds.hpp"

#include <functional>
#include <numeric>

namespace tactus::detect {
namespace {

/// The cosine between two timbres of one sound.
constexpr float least_likeness = 0.85F;
/// Two sounds that take turns are a drum pattern if they lie further apart than this, in octaves.
constexpr double widest_interval = 1.2;
/// An accent is louder than the median click by this much, and by a multiple of the clicks' own scatter.
constexpr float least_accent_db = 1.5F;
constexpr float scatters = 3;

bool are_alike(const Hit& one, const Hit& other) {
  return std::transform_reduce(one.timbre.begin(), one.timbre.end(), other.timbre.begin(), 0.0F) >
         least_likeness;
}

/// In octaves.
double pitch_of(const Hit& hit) {
  const auto strongest = std::ranges::max_element(hit.timbre) - hit.timbre.begin();
  return std::log2(band_hertz(static_cast<int>(strongest)));
}

/// The hit that most others are like. Of two sounds that take turns, it is the lower.
const Hit& usual_of(std::span<const Hit> hits) {
  const Hit* usual = &hits.front();
  std::ptrdiff_t most = 0;
  for (const Hit& hit : hits) {
    const auto count = std::ranges::count_if(hits, std::bind_front(are_alike, std::cref(hit)));
    if (count < most || (count == most && pitch_of(hit) >= pitch_of(*usual))) continue;
    usual = &hit;
    most = count;
  }
  return *usual;
}

float median_of(std::array<float, compared_hits> values, std::size_t count) {
  std::ranges::sort(std::span{values}.first(count));
  return values[(count - 1) / 2];
}

}  // namespace

bool sound_like_clicks(std::span<const Hit> hits) {
  const Hit& usual = usual_of(hits);
  const Hit* other = nullptr;
  for (const Hit& hit : hits) {
    if (are_alike(hit, usual)) continue;
    if (other) {
      const bool takes_turns = &hit - other < 3;
      if (!are_alike(hit, *other)) return false;
      if (takes_turns && std::abs(pitch_of(hit) - pitch_of(usual)) > widest_interval) return false;
    }
    other = &hit;
  }
  return true;
}

std::array<bool, compared_hits> accents_of(std::span<const Hit> clicks) {
  const Hit& usual = usual_of(clicks);
  std::array<float, compared_hits> db{};
  std::array<float, compared_hits> distances{};
  for (std::size_t i = 0; i < clicks.size(); ++i) db[i] = 10 * std::log10(clicks[i].power[usual.clearest()]);
  const float median = median_of(db, clicks.size());
  for (std::size_t i = 0; i < clicks.size(); ++i) distances[i] = std::abs(db[i] - median);
  const float loud = median + std::max(least_accent_db, scatters * median_of(distances, clicks.size()));

  std::array<bool, compared_hits> accents{};
  for (std::size_t i = 0; i < clicks.size(); ++i) accents[i] = db[i] > loud || !are_alike(clicks[i], usual);
  return accents;
}

}  // namespace tactus::detect
