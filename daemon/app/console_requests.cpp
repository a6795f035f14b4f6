#include "daemon/app/console_requests.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <future>

#include "daemon/app/config/trims.hpp"
#include "daemon/console/chart_edit.hpp"
#include "daemon/console/set_list_file.hpp"
#include "daemon/outputs/ports/port.hpp"
#include "daemon/songs/files/file_names.hpp"
#include "daemon/songs/files/m3u.hpp"
#include "lib/import/reading.hpp"
#include "lib/platform/crypto.hpp"
#include "lib/platform/path.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;
using console::Json;

web::Response response_of(const Json& json) {
  return web::json_response(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

Json json_of(const SongListing& listing, bool wants_cues) {
  Json songs = Json::array();
  for (const ListedSong& song : listing.songs) {
    if (song.is_only_cues && !wants_cues) continue;
    songs.push_back({{"file", song.file},
                     {"name", song.name},
                     {"title", song.title},
                     {"artist", song.artist},
                     {"beside", song.has_charts_beside},
                     {"list", song.is_set_list}});
  }
  return {{"songs", std::move(songs)}, {"unread", listing.unread}, {"faulty", listing.faulty}};
}

}  // namespace

class ConsoleRequests::Handlers {
 public:
  Handlers(Parts parts, ReadSettings read, std::vector<fs::path> show_files, std::uint16_t port, Post post)
      : parts_(std::move(parts)),
        show_files_(std::move(show_files)),
        port_(port),
        post_(std::move(post)),
        setup_(std::move(read), parts_.settings.config_file) {}
  Handlers(const Handlers&) = delete;
  Handlers& operator=(const Handlers&) = delete;
  ~Handlers() { is_ending_ = true; }

  void take(const Peer& asker, std::string digest, std::string body, web::Answer answer) {
    readers_.run([=, this, digest = std::move(digest), body = std::move(body), answer = std::move(answer)] {
      web::Response response;
      try {
        const auto bytes = proto::ByteView(reinterpret_cast<const std::uint8_t*>(body.data()), body.size());
        if (fmt::format("{:02x}", fmt::join(platform::hmac_sha256("tactus", bytes), "")) != digest)
          throw Error("the request is not the one that was announced");
        response = respond({parse(body), asker, rights_of(asker, port_)});
      } catch (const Json::exception& error) {
        response = response_of({{"error", std::string("the request is malformed: ") + error.what()}});
      } catch (const std::exception& error) {
        response = response_of({{"error", error.what()}});
      }
      answer(std::make_shared<const web::Response>(std::move(response)));
    });
  }

  /// One thread does these, so a reload reads what a save before it wrote.
  void obey(std::function<Reply()> work, SongWorkers::Done done) {
    verbs_.run([this, work = std::move(work), done = std::move(done)] {
      Reply reply;
      try {
        const std::scoped_lock lock(writing_);
        reply = work();
      } catch (const std::exception& error) {
        reply = {false, error.what()};
      }
      post_([done, reply] { done(reply); });
    });
  }

  Reply reload() { return apply(setup_.read()); }
  const Parts& parts() const { return parts_; }

 private:
  struct Request {
    Json json;
    Peer asker;
    Rights rights;

    bool is_from_owner() const { return rights.kind == Rights::Kind::all; }
  };

  static Json parse(const std::string& body) {
    constexpr int deepest = 16;
    return Json::parse(body, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      if (depth > deepest) throw Error("the request is nested too deeply");
      return true;
    });
  }

  template <class Value>
  Value await(std::future<Value> result, Duration patience = 1h) {
    for (; result.wait_for(50ms) != std::future_status::ready; patience -= 50ms) {
      if (is_ending_) throw Error("the daemon is ending");
      if (patience <= 0s) throw Error("the sound system does not answer");
    }
    return result.get();
  }

  /// Gives what `work` gives on the engine's thread. That runs nothing more once the daemon is ending.
  template <class Work>
  auto on_engine(Work work) -> decltype(work()) {
    const auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
    auto result = task->get_future();
    post_([task] { (*task)(); });
    return await(std::move(result));
  }

  Reply apply(const Settings& fresh) {
    return on_engine([&] { return parts_.reconfigure(fresh); });
  }
  Settings settings() {
    return on_engine([&] { return parts_.settings; });
  }
  std::vector<fs::path> media_folders() {
    return on_engine([&] { return parts_.settings.media_folders; });
  }
  console::WritablePlaces places() { return {media_folders(), show_files_}; }
  std::vector<DeviceInfo> devices() {
    return await(on_engine([&] { return parts_.sound.list_devices(); }), 10s);
  }
  void check_unlocked() {
    if (on_engine([&] { return parts_.server.is_locked(); }))
      throw Error("the show is locked: unlock it to change it");
  }

  web::Response respond(const Request& request) {
    const Json& json = request.json;
    const std::string what = json.at("do");
    if (what == "waveform")
      return web::bytes_response(console::waveform_of(song_of(json), json.at("from"), json.at("seconds")));
    if (what == "songs") return response_of(list_songs(request.asker));
    if (what == "setup") return response_of(console::describe(settings(), request.is_from_owner()));
    if (what == "chart") return response_of(open_chart());
    if (what == "set-list") return response_of(open_set_list());
    if (what == "folders" || what == "save-folder") {
      if (!request.is_from_owner())
        throw Error("only the daemon's own user can choose folders, on the daemon's machine");
    }
    if (what == "folders") return response_of(console::list_folders(json.value("path", "")));

    check_unlocked();
    if (what == "devices") return response_of(list_devices(json.value("again", false)));
    if (what == "learn") return response_of(learn(json.value("stop", false)));
    const std::scoped_lock lock(writing_);
    if (what == "save-chart") return response_of(save_chart(json));
    if (what == "save-set-list") return response_of(save_set_list(request));
    return response_of(change_setup(what, request));
  }

  Json list_songs(const Peer& asker) {
    const auto listing = std::make_shared<std::promise<SongListing>>();
    const bool follows = on_engine([&] {
      parts_.songs.list(asker, 300ms, [listing](SongListing found) { listing->set_value(std::move(found)); });
      return parts_.engine.source().needs().charts;
    });
    return json_of(await(listing->get_future()), follows);
  }

  Json list_devices(bool again) {
    if (again) on_engine([&] { parts_.sound.reconfigure(true); });
    const auto task = std::make_shared<std::packaged_task<MidiPorts()>>(list_midi_ports);
    auto listed = task->get_future();
    on_engine([&] { midi_.run([task] { (*task)(); }); });
    const MidiPorts midi = await(std::move(listed), 10s);
    return {{"audio", console::describe(devices())}, {"midi_in", midi.senders}, {"midi_out", midi.receivers}};
  }

  /// The page asks again and again, so that switches work again soon after it has gone.
  Json learn(bool stop) {
    return on_engine([&] {
      const DaemonTime now = daemon_now();
      const std::string message = parts_.server.learn_switch(stop ? now : now + 3s, now);
      Json json{{"message", message}, {"taken", Json::array()}};
      for (const Switch& old : parts_.settings.switches) {
        if (!message.empty() && old.overlaps(parse_switch(message, "go"))) json["taken"].push_back(old.words);
      }
      return json;
    });
  }

  Json change_setup(const std::string& what, const Request& request) {
    const Json& json = request.json;
    const Settings fresh = setup_.change([&](console::Setup::Draft& draft) {
      if (what == "save-sound") return console::set_sound(draft, json, devices());
      if (what == "save-output") return console::set_output(draft, json);
      if (what == "save-midi-input") return console::set_midi_input(draft, json);
      if (what == "save-switch") return console::set_switch(draft, json, request.is_from_owner());
      if (what == "save-pad") return console::set_pad(draft, json, request.is_from_owner());
      if (what == "save-folder") return console::set_folder(draft, json);
      throw Error("there is no request " + in_quotes(what));
    });
    apply(fresh);
    return console::describe(fresh, request.is_from_owner());
  }

  LoadedSong song_of(const Json& request) {
    std::vector<LoadedSong> songs = on_engine([&] {
      const SetList& list = parts_.engine.songs();
      std::vector<LoadedSong> all{list.playing()};
      if (request.at("song") == console::key_of(all.front())) return all;
      for (std::size_t index = 0; index < list.size(); ++index) all.push_back(list.listed(index));
      return all;
    });
    const auto song = std::ranges::find(songs, request["song"].get<std::string>(), console::key_of);
    if (song == songs.end() || !song->song.chart)
      throw Error("that song is no longer loaded: load it again, and nothing here is lost");
    return std::move(*song);
  }

  Json open_chart() {
    const auto [song, played] = on_engine([&] {
      const Engine& engine = parts_.engine;
      const LoadedSong& playing = engine.songs().playing();
      const auto& tempo = engine.schedule().newest().tempo;
      return std::pair{playing, engine.runs_song() && tempo != playing.song.tempo ? tempo : nullptr};
    });
    if (!song.song.chart) return {{"song", nullptr}};
    return console::open_chart(song, played.get(), FileAccess(media_folders(), song.rights), places());
  }

  Json save_chart(const Json& request) {
    const LoadedSong song = song_of(request);
    Json reply = console::save_chart(song, request, FileAccess(media_folders(), song.rights), places());
    on_engine([&] { parts_.engine.take_edit(song.request); });
    return reply;
  }

  /// Of the list that is open. Empty for the configuration's, and nothing if there is none.
  std::optional<fs::path> list_file() {
    return on_engine([&]() -> std::optional<fs::path> {
      if (const auto& origin = parts_.engine.songs().origin()) return platform::path_from_utf8(origin->file);
      return parts_.settings.set_list.empty() ? std::nullopt : std::optional{fs::path()};
    });
  }

  Json open_set_list() {
    const auto file = list_file();
    if (!file) return {{"name", nullptr}, {"songs", Json::array()}};
    const std::scoped_lock lock(writing_);
    const auto seen = file->empty() ? std::nullopt : std::optional{console::SeenFile(*file)};
    const std::vector<SongRequest> songs =
        seen ? importing::naming_file(*file, [&] { return read_m3u(seen->text()); }) : setup_.read().set_list;
    Json json{{"name", seen ? readable_name(file->stem()) : "The configuration’s list"},
              {"version", seen ? seen->version() : setup_.version()}};
    json.update(on_engine([&] { return console::describe(songs, parts_.engine.songs()); }));
    return json;
  }

  /// Gives what to `load`.
  Json save_set_list(const Request& request) {
    const Json& songs = request.json.at("songs");
    const FileAccess access(media_folders(), request.rights);
    const bool is_new = request.json.contains("name");
    const auto file =
        is_new ? console::new_list_file(folder_for_lists(access), request.json["name"]) : list_file();
    if (!file) throw Error("no set list is open");
    if (file->empty()) {
      apply(setup_.change([&](console::Setup::Draft& draft) {
        if (draft.version != request.json.at("version").get<std::string>())
          throw Error("the configuration has changed since its list was opened here, so it is left as it is");
        console::arrange_configured_list(draft, songs, access);
      }));
      return {{"load", SongRequest::own_list}, {"version", setup_.version()}};
    }
    places().check(*file);
    console::SeenFile seen(*file);
    seen.expect(request.json.value("version", ""));
    seen.replace(console::arranged_m3u(seen.text(), *file, songs, access));
    return {
        {"load", is_new ? loadable_name(platform::absolute_path(*file)) : std::string(SongRequest::own_list)},
        {"version", seen.version()}};
  }

  fs::path folder_for_lists(const FileAccess& access) const {
    for (const fs::path& folder : access.media_folders()) {
      if (platform::facts_of(folder).is_folder()) return folder;
    }
    if (show_files_.empty())
      throw Error("there is no folder to keep a set list in: add a media folder under Set-up");
    return platform::absolute_path(show_files_.front()).parent_path();
  }

  const Parts parts_;
  const std::vector<fs::path> show_files_;
  const std::uint16_t port_;
  const Post post_;
  std::atomic<bool> is_ending_ = false;
  std::mutex writing_;  ///< Over the set-up, and over each change to a file.
  console::Setup setup_;
  Workers midi_;  ///< Keeps its client of JACK.
  Workers verbs_;
  Workers readers_{4};
};

ConsoleRequests::ConsoleRequests(Parts parts, ReadSettings read, std::vector<fs::path> show_files,
                                 std::uint16_t port, Post post)
    : handlers_(std::make_unique<Handlers>(std::move(parts), std::move(read), std::move(show_files), port,
                                           std::move(post))) {}

ConsoleRequests::~ConsoleRequests() = default;

void ConsoleRequests::take(const Peer& asker, std::string digest, std::string body, web::Answer answer) {
  handlers_->take(asker, std::move(digest), std::move(body), std::move(answer));
}

void ConsoleRequests::save_trims(SongWorkers::Done done) {
  const Parts& parts = handlers_->parts();
  handlers_->obey(
      [file = parts.settings.trims_file, outputs = parts.engine.outputs().settings()] {
        tactus::save_trims(file, outputs);
        return Reply{true, "saved in " + file.string()};
      },
      std::move(done));
}

void ConsoleRequests::reload(SongWorkers::Done done) {
  handlers_->obey([handlers = handlers_.get()] { return handlers->reload(); }, std::move(done));
}

}  // namespace tactus
