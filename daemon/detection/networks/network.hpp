// The networks of tools/training/network.py, one step at a time.
//
// One hears frames, and the other whole beats. Each is a stack of dilated convolutions that looks only back,
// which is all that listening can do. For files, a second stack on top of it looks both ways.
#pragma once

#include <array>
#include <vector>

#include "daemon/detection/networks/weights.hpp"

namespace tactus::detect {

struct OfFrames {
  static constexpr int inputs = 133;
  static constexpr int channels = 80;
  static constexpr int outputs = 96;
  static constexpr std::array back{1, 2, 3, 6, 12, 24, 48, 96, 3, 9, 18, 36, 6};
  static constexpr std::array both{3, 6, 12, 24, 48, 96, 9};
  /// From this block on, each dilation is a multiple of the stride.
  static constexpr std::size_t fine = 2;
  static constexpr int stride = 3;
  static constexpr auto weights = frame_weights;
};

struct OfBeats {
  static constexpr int inputs = 123;
  static constexpr int channels = 64;
  static constexpr int outputs = 28;
  static constexpr std::array back{1, 2, 4, 8, 16, 1, 2, 4};
  static constexpr std::array both{1, 2, 4, 8, 16};
  static constexpr auto weights = beat_weights;
};

/// The stack that looks back. Allocates only when made. Not thread-safe.
template <class Shape>
class Network {
 public:
  using Input = std::array<float, Shape::inputs>;
  using Hidden = std::array<float, Shape::channels>;
  using Logits = std::array<float, Shape::outputs>;

  Network();

  Logits next(const Input& input);
  /// Takes a step through only so many blocks. If all but one step in each stride are taken so through the
  /// fine ones, `next` gives the same for the rest.
  void pass(const Input& input, std::size_t blocks);
  /// Of the latest step, for `Hindsight`.
  const Hidden& hidden() const { return hidden_; }
  void restart();

 private:
  /// Each block's last 2 × dilation inputs, in a ring.
  std::array<std::vector<Hidden>, Shape::back.size()> past_;
  Hidden hidden_{};
  std::size_t steps_ = 0;
};

/// The stack that looks both ways. It answers for each step, in order, once it has seen what follows.
template <class Shape>
class Hindsight {
 public:
  using Hidden = typename Network<Shape>::Hidden;
  using Answers = std::vector<typename Network<Shape>::Logits>;

  Hindsight();

  /// These append the answers that are ready.
  void add(const Hidden& hidden, Answers& answers) { pass(0, hidden, answers); }
  void finish(Answers& answers);

 private:
  void pass(std::size_t first_block, Hidden hidden, Answers& answers);

  std::array<std::vector<Hidden>, Shape::both.size()> past_;
  std::array<std::size_t, Shape::both.size()> steps_{};
};

extern template class Network<OfFrames>;
extern template class Network<OfBeats>;
extern template class Hindsight<OfFrames>;
extern template class Hindsight<OfBeats>;

}  // namespace tactus::detect
