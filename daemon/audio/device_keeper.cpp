#include "daemon/audio/device_keeper.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <utility>

#include "daemon/platform/sound_devices.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// As ALSA's null device does, which takes samples as fast as they come.
constexpr std::string_view races = "does not keep time";

constexpr const char* on_silent_clock = ", so this runs on a silent clock";

class NoDefaultDevice : public Error {
 public:
  using Error::Error;
};

}  // namespace

DeviceKeeper::DeviceKeeper(DeviceSettings settings, Notify notify)
    : settings_(std::move(settings)), notify_(std::move(notify)) {
  try {
    open();
    if (device_) first_stream_ = device_->stream();
  } catch (const NoDefaultDevice& error) {
    last_failure_ = error.what();
  } catch (const Error& error) {
    if (!settings_.may_be_missing && (!settings_.name.empty() || settings_.input_channel)) throw;
    last_failure_ = error.what();
  }
  if (!last_failure_.empty()) first_warning_ = last_failure_ + on_silent_clock;
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void DeviceKeeper::change(DeviceSettings settings) {
  const std::scoped_lock lock(mutex_);
  wanted_ = std::move(settings);
  called_.notify_one();
}

std::future<std::vector<DeviceInfo>> DeviceKeeper::list() {
  const std::scoped_lock lock(mutex_);
  called_.notify_one();
  return lists_.emplace_back([this] { return devices_ ? devices_->all() : Devices().all(); }).get_future();
}

void DeviceKeeper::open() {
  if (settings_.name == DeviceSettings::silent) return;
  auto devices = std::make_unique<Devices>();
  const auto found = devices->find(settings_);
  if (!found) throw NoDefaultDevice(settings_.input ? "no sound input was found" : "no sound card was found");
  device_ = devices->open(*found, settings_);
  devices_ = std::move(devices);
  settings_.rate = device_->stream()->layout().rate;
}

bool DeviceKeeper::await_device(const std::stop_token& stop, Duration longest_wait) {
  // A try takes some 25 ms and leaks 13 kB in ALSA's plugins, so they thin out while nothing is plugged in
  // or started.
  std::optional<std::string> known;
  Duration unchanged_for{};
  Duration since_try{};
  while (sleep(stop, 1s)) {
    const std::string present = platform::sound_devices_fingerprint();
    unchanged_for = std::exchange(known, present) == present ? unchanged_for + 1s : 0s;
    since_try += 1s;
    if (since_try < std::min(unchanged_for / 2, longest_wait)) continue;
    since_try = {};
    try {
      open();
      return true;
    } catch (const NoDefaultDevice&) {
      continue;
    } catch (const Error& error) {
      // A default that has appeared, and lacks the channel perhaps. A named device has been told of.
      if (settings_.name.empty() && std::exchange(last_failure_, error.what()) != error.what())
        notify_(nullptr, last_failure_ + on_silent_clock);
    }
  }
  return false;
}

bool DeviceKeeper::await_stream(const std::stop_token& stop) {
  const std::int64_t frames = device_->stream()->frames_done();
  while (device_->resumes_by_itself() && sleep(stop, 200ms)) {
    if (device_->stream()->frames_done() != frames) return true;
  }
  return false;
}

void DeviceKeeper::close() {
  device_.reset();
  devices_.reset();
}

bool DeviceKeeper::sleep(const std::stop_token& stop, Duration time) {
  const LocalTime end = std::chrono::steady_clock::now() + time;
  std::unique_lock lock(mutex_);
  while (called_.wait_until(lock, stop, end, [&] { return wanted_ || !lists_.empty(); }) && !wanted_) {
    auto lists = std::exchange(lists_, {});
    lock.unlock();
    for (auto& list : lists) list();
    lock.lock();
  }
  return !wanted_ && !stop.stop_requested();
}

void DeviceKeeper::run(const std::stop_token& stop) {
  for (;;) {
    if (!device_ && settings_.name != DeviceSettings::silent && await_device(stop, 10min)) {
      notify_(device_->stream(), "audio device " + in_quotes(device_->stream()->layout().device) +
                                     " has appeared, and is in use");
    }
    if (device_) keep(stop);
    while (sleep(stop, 1h)) {
    }
    // The sound that is playing fades out first.
    if (!stop.stop_requested()) std::this_thread::sleep_for(150ms);
    std::unique_lock lock(mutex_);
    if (stop.stop_requested()) return;
    settings_ = *std::exchange(wanted_, std::nullopt);
    lock.unlock();
    try {
      close();
      open();
      if (device_) notify_(device_->stream(), "");
    } catch (const Error& error) {
      last_failure_ = error.what();
      notify_(nullptr, last_failure_ + on_silent_clock);
    }
  }
}

void DeviceKeeper::keep(const std::stop_token& stop) {
  while (const auto fault = watch(stop)) {
    const std::string lost = "audio device " + in_quotes(device_->stream()->layout().device) + " " + *fault +
                             "; keeping time on the system clock";
    notify_(nullptr, *fault == races ? lost : lost + " until it returns");
    if (*fault == races) return close();
    if (!await_stream(stop)) {
      close();
      if (!await_device(stop, 5s)) return;
    }
    notify_(device_->stream(), "audio device " + in_quotes(device_->stream()->layout().device) + " is back");
  }
}

std::optional<std::string> DeviceKeeper::watch(const std::stop_token& stop) {
  // Looks are counted, not timed, so that a stall of this whole process does not pass for a dead device.
  constexpr int looks_until_dead = 15;
  constexpr int looks_until_racing = 3;
  const Stream& stream = *device_->stream();
  std::int64_t frames = stream.frames_done();
  LocalTime looked = std::chrono::steady_clock::now();
  for (int still = 0, racing = 0; sleep(stop, 200ms);) {
    const std::int64_t done = stream.frames_done() - frames;
    const Duration passed = std::chrono::steady_clock::now() - looked;
    frames += done;
    looked += passed;
    if (done > 0) device_->look_at_patches();
    still = done == 0 ? still + 1 : 0;
    racing = static_cast<double>(done) > 4 * to_seconds(passed) * stream.layout().rate ? racing + 1 : 0;
    if (racing == looks_until_racing) return std::string(races);
    if (still == looks_until_dead || (still > 0 && !device_->is_active())) {
      return "has stopped";
    }
  }
  return std::nullopt;
}

}  // namespace tactus
