#include "daemon/server/publication.hpp"

#include <algorithm>
#include <utility>

#include "lib/wire/command_codec.hpp"
#include "lib/wire/tempo_codec.hpp"
#include "proto/messages.hpp"

namespace tactus {

std::shared_ptr<const Document> Publication::document(std::uint64_t hash) const {
  if (divisions_document_ && divisions_document_->hash == hash) return divisions_document_;
  const auto charts = songs_.published();
  const auto found =
      std::ranges::find(charts, hash, [](const SetList::Published& chart) { return chart.document->hash; });
  return found == charts.end() ? nullptr : found->document;
}

wire::References Publication::references_of(const Timeline& timeline) const {
  const auto charts = songs_.published();
  const auto published = std::ranges::find(charts, timeline.chart, &SetList::Published::chart);
  const bool has_chart = published != charts.end();
  const bool charts_map = has_chart && timeline.tempo.get() == &timeline.chart->tempo;
  return {charts_map ? published->tempo_hash : wire::hash_of(*timeline.tempo),
          has_chart ? published->document->hash : 0, divisions_document_ ? divisions_document_->hash : 0};
}

std::span<const Publication::Update> Publication::updates(DaemonTime now) {
  // The excerpt of a large tempo map has to move along with the song.
  constexpr Duration fresh = std::chrono::milliseconds{250};
  const History history = schedule_.history();
  if (updates_.size() == history.size() && updates_.back().revision == schedule_.revision() &&
      now - encoded_at_ < fresh)
    return updates_;
  encoded_at_ = now;
  if (divisions_ != schedule_.newest().divisions) {
    divisions_ = schedule_.newest().divisions;
    divisions_document_ =
        divisions_->empty() ? nullptr : std::make_shared<const Document>(wire::encode_divisions(*divisions_));
  }

  std::vector<const Timeline*> timelines;
  for (const Timeline& timeline : history) timelines.push_back(&timeline);
  std::ranges::sort(timelines, {}, &Timeline::revision);
  const Timeline* current = &timeline_at(history, now);
  std::vector<Update> old = std::exchange(updates_, {});
  auto known = old.begin();
  for (const Timeline* timeline : timelines) {
    const std::uint32_t prior = updates_.empty() ? 0 : updates_.back().revision;
    while (known != old.end() && known->revision < timeline->revision) ++known;
    const bool kept = timeline < current && known != old.end() && known->revision == timeline->revision;
    Update update =
        kept ? std::move(*known)
             : Update{timeline->revision, prior,
                      wire::encode_timeline(*timeline, references_of(*timeline), timeline->position_at(now))};
    if (!kept || std::exchange(update.prior, prior) != prior)
      update.datagram = proto::encode_message(proto::TimelineUpdate{boot_, prior, update.timeline});
    updates_.push_back(std::move(update));
  }
  return updates_;
}

proto::Bytes Publication::datagram_for(const LiveCue& cue) const {
  return proto::encode_message(proto::Fire{boot_, cue.serial, wire::encode_cue(cue)});
}

}  // namespace tactus
