// The metronome, from its settings or from the music that it takes over.
#include <tactus/error.hpp>

#include "daemon/sources/makers.hpp"
#include "lib/transport/metronome.hpp"

namespace tactus {
namespace {

class MetronomeSource final : public Source {
 public:
  explicit MetronomeSource(std::unique_ptr<Metronome> metronome) : metronome_(std::move(metronome)) {}

  void check(const Order& order, const Horizon& horizon) const override {
    if (!metronome_->check(order, horizon))
      throw Error(std::string(order.verb->name) + " works only while listening");
  }
  void obey(const verb::Any& value, const Timing& timing) override { metronome_->obey(value, timing); }
  SourceStatus status() const override { return {SourceKind::metronome, metronome_->steady_bpm()}; }

 private:
  std::unique_ptr<Metronome> metronome_;
};

}  // namespace

std::unique_ptr<Source> make_metronome_source(const SourceStart& start) {
  TransportSettings settings = start.settings.transport;
  settings.paused = start.paused;
  return std::make_unique<MetronomeSource>(
      Metronome::take_over(start.schedule, settings, start.settings.bpm, start.settings.meter, start.timing));
}

}  // namespace tactus
