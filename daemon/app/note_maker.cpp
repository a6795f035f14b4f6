#include "daemon/app/note_maker.hpp"

#include <tactus/import.hpp>

#include "daemon/analysis/notes/notes.hpp"
#include "daemon/media/sound.hpp"

namespace tactus {
namespace {

web::SharedResponse shared(web::Response response) {
  return std::make_shared<const web::Response>(std::move(response));
}

/// Without `lock`, which could leave this thread to close the file.
bool is_same(const std::weak_ptr<const Sound>& a, const std::shared_ptr<const Sound>& b) {
  return !a.owner_before(b) && !b.owner_before(a);
}

}  // namespace

void NoteMaker::ask(Song song, std::string level, web::Answer answer) {
  if (!is_same(asked_, song.sound)) {
    stop_.request_stop();
    stop_ = {};
    asked_ = song.sound;
  }
  worker_.run([this, song = std::move(song), level = std::move(level), answer = std::move(answer),
               stop = stop_.get_token()] {
    try {
      answer(respond(song, level, stop));
    } catch (const std::exception& error) {
      answer(shared(web::error_response(500, error.what())));
    }
  });
}

web::SharedResponse NoteMaker::respond(const Song& song, const std::string& level,
                                       const std::stop_token& stop) {
  const charting::Level* chosen = nullptr;
  try {
    chosen = &charting::level_named(level);
  } catch (const Error& error) {
    return shared(web::error_response(404, error.what()));
  }
  if (!song.sound || !song.chart) return shared(web::json_response("null\n"));

  if (!is_same(heard_, song.sound)) {
    const auto go_on = [&](double /*share*/) {
      if (stop.stop_requested()) throw Error("another song has been loaded");
    };
    try {
      go_on(0);
      hearing_ = charting::hear(*song.sound->open(), go_on);
    } catch (const Error& error) {
      if (stop.stop_requested()) return shared(web::error_response(409, error.what()));
      hearing_ = error.what();
    }
    heard_ = song.sound;
  }
  if (const auto* cause = std::get_if<std::string>(&hearing_)) throw Error(*cause);

  if (charted_.lock() != song.chart) responses_.clear();
  charted_ = song.chart;
  web::SharedResponse& response = responses_[chosen->name];
  if (!response) {
    const Chart& own = *song.chart;
    Chart chart{.title = own.title,
                .artist = own.artist,
                .tempo = own.tempo,
                .has_tempo = true,
                .length = own.length};
    charting::fill_chart(chart, std::get<charting::Hearing>(hearing_), *chosen, charting::usual_lanes);
    response = shared(web::json_response(write_chart(chart)));
  }
  return response;
}

}  // namespace tactus
