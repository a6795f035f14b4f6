#include "daemon/detection/network.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numbers>
#include <stdexcept>

#include "daemon/detection/weights.hpp"

namespace tactus::detect {
namespace {

constexpr int channels = 64;
constexpr int head_units = 96;
constexpr int outputs = 95;
constexpr std::array dilations{1, 2, 4, 8, 16, 32, 64, 3, 6, 12, 24, 48};
constexpr double slowest_bpm = 50;
constexpr double fastest_bpm = 220;

template <int size>
using Vector = Eigen::Matrix<float, size, 1>;

class WeightReader {
 public:
  float next() {
    if (rest_.size() < 2) throw std::logic_error("weights.bin is too short for the network");
    const auto bits = static_cast<std::uint16_t>(rest_[0] | rest_[1] << 8);
    rest_ = rest_.subspan(2);
    return Eigen::numext::bit_cast<Eigen::half>(bits);
  }
  bool done() const { return rest_.empty(); }

 private:
  static constexpr std::size_t header_bytes = 8;
  std::span<const unsigned char> rest_ = weights_file().subspan(header_bytes);
};

/// A matrix and a bias. The matrix is stored in panels of as many rows as the registers can sum at once,
/// so that it is read in one pass from start to end.
template <int rows, int columns>
class Layer {
 public:
  void read(WeightReader& reader) {
    for (auto& panel : panels_) panel.setZero();
    bias_.setZero();
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        panels_[row / panel_rows](row % panel_rows, column) = reader.next();
      }
    }
    for (int row = 0; row < rows; ++row) bias_[row] = reader.next();
  }

  Vector<rows> operator()(const Vector<columns>& input) const {
    // Half of the inputs that follow a ReLU are zero, and their columns need not be read.
    std::array<int, columns> used;
    int count = 0;
    for (int column = 0; column < columns; ++column) {
      used[count] = column;
      count += input[column] != 0;
    }
    Vector<panels * panel_rows> output;
    for (int panel = 0; panel < panels; ++panel) {
      Vector<panel_rows> sum = bias_.template segment<panel_rows>(panel * panel_rows);
      for (int i = 0; i < count; ++i) sum += panels_[panel].col(used[i]) * input[used[i]];
      output.template segment<panel_rows>(panel * panel_rows) = sum;
    }
    return output.template head<rows>();
  }

 private:
  static constexpr int panel_rows = 32;
  static constexpr int panels = (rows + panel_rows - 1) / panel_rows;
  std::array<Eigen::Matrix<float, panel_rows, columns>, panels> panels_;
  Vector<panels * panel_rows> bias_;
};

struct Weights {
  struct Block {
    Layer<channels, 3 * channels> taps;
    Layer<channels, channels> mix;
  };

  Weights() {
    WeightReader reader;
    entry.read(reader);
    for (Block& block : blocks) {
      block.taps.read(reader);
      block.mix.read(reader);
    }
    head.read(reader);
    exit.read(reader);
    if (!reader.done()) throw std::logic_error("weights.bin is too long for the network");
  }

  Layer<channels, std::tuple_size_v<Features>> entry;
  std::array<Block, dilations.size()> blocks;
  Layer<head_units, channels> head;
  Layer<outputs, head_units> exit;
};

const Weights& shared_weights() {
  static const Weights weights;
  return weights;
}

/// Fills `target` from the logits at `source`, and returns their end.
template <std::size_t size>
const float* log_softmax(const float* source, std::array<float, size>& target) {
  Eigen::Map<Eigen::Array<float, size, 1>> values(target.data());
  std::copy_n(source, size, target.begin());
  values = (values - values.maxCoeff()).max(-30);
  values -= std::log(values.exp().sum());
  return source + size;
}

}  // namespace

float Evidence::phase_at(double beat_phase) const {
  // A cubic: with straight lines the peak could only fall on a bin.
  const double place = fraction(beat_phase) * phases;
  const int bin = static_cast<int>(place);
  const auto t = static_cast<float>(place - bin);
  const float a = phase[(bin + phases - 1) % phases];
  const float b = phase[bin % phases];
  const float c = phase[(bin + 1) % phases];
  const float d = phase[(bin + 2) % phases];
  return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

float Evidence::tempo_bin(Bpm bpm) {
  const double share = std::log(bpm.value / slowest_bpm) / std::log(fastest_bpm / slowest_bpm);
  return static_cast<float>(std::clamp(share, 0.0, 1.0) * (tempos - 1));
}

float Evidence::tempo_at(float bin) const {
  const int below = std::min(static_cast<int>(bin), tempos - 2);
  return tempo[below] + (tempo[below + 1] - tempo[below]) * (bin - static_cast<float>(below));
}

float Evidence::bar_at(int bar_beat, double beat_phase) const {
  const double place = fraction(beat_phase) * 4;
  const int step = std::min(static_cast<int>(place), 3);
  const int bin = 4 * bar_beat + step;
  return std::lerp(bar[bin], bar[step < 3 ? bin + 1 : 4 * following(bar_beat)],
                   static_cast<float>(place - step));
}

float Evidence::agreement(double beat_phase) const {
  using Bins = Eigen::Array<float, phases, 1>;
  const Bins turns = Bins::LinSpaced(0, 1 - 1.0F / phases) - static_cast<float>(fraction(beat_phase));
  return (Eigen::Map<const Bins>(phase.data()).exp() * (turns * 2 * std::numbers::pi_v<float>).cos()).sum();
}

struct Network::Parts {
  const Weights& weights = shared_weights();
  /// Each block's last 2 × dilation inputs, in a ring.
  std::array<std::vector<Vector<channels>>, dilations.size()> past;
  std::size_t frame = 0;
};

Network::Network() : parts_(std::make_unique<Parts>()) {
  for (std::size_t i = 0; i < dilations.size(); ++i) {
    parts_->past[i].assign(2 * dilations[i], Vector<channels>::Zero());
  }
}

Network::~Network() = default;

Evidence Network::next(const Features& features) {
  const Weights& weights = parts_->weights;
  const std::size_t frame = parts_->frame++;
  Vector<channels> x = weights.entry(Vector<std::tuple_size_v<Features>>(features.data())).cwiseMax(0);
  for (std::size_t i = 0; i < dilations.size(); ++i) {
    auto& past = parts_->past[i];
    Vector<channels>& oldest = past[frame % past.size()];
    Vector<3 * channels> taps;
    taps << x, past[(frame + dilations[i]) % past.size()], oldest;
    oldest = x;
    x += weights.blocks[i].mix(weights.blocks[i].taps(taps).cwiseMax(0));
  }
  x.array() -= x.mean();
  x /= std::sqrt(x.squaredNorm() / channels + 1e-5F);
  const Vector<outputs> logits = weights.exit(weights.head(x).cwiseMax(0));

  Evidence evidence{};
  const float* rest = log_softmax(logits.data(), evidence.phase);
  rest = log_softmax(rest, evidence.tempo);
  rest = log_softmax(rest, evidence.bar);
  evidence.music = 1 / (1 + std::exp(-std::max(*rest, -30.0F)));
  return evidence;
}

}  // namespace tactus::detect
