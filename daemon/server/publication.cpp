#include "daemon/server/publication.hpp"

#include <algorithm>

#include "lib/wire/command_codec.hpp"
#include "lib/wire/tempo_codec.hpp"
#include "proto/messages.hpp"

namespace tactus {

Publication::Publication(std::uint64_t boot, std::span<const Division> divisions) : boot_(boot) {
  set_divisions(divisions);
}

void Publication::set_divisions(std::span<const Division> divisions) {
  divisions_ =
      divisions.empty() ? nullptr : std::make_shared<const Document>(wire::encode_divisions(divisions));
}

void Publication::offer(const LoadedSong& song) {
  if (song.document) charts_.push_back({song.song.chart, song.document, song.tempo_hash});
}

void Publication::retire_unused(Actions& actions) {
  for (Offered& offered : charts_) {
    if (offered.chart.use_count() > 1) continue;
    actions.retired.push_back(std::move(offered.chart));
    actions.retired.push_back(std::move(offered.document));
  }
  std::erase_if(charts_, [](const Offered& offered) { return !offered.chart; });
}

std::shared_ptr<const Document> Publication::document(std::uint64_t hash) const {
  if (divisions_ && divisions_->hash == hash) return divisions_;
  const auto found =
      std::ranges::find(charts_, hash, [](const Offered& offered) { return offered.document->hash; });
  return found == charts_.end() ? nullptr : found->document;
}

wire::References Publication::references_of(const Timeline& timeline) const {
  const auto offered = std::ranges::find(charts_, timeline.chart, &Offered::chart);
  const bool has_chart = offered != charts_.end();
  const bool charts_map = has_chart && timeline.tempo.get() == &timeline.chart->tempo;
  return {charts_map ? offered->tempo_hash : wire::hash_of(*timeline.tempo),
          has_chart ? offered->document->hash : 0, divisions_ ? divisions_->hash : 0};
}

std::span<const Publication::Update> Publication::updates(const Schedule& schedule, DaemonTime now) {
  // The excerpt of a large tempo map has to move along with the song.
  constexpr Duration fresh = std::chrono::milliseconds{250};
  if (!updates_.empty() && updates_.back().revision == schedule.revision() && now - encoded_at_ < fresh)
    return updates_;
  encoded_at_ = now;

  std::vector<const Timeline*> timelines;
  for (const Timeline& timeline : schedule.history()) timelines.push_back(&timeline);
  std::ranges::sort(timelines, {}, &Timeline::revision);
  updates_.clear();
  for (const Timeline* timeline : timelines) {
    const proto::TimelineUpdate update{
        boot_, updates_.empty() ? 0 : updates_.back().revision,
        wire::encode_timeline(*timeline, references_of(*timeline), timeline->position_at(now))};
    updates_.push_back({timeline->revision, proto::encode_message(update)});
  }
  return updates_;
}

proto::Bytes Publication::datagram_for(const LiveCue& cue) const {
  return proto::encode_message(proto::Fire{boot_, cue.serial, wire::encode_cue(cue)});
}

}  // namespace tactus
