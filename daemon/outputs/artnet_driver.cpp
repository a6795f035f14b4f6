// Art-Net timecode: one packet as each frame of the song position begins.
#include "daemon/outputs/driver.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

class ArtnetDriver final : public Driver {
 public:
  explicit ArtnetDriver(double fps)
      : labels_(std::llround(fps)), drops_(fps != std::round(fps)), rate_(drops_ ? 30'000 / 1001.0 : fps) {}

  void event(const DueEvent& due, const Outlet& /*outlet*/) override {
    const Event& event = due.event;
    // From locked to coasting, say, time runs on, and the frame that is next stays next.
    const bool runs_on = event.type == EventType::state && running_ && event.state != State::playing;
    if (event.type == EventType::jump || (event.type == EventType::state && !runs_on)) {
      next_ = std::max<std::int64_t>(0, -grid::floor_count(1e-6 - to_seconds(event.position) * rate_));
    }
    if (event.type == EventType::state)
      running_ = event.state != State::stopped && event.state != State::paused;
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    if (!running_) return DaemonTime::max();
    const Timeline& timeline = timeline_at(outlet.history, time);
    const Position position = timeline.position_at(time);
    if (position == timeline.end) return DaemonTime::max();
    // After a stall, only the frame that it is now.
    if (const std::int64_t frame = grid::floor_count(to_seconds(position) * rate_); frame >= next_) {
      outlet.send(packet(frame));
      next_ = frame + 1;
    }
    return time_of_reaching(outlet.history, time, at_seconds(static_cast<double>(next_) / rate_));
  }

  void test(const Outlet& outlet) override { outlet.send(packet(std::max<std::int64_t>(next_ - 1, 0))); }

 private:
  proto::Bytes packet(std::int64_t frame) const {
    if (drops_) {
      // Labels 0 and 1 are left out of each minute but every tenth.
      constexpr std::int64_t in_ten_minutes = 17'982;
      constexpr std::int64_t in_short_minute = 1798;
      frame += 18 * (frame / in_ten_minutes) +
               2 * (std::max<std::int64_t>(frame % in_ten_minutes - 2, 0) / in_short_minute);
    }
    const std::int64_t seconds = frame / labels_;
    const int type = labels_ == 24 ? 0 : labels_ == 25 ? 1 : drops_ ? 2 : 3;
    proto::Bytes bytes{'A', 'r', 't', '-', 'N', 'e', 't', 0, 0x00, 0x97, 0, 14, 0, 0};
    for (const std::int64_t field :
         {frame % labels_, seconds % 60, seconds / 60 % 60, seconds / 3600 % 24, std::int64_t{type}}) {
      bytes.push_back(static_cast<std::uint8_t>(field));
    }
    return bytes;
  }

  std::int64_t labels_;  ///< Frame numbers in a second.
  bool drops_;
  double rate_;
  bool running_ = false;
  std::int64_t next_ = 0;
};

}  // namespace

std::unique_ptr<Driver> make_artnet_driver(double fps) { return std::make_unique<ArtnetDriver>(fps); }

}  // namespace tactus
