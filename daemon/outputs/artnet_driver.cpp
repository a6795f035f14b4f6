// Art-Net timecode: one packet as each frame of the song's timecode begins.
#include "daemon/outputs/driver.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

class ArtnetDriver final : public Driver {
 public:
  explicit ArtnetDriver(TimecodeRate rate) : rate_(rate) {}

  void event(const DueEvent& due, const Outlet& outlet) override {
    const Event& event = due.event;
    // From locked to coasting, say, time runs on, and the frame that is next stays next.
    const bool runs_on = event.type == EventType::state && running_ && event.state != State::playing;
    if (event.type == EventType::jump || (event.type == EventType::state && !runs_on)) {
      const FrameScale scale{timeline_of(outlet.history, due).track.timecode, rate_};
      next_ = std::max<std::int64_t>(0, -grid::floor_count(1e-6 - scale.frames_at(event.position)));
    }
    if (event.type == EventType::state)
      running_ = event.state != State::stopped && event.state != State::paused;
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    if (!running_) return DaemonTime::max();
    const Timeline& timeline = timeline_at(outlet.history, time);
    const Position position = timeline.position_at(time);
    if (position == timeline.end) return DaemonTime::max();
    const FrameScale scale{timeline.track.timecode, rate_};
    // After a stall, only the frame that it is now.
    if (const std::int64_t frame = grid::floor_count(scale.frames_at(position)); frame >= next_) {
      outlet.send(packet(frame));
      next_ = frame + 1;
    }
    return time_of_reaching(outlet.history, time, scale.position_at(static_cast<double>(next_)));
  }

  void test(const Outlet& outlet) override { outlet.send(packet(std::max<std::int64_t>(next_ - 1, 0))); }

 private:
  proto::Bytes packet(std::int64_t frame) const {
    const FrameLabel label = label_of(frame, rate_);
    proto::Bytes bytes{'A', 'r', 't', '-', 'N', 'e', 't', 0, 0x00, 0x97, 0, 14, 0, 0};
    for (const int field :
         {label.frames, label.second(), label.minute(), label.hour(), static_cast<int>(rate_)})
      bytes.push_back(static_cast<std::uint8_t>(field));
    return bytes;
  }

  TimecodeRate rate_;
  bool running_ = false;
  std::int64_t next_ = 0;
};

}  // namespace

std::unique_ptr<Driver> make_artnet_driver(TimecodeRate rate) { return std::make_unique<ArtnetDriver>(rate); }

}  // namespace tactus
