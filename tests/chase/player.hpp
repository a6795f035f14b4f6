// A game engine's audio player in virtual time. All times are seconds.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace tactus::test {

/// Its script is written from start to end. It is at rest at 0 until the first `play`.
class Player {
 public:
  /// From `time` on it moves at `rate` from `position`.
  struct Piece {
    double time = 0;
    double position = 0;
    double rate = 0;
    bool jumped = false;
  };

  /// It mixes a buffer each `step`, on a clock that is fast by `drift`.
  explicit Player(double step, double drift = 0) : step_(step), pace_(1 + drift) {}

  Player& play(double seconds, double speed = 1) {
    pieces_.push_back({end_, position_, speed * pace_, std::exchange(jumped_, false)});
    end_ += seconds;
    position_ += seconds * speed * pace_;
    return *this;
  }
  Player& play_to(double position, double speed = 1) {
    play((position - position_) / (speed * pace_), speed);
    position_ = position;
    return *this;
  }
  /// A pause, or an underrun.
  Player& wait(double seconds) { return play(seconds, 0); }
  Player& seek(double position) {
    position_ = position;
    jumped_ = true;
    return *this;
  }

  double end() const { return end_; }
  const std::vector<Piece>& pieces() const { return pieces_; }
  const Piece& piece_at(double time) const {
    const auto after = std::ranges::upper_bound(pieces_, time, {}, &Piece::time);
    return after == pieces_.begin() ? *after : after[-1];
  }
  /// What is heard.
  double at(double time) const {
    const Piece& piece = piece_at(time);
    return piece.position + std::max(time - piece.time, 0.0) * piece.rate;
  }
  /// What it says: where it was at its last buffer.
  double reported(double time) const { return at(std::floor(time * pace_ / step_) * step_ / pace_); }

  struct Beat {
    double time = 0;
    long index = 0;
  };
  /// The beats that are heard, if there is one each `length` from position 0.
  std::vector<Beat> beats(double length) const {
    std::vector<Beat> beats;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const Piece& piece = pieces_[i];
      const double until = i + 1 < pieces_.size() ? pieces_[i + 1].time : end_;
      for (auto index = std::lround(std::ceil(piece.position / length - 1e-9)); piece.rate > 0; ++index) {
        const double time = piece.time + (static_cast<double>(index) * length - piece.position) / piece.rate;
        if (time >= until - 1e-9) break;
        beats.push_back({time, index});
      }
    }
    return beats;
  }

 private:
  double step_;
  double pace_;
  std::vector<Piece> pieces_;
  double end_ = 0;
  double position_ = 0;
  bool jumped_ = false;
};

}  // namespace tactus::test
