#include "daemon/songs/one_shots.hpp"

#include "lib/text/text.hpp"

namespace tactus {

void OneShots::open(const Order& order, const Sender& sender) {
  if (opening_.size() == most) throw Error("too many sounds are being opened");
  opening_.emplace(++last_job_, SetList::HeldOrder{order, sender});
  // With a tempo, nothing listens for its beat.
  actions_.song_jobs.emplace_back(PrepareSong{
      last_job_, {.file = std::get<verb::PlaySound>(order.value).file, .bpm = Bpm{}}, sender.peer});
}

std::optional<SetList::HeldOrder> OneShots::opened(std::uint64_t job, LoadResult result) {
  SetList::HeldOrder held = std::move(opening_.extract(job).mapped());
  auto& play = std::get<verb::PlaySound>(held.order.value);
  if (const auto* song = std::get_if<LoadedSong>(&result)) play.sound = song->song.sound;
  if (!play.sound) {
    const auto* fault = std::get_if<std::string>(&result);
    actions_.replies.push_back(
        {held.sender.request, {false, fault ? *fault : printable(play.file) + " is no sound"}});
  }
  actions_.retired.push_back(std::make_shared<const LoadResult>(std::move(result)));
  return play.sound ? std::optional{std::move(held)} : std::nullopt;
}

bool OneShots::cancel(const Order* cancel) {
  return std::erase_if(opening_, [&](const auto& entry) {
           if (cancel && !cancel->cancels(entry.second.order)) return false;
           actions_.song_jobs.emplace_back(AbandonJob{entry.first});
           actions_.replies.push_back({entry.second.sender.request, {false, "it was cancelled"}});
           return true;
         }) > 0;
}

}  // namespace tactus
