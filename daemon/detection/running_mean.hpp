#pragma once

#include <Eigen/Core>

namespace tactus::detect {

template <int size>
using Values = Eigen::Array<float, size, 1>;

/// An exponential mean that is unbiased from its first value on.
template <int size>
class RunningMean {
 public:
  explicit RunningMean(float steps) : share_(1 / steps) {}

  const Values<size>& next(const Values<size>& values) {
    // The offset keeps a long silence from decaying into denormal numbers, which are slow.
    weight_ += share_ * (1 - weight_);
    mean_ += (values + 1e-20F - mean_) * (share_ / weight_);
    return mean_;
  }

 private:
  float share_;
  float weight_ = 0;
  Values<size> mean_ = Values<size>::Zero();
};

/// The means of so many neighbours.
template <int group, int size>
Values<size / group> grouped(const Values<size>& values) {
  return Eigen::Map<const Eigen::Array<float, group, size / group>>(values.data()).colwise().mean();
}

template <int size>
Values<size> centred(const Values<size>& values) {
  return values - values.mean();
}

}  // namespace tactus::detect
