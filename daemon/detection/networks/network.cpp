#include "daemon/detection/networks/network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "daemon/detection/networks/layer.hpp"

namespace tactus::detect {
namespace {

constexpr int head_units = 96;

template <int rows, int columns, bool sparse>
std::array<float, rows> through(const Layer<rows, columns, sparse>& layer,
                                const std::array<float, std::size_t{columns}>& input, float floor) {
  std::array<float, rows> output;
  with_widest_vectors([&]<class Vectors>(Vectors) __attribute__((always_inline)) {
    layer.template apply<Vectors>(input, output);
    for (float& value : output) value = value > floor ? value : floor;
  });
  return output;
}

// Floors: that of a ReLU, and none.
constexpr float rectified = 0;
constexpr float linear = -1e30F;

template <int channels>
class Block {
 public:
  using Hidden = std::array<float, channels>;

  void read(WeightReader& reader) {
    taps_.read(reader);
    mix_.read(reader);
  }

  Hidden operator()(const Hidden& own, const Hidden& second, const Hidden& third) const {
    std::array<float, 3 * channels> taps;
    std::ranges::copy(third, std::ranges::copy(second, std::ranges::copy(own, taps.begin()).out).out);
    Hidden output = through(mix_, through(taps_, taps, rectified), linear);
    for (int i = 0; i < channels; ++i) output[i] += own[i];
    return output;
  }

 private:
  Layer<channels, 3 * channels> taps_;
  Layer<channels, channels, true> mix_;
};

template <class Shape, std::size_t size>
struct Stack {
  void read(WeightReader& reader) {
    for (auto& block : blocks) block.read(reader);
    head.read(reader);
    out.read(reader);
  }

  std::array<float, Shape::outputs> logits(std::array<float, Shape::channels> hidden) const {
    const float mean = std::reduce(hidden.begin(), hidden.end()) / Shape::channels;
    for (float& value : hidden) value -= mean;
    const float squares = std::transform_reduce(hidden.begin(), hidden.end(), hidden.begin(), 0.0F);
    const float scale = 1 / std::sqrt(squares / Shape::channels + 1e-5F);
    for (float& value : hidden) value *= scale;
    return through(out, through(head, hidden, rectified), linear);
  }

  std::array<Block<Shape::channels>, size> blocks;
  Layer<head_units, Shape::channels> head;
  Layer<Shape::outputs, head_units, true> out;
};

template <class Shape>
struct Weights {
  Weights() {
    WeightReader reader(Shape::weights());
    entry.read(reader);
    back.read(reader);
    both.read(reader);
    reader.finish();
  }

  static const Weights& shared() {
    static const Weights weights;
    return weights;
  }

  Layer<Shape::channels, Shape::inputs> entry;
  Stack<Shape, Shape::back.size()> back;
  Stack<Shape, Shape::both.size()> both;
};

}  // namespace

template <class Shape>
Network<Shape>::Network() {
  Weights<Shape>::shared();
  restart();
}

template <class Shape>
void Network<Shape>::restart() {
  for (std::size_t i = 0; i < past_.size(); ++i) past_[i].assign(2 * Shape::back[i], Hidden{});
}

template <class Shape>
void Network<Shape>::pass(const Input& input, std::size_t blocks) {
  const auto& weights = Weights<Shape>::shared();
  hidden_ = through(weights.entry, input, rectified);
  for (std::size_t i = 0; i < blocks; ++i) {
    auto& past = past_[i];
    Hidden& oldest = past[steps_ % past.size()];
    const Hidden output =
        weights.back.blocks[i](hidden_, past[(steps_ + Shape::back[i]) % past.size()], oldest);
    oldest = hidden_;
    hidden_ = output;
  }
  ++steps_;
}

template <class Shape>
typename Network<Shape>::Logits Network<Shape>::next(const Input& input) {
  pass(input, past_.size());
  return Weights<Shape>::shared().back.logits(hidden_);
}

template <class Shape>
Hindsight<Shape>::Hindsight() {
  for (std::size_t i = 0; i < past_.size(); ++i) past_[i].resize(2 * Shape::both[i]);
}

template <class Shape>
void Hindsight<Shape>::pass(std::size_t first_block, Hidden hidden, Answers& answers) {
  const auto& stack = Weights<Shape>::shared().both;
  for (std::size_t i = first_block; i < past_.size(); ++i) {
    auto& past = past_[i];
    const std::size_t step = steps_[i]++;
    const std::size_t dilation = past.size() / 2;
    Hidden& oldest = past[step % past.size()];
    const Hidden output = stack.blocks[i](past[(step + dilation) % past.size()], oldest, hidden);
    oldest = hidden;
    if (step < dilation) return;
    hidden = output;
  }
  answers.push_back(stack.logits(hidden));
}

template <class Shape>
void Hindsight<Shape>::finish(Answers& answers) {
  // Past the end, each block sees zeros.
  for (std::size_t i = 0; i < past_.size(); ++i) {
    for (int step = 0; step < Shape::both[i]; ++step) pass(i, {}, answers);
  }
}

template class Network<OfFrames>;
template class Network<OfBeats>;
template class Hindsight<OfFrames>;
template class Hindsight<OfBeats>;

}  // namespace tactus::detect
