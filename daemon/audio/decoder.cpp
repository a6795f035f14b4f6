#include "daemon/audio/decoder.hpp"

#include <tactus/error.hpp>

#include "daemon/audio/song_reader.hpp"

namespace tactus {

struct Decoder::Job {
  std::shared_ptr<Voice> voice;
  VoicePlan plan;
  int rate = 0;
  std::int64_t lead_in = 0;
  std::unique_ptr<SampleSource> source;
  std::optional<SongReader> reader;
  std::span<const StereoFrame> unsent;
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

void Decoder::run(const std::stop_token& stop) {
  std::vector<std::shared_ptr<Job>> jobs;
  for (bool busy = false; !stop.stop_requested();) {
    {
      std::unique_lock lock(mutex_);
      if (!busy)
        arrived_.wait_for(lock, stop, std::chrono::milliseconds{100}, [&] { return !new_jobs_.empty(); });
      jobs.insert(jobs.end(), new_jobs_.begin(), new_jobs_.end());
      new_jobs_.clear();
    }
    std::erase_if(jobs, [&](const std::shared_ptr<Job>& job) {
      if (!job->voice->retired && !job->voice->abandoned) return job->failed;
      spare_sound_ = job->plan.sound;
      spare_source_ = std::move(job->source);
      return true;
    });
    // A block for each in turn, so that a new voice is ready in time while an old one plays on.
    busy = false;
    for (const auto& job : jobs) busy = work_on(*job) || busy;
  }
}

bool Decoder::work_on(Job& job) {
  try {
    if (!job.reader) {
      job.source =
          spare_source_ && spare_sound_ == job.plan.sound ? std::move(spare_source_) : job.plan.sound->open();
      job.reader.emplace(*job.source, job.plan, job.rate, job.lead_in);
    }
    if (job.unsent.empty()) job.unsent = job.reader->next();
    if (auto fault = job.source->take_fault()) warn_(std::move(*fault));
  } catch (const Error& error) {
    job.failed = true;
    warn_(std::string("the song goes on with no sound: ") + error.what());
    return false;
  }
  job.unsent = job.unsent.subspan(job.voice->frames.push(job.unsent.data(), job.unsent.size()));
  return job.unsent.empty();
}

}  // namespace tactus
