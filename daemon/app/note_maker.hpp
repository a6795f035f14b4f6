#pragma once

#include <map>
#include <variant>

#include "daemon/analysis/notes/hearing.hpp"
#include "daemon/app/workers.hpp"
#include "daemon/web/site.hpp"
#include "lib/transport/song.hpp"

namespace tactus {

/// Answers a page that asks for the notes of a song, on a worker. However many ask, a song is heard once and
/// each level is made once. Belongs to the engine's thread.
class NoteMaker {
 public:
  NoteMaker() = default;
  NoteMaker(const NoteMaker&) = delete;
  NoteMaker& operator=(const NoteMaker&) = delete;
  ~NoteMaker() { stop_.request_stop(); }

  /// `answer` is called once, on the worker. A question about other audio abandons those before it.
  void ask(Song song, std::string level, web::Answer answer);

 private:
  web::SharedResponse respond(const Song& song, const std::string& level, const std::stop_token& stop);

  std::weak_ptr<const Sound> asked_;
  std::stop_source stop_;

  // These belong to the worker. They keep no song alive, and so no file open.
  std::weak_ptr<const Sound> heard_;
  std::variant<charting::Hearing, std::string> hearing_;  ///< Or why there is none.
  std::weak_ptr<const Chart> charted_;
  std::map<std::string_view, web::SharedResponse> responses_;  ///< By level.

  Workers worker_;  ///< Last, so that its thread ends first.
};

}  // namespace tactus
