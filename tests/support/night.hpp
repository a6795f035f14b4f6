// `tactus listen --library` in virtual time: the real tracker, recogniser, library and engine.
#pragma once

#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/engine/engine.hpp"
#include "daemon/library/library.hpp"
#include "daemon/songs/files/load_song.hpp"

namespace tactus::test {

class Night {
 public:
  struct Sent {
    double time = 0;
    proto::OscMessage message;
  };

  /// It has one output, which takes the standard messages.
  Night(const std::vector<std::filesystem::path>& places, int rate,
        const std::filesystem::path& cache = platform::user_cache_folder())
      : library(places,
                {[this](const LibraryEntry& entry) { recogniser_.update(entry); },
                 [this](const std::string& text) { warnings.push_back(text); }, [](LibraryProgress) {}},
                cache),
        engine({.sources = {.first = SourceKind::listen}, .outputs = {{.name = "tool"}}}, {}, DaemonTime{}),
        rate_(rate),
        detector_({}, rate) {
    library.scan();
    recogniser_.listen(rate);
    engine.start(now_);
  }

  double seconds() const { return to_seconds(now_.time_since_epoch()); }
  const Timeline& timeline() const { return timeline_at(engine.schedule().history(), now_); }
  double position() const { return to_seconds(timeline().position_at(now_)); }
  /// Whether a song's cues would fire now.
  bool is_sure() const { return timeline().chart && !timeline().counts_in(timeline().place_at(now_)); }
  Reply obey(const Command& command) { return engine.obey(parse_order(command), {}, {}, now_).value(); }

  /// As a sound card would, in buffers of about 6 ms.
  void feed(std::span<const float> samples) {
    while (!samples.empty()) {
      const auto buffer = samples.first(std::min<std::size_t>(samples.size(), 256));
      samples = samples.subspan(buffer.size());
      std::vector<Estimate> estimates;
      std::vector<Recognition> results;
      detector_.feed(buffer, estimates);
      const auto rejected = engine.source().needs().rejected;
      recogniser_.reject({rejected.begin(), rejected.end()});
      recogniser_.feed(buffer, results);
      run_until(DaemonTime{from_seconds((fed_ += static_cast<double>(buffer.size())) / rate_)});
      for (const Estimate& estimate : estimates) engine.hear(estimate, now_);
      for (const Recognition& result : results)
        engine.recognise(result, result.match ? library.request_of(result.match->song).get() : nullptr, now_);
    }
  }

 private:
  Recogniser recogniser_{[this](SongId song) { return library.rows_of(song); }};

 public:
  std::vector<std::string> warnings;
  std::vector<Sent> sent;
  Library library;
  Engine engine;

 private:
  void run_until(DaemonTime end) {
    for (;; now_ = std::min(std::max(engine.next_wake(), now_ + Duration{1000}), end)) {
      engine.advance(now_);
      for (const auto& one : engine.actions().messages)
        sent.push_back({seconds(), proto::decode(one.bytes).value()});
      const std::vector<SongJob> jobs = std::move(engine.actions().song_jobs);
      engine.actions().clear();
      for (const SongJob& job : jobs) {
        if (const auto* look = std::get_if<LookAtFile>(&job))
          engine.saw_file(look->job, version_of(look->file));
        if (const auto* song = std::get_if<PrepareSong>(&job)) engine.prepared(song->job, load(*song), now_);
      }
      if (now_ == end) return;
    }
  }

  static LoadResult load(const PrepareSong& job) {
    try {
      return load_song(job.request, FileAccess({}), {}, job.before ? &*job.before : nullptr);
    } catch (const Error& error) {
      return error.what();
    }
  }

  double rate_;
  double fed_ = 0;
  DaemonTime now_;
  Detector detector_;
};

}  // namespace tactus::test
