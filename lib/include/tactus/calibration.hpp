// Finding a player's offsets from their taps, and keeping them between runs.
#pragma once

#include <tactus/client.hpp>

#include <filesystem>
#include <map>

namespace tactus {

/// Collects taps and suggests how much to add to one offset: `audio` for taps by ear, `visual` for taps by
/// eye with the sound off, `input` for another controller, `song` for the hits of one song.
class Calibrator {
 public:
  static constexpr std::size_t fewest_taps = 24;

  struct Suggestion {
    std::optional<Duration> change;  ///< The signed median of the errors.
    Duration spread{};               ///< Their standard deviation.
    std::string refusal;             ///< Why there is no `change`, fit to show to the player.
  };

  /// A tap on a beat. The first is taken to mean the nearest beat, so use beats longer than twice the lag.
  void tap(const Frame& frame, const SongTime& time);
  /// An error that is known, such as a judgement's. Positive is late.
  void add(Duration error) { errors_.push_back(error); }
  std::size_t taps() const { return errors_.size(); }
  Suggestion suggest() const;

 private:
  std::vector<Duration> errors_;
};

struct Calibration {
  Offsets offsets;                        ///< Its `song` is not kept.
  std::map<std::string, Duration> songs;  ///< By any name that the game chooses.

  /// For `Client::set_offsets`.
  Offsets for_song(const std::string& name) const;
  friend bool operator==(const Calibration&, const Calibration&) = default;
};

/// A file that does not exist gives no offsets. Throws `Error`, naming the file, the line and the cause.
Calibration load_calibration(const std::filesystem::path& path);
/// Replaces the file in one step, so that a failure leaves the old one. Throws `Error`.
void save_calibration(const std::filesystem::path& path, const Calibration& calibration);

}  // namespace tactus
