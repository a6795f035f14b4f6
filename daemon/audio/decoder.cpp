#include "daemon/audio/decoder.hpp"

#include <tactus/error.hpp>

#include <algorithm>

namespace tactus {

struct Decoder::Job {
  std::shared_ptr<Voice> voice;
  VoicePlan plan;
  int rate = 0;
  std::int64_t lead_in = 0;
  Sources sources;
  std::unique_ptr<SongReader> reader;
  std::span<const float> unsent;
  bool failed = false;
};

Decoder::Decoder(std::function<void(std::string)> warn)
    : warn_(std::move(warn)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Decoder::feed(std::shared_ptr<Voice> voice, VoicePlan plan, int rate, std::int64_t lead_in) {
  auto job = std::make_shared<Job>(Job{std::move(voice), std::move(plan), rate, lead_in});
  const std::scoped_lock lock(mutex_);
  new_jobs_.push_back(std::move(job));
  arrived_.notify_one();
}

void Decoder::expect(std::shared_ptr<const Sound> sound) {
  const std::scoped_lock lock(mutex_);
  expected_.push_back(std::move(sound));
  arrived_.notify_one();
}

void Decoder::keep(Spare spare) {
  // For the song that plays, the one that stands by, and the one that is just over.
  constexpr std::size_t most = 3;
  std::erase_if(spares_, [&](const Spare& old) { return old.sound == spare.sound; });
  spares_.push_back(std::move(spare));
  if (spares_.size() > most) spares_.pop_front();
}

Sources Decoder::take_sources(const std::shared_ptr<const Sound>& sound) {
  const auto spare = std::ranges::find(spares_, sound, &Spare::sound);
  if (spare == spares_.end()) return open_sources(*sound);
  Sources sources = std::move(spare->sources);
  spares_.erase(spare);
  return sources;
}

void Decoder::open_ahead(const std::shared_ptr<const Sound>& sound) {
  try {
    Sources sources = take_sources(sound);
    std::array<float, SampleSource::most_channels> frame{};
    for (const auto& source : sources) source->read(0, std::span(frame).first(source->format().channels));
    keep({sound, std::move(sources)});
  } catch (const Error& error) {
    warn_(std::string("a song will have no sound: ") + error.what());
  }
}

void Decoder::run(const std::stop_token& stop) {
  std::vector<std::shared_ptr<Job>> jobs;
  for (bool busy = false; !stop.stop_requested();) {
    std::vector<std::shared_ptr<const Sound>> expected;
    {
      std::unique_lock lock(mutex_);
      if (!busy)
        arrived_.wait_for(lock, stop, std::chrono::milliseconds{100},
                          [&] { return !new_jobs_.empty() || !expected_.empty(); });
      if (!busy && new_jobs_.empty()) expected.swap(expected_);
      jobs.insert(jobs.end(), new_jobs_.begin(), new_jobs_.end());
      new_jobs_.clear();
    }
    std::erase_if(jobs, [&](const std::shared_ptr<Job>& job) {
      if (!job->voice->retired && !job->voice->abandoned) return job->failed;
      // A one-shot belongs to no song, and is opened anew each time.
      if (!job->sources.empty() && job->plan.song != 0) keep({job->plan.sound, std::move(job->sources)});
      return true;
    });
    // An operator who steps through the list has no use for those in between.
    for (const auto& sound : std::span(expected).last(std::min<std::size_t>(expected.size(), 2)))
      open_ahead(sound);
    // A block for each in turn, so that a new voice is ready in time while an old one plays on.
    busy = false;
    for (const auto& job : jobs) busy = work_on(*job) || busy;
  }
}

bool Decoder::work_on(Job& job) {
  try {
    if (!job.reader) {
      job.sources = take_sources(job.plan.sound);
      job.reader = std::make_unique<SongReader>(job.sources, job.plan, job.rate, job.lead_in);
    }
    if (job.unsent.empty()) job.unsent = job.reader->next();
    for (const auto& source : job.sources) {
      if (auto fault = source->take_fault()) warn_(std::move(*fault));
    }
  } catch (const Error& error) {
    job.failed = true;
    warn_(std::string("the song goes on with no sound: ") + error.what());
    return false;
  }
  Voice& voice = *job.voice;
  const std::size_t room = voice.samples.write_available() / voice.lanes * voice.lanes;
  job.unsent = job.unsent.subspan(voice.samples.push(job.unsent.data(), std::min(room, job.unsent.size())));
  return job.unsent.empty();
}

}  // namespace tactus
