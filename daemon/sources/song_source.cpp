// The set list's song.
#include <tactus/error.hpp>

#include <utility>

#include "daemon/sources/makers.hpp"
#include "lib/text/text.hpp"
#include "lib/transport/song_transport.hpp"

namespace tactus {
namespace {

class SongSource final : public Source {
 public:
  explicit SongSource(const SourceStart& start)
      : transport_(start.schedule, start.settings.transport, start.song, start.paused, start.timing,
                   start.entrance) {}

  void check(const Order& order, const Horizon& horizon) const override {
    if (!transport_.check(order, horizon))
      throw Error(std::string(order.verb->name) + " works only while listening");
  }
  void obey(const verb::Any& value, const Timing& timing) override { transport_.obey(value, timing); }
  void advance(const Horizon& horizon) override { transport_.advance(horizon); }
  void foresee(const WaitingList& waiting, const Horizon& horizon) override {
    transport_.foresee(waiting, horizon);
  }
  Vamp vamp(const Horizon& horizon) const override { return transport_.vamp(horizon); }
  SourceStatus status() const override { return {SourceKind::song}; }
  void edit_song(const Song& song, const Horizon& horizon) override { transport_.edit(song, horizon); }

  std::optional<std::string> take_warning() override {
    const Cue* cue = transport_.first_cue_past_loop();
    if (!std::exchange(is_warning_due_, cue == nullptr) || !cue) return std::nullopt;
    return "cue " + in_quotes(cue->id) + " at " + number_text(to_seconds(cue->time)) +
           " s, and any later one, cannot fire: the song loops at the end of its audio";
  }

 private:
  SongTransport transport_;
  bool is_warning_due_ = true;
};

}  // namespace

std::unique_ptr<Source> make_song_source(const SourceStart& start) {
  return std::make_unique<SongSource>(start);
}

}  // namespace tactus
