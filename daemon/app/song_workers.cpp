#include "daemon/app/song_workers.hpp"

#include <nlohmann/json.hpp>

#include "daemon/platform/clock.hpp"
#include "daemon/songs/files/file_names.hpp"
#include "daemon/songs/files/load_set.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/text.hpp"
#include "proto/messages.hpp"

namespace tactus {

namespace fs = std::filesystem;

SongWorkers::~SongWorkers() {
  for (auto& [job, stop] : running_) stop.request_stop();
}

void SongWorkers::start(SongJob job) {
  std::visit(Overloaded{[&](PrepareSong& song) { prepare(std::move(song)); },
                        [&](const AbandonJob& abandon) {
                          if (auto running = running_.extract(abandon.job)) running.mapped().request_stop();
                        },
                        [&](LookAtFile& look) {
                          watcher_.run([this, look = std::move(look)] {
                            post_([this, id = look.job, version = version_of(look.file)] {
                              engine_.saw_file(id, version);
                            });
                          });
                        }},
             job);
}

void SongWorkers::prepare(PrepareSong job) {
  const std::stop_token stop = running_[job.job].get_token();
  loaders_.run([this, stop, settings = settings_, job = std::move(job)] {
    if (stop.stop_requested()) return;
    auto result = std::make_shared<LoadResult>(load(job, *settings, stop));
    if (stop.stop_requested()) return;
    post_([this, id = job.job, result = std::move(result)] {
      running_.erase(id);
      engine_.prepared(id, std::move(*result), daemon_now());
    });
  });
}

LoadResult SongWorkers::load(const PrepareSong& job, const Settings& settings,
                             const std::stop_token& stop) const {
  const StartStep start_step = [&](std::string_view step, const fs::path& /*file*/) {
    return [&, step = std::string(step), told = -1.0](double progress) mutable {
      if (stop.stop_requested()) throw Error("the load was abandoned");
      if (progress < told + 0.01) return;
      told = progress;
      post_([this, id = job.job, step, progress] { engine_.report(id, step, progress); });
    };
  };
  try {
    const FileAccess access(settings.media_folders, job.rights ? *job.rights : rights_of(job.asker, port_));
    SongRequest request = job.request;
    request.keeps_channels_apart = settings.song.keeps_channels_apart;
    if (request.file == SongRequest::own_list) {
      if (settings.set_list.empty()) throw Error("no set list is open, and the configuration has none");
      request.file.clear();
      return load_set(settings.set_list, request, access, start_step);
    }
    if (is_playlist(request.file)) return load_playlist(request, access, start_step);
    return load_song(request, access, start_step, job.before ? &*job.before : nullptr);
  } catch (const std::exception& error) {
    return error.what();
  }
}

void SongWorkers::list(const Peer& asker, Duration patience, std::function<void(SongListing)> done) {
  lister_.run([this, asker, patience, settings = settings_, done = std::move(done),
               played = platform::path_from_utf8(engine_.songs().last_file())] {
    if (!settings->media_folders.empty() || played.empty())
      return done(index_.list(settings->media_folders, true, patience));
    const fs::path beside = played.has_parent_path() ? played.parent_path() : ".";
    const bool may = FileAccess({}, rights_of(asker, port_)).may_open(beside);
    done(index_.list({&beside, may ? 1U : 0U}, false, patience));
  });
}

void SongWorkers::list(const std::string& filter, const Peer& asker, Done done) {
  list(asker, std::chrono::seconds{1}, [this, filter, done = std::move(done)](SongListing listing) {
    post_([done, text = report_songs(std::move(listing), filter)] { done({true, text}); });
  });
}

void SongWorkers::list_difficulties(const std::string& asked, const Peer& asker, Done done) {
  const SongRequest& loaded = engine_.songs().playing().request;
  lister_.run([this, asker, settings = settings_, done = std::move(done),
               file = asked.empty() ? loaded.file : asked,
               chosen = asked.empty() ? std::optional{loaded.difficulty} : std::nullopt] {
    Reply reply;
    try {
      nlohmann::json json{{"difficulties", nlohmann::json::array()}};
      if (!file.empty() && file != SongRequest::demo) {
        const FileAccess access(settings->media_folders, rights_of(asker, port_));
        json["difficulties"] = difficulties_of(file, access);
        if (chosen)
          json.update(
              {{"file", loadable_name(platform::absolute_path(access.locate(file)))}, {"chosen", *chosen}});
      }
      reply = {true, json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
      if (reply.text.size() > proto::chunk_bytes * proto::max_reply_parts)
        throw Error(printable(file) + ": the names of its charts take more than a reply can hold");
    } catch (const std::exception& error) {
      reply = {false, error.what()};
    }
    post_([done, reply] { done(reply); });
  });
}

}  // namespace tactus
