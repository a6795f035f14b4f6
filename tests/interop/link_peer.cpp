#include "tests/interop/link_peer.hpp"

#include <ableton/Link.hpp>
#include <atomic>
#include <cmath>

#include "tests/support/process.hpp"

namespace tactus::test {

using namespace std::chrono_literals;

struct OtherLinkProgram::Parts {
  explicit Parts(Bpm bpm) : link(bpm.value) {}

  std::atomic<int> tempo_changes = 0;  ///< Counted on Link's thread.
  ableton::Link link;
};

OtherLinkProgram::OtherLinkProgram(Bpm bpm) : parts_(std::make_unique<Parts>(bpm)) {
  parts_->link.setTempoCallback([&count = parts_->tempo_changes](double) { ++count; });
  parts_->link.enable(true);
}

OtherLinkProgram::~OtherLinkProgram() = default;

Bpm OtherLinkProgram::bpm() const { return {parts_->link.captureAppSessionState().tempo()}; }

void OtherLinkProgram::set_bpm(Bpm bpm) {
  auto state = parts_->link.captureAppSessionState();
  state.setTempo(bpm.value, parts_->link.clock().micros());
  parts_->link.commitAppSessionState(state);
}

bool OtherLinkProgram::is_playing() {
  parts_->link.enableStartStopSync(true);
  return parts_->link.captureAppSessionState().isPlaying();
}

void OtherLinkProgram::set_playing(bool playing) {
  parts_->link.enableStartStopSync(true);
  auto state = parts_->link.captureAppSessionState();
  state.setIsPlaying(playing, parts_->link.clock().micros());
  parts_->link.commitAppSessionState(state);
}

int OtherLinkProgram::tempo_changes() const { return parts_->tempo_changes; }

Duration OtherLinkProgram::origin() const { return parts_->link.captureAppSessionState().timeAtBeat(0, 4); }

Duration OtherLinkProgram::phase_error(Client& client) const {
  // Link has a clock of its own. A pair of readings counts only if nothing came between them.
  LocalTime time;
  std::chrono::microseconds link_time{};
  do {
    time = now();
    link_time = parts_->link.clock().micros();
  } while (now() - time > 20us);

  const Frame& frame = client.poll(time);
  const auto state = parts_->link.captureAppSessionState();
  const double bar = frame.meter.beats;
  const double ours = frame.bar_phase * bar + frame.beats_until(frame.input.position).value;
  return from_seconds(std::remainder(ours - state.phaseAtTime(link_time, bar), bar) * 60 / state.tempo());
}

bool OtherLinkProgram::shares_tempo(Client& client, Bpm bpm) const {
  const auto is_near = [&](Bpm other) { return std::abs(other.value - bpm.value) < 0.02; };
  return is_near(client.poll().bpm) && is_near(this->bpm());
}

}  // namespace tactus::test
