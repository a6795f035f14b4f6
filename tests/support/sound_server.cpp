#include "tests/support/sound_server.hpp"

#include <jack/jack.h>
#include <unistd.h>

#include <algorithm>

namespace tactus::test {

using namespace std::chrono_literals;

JackServer::JackServer(int outputs) : outputs_(outputs) {
  // JACK has eight places for servers, and one that crashed keeps its place until its name is used again.
  constexpr int names = 4;
  for (int number = 0; number < names; ++number) {
    name_ = "tactus-test-" + std::to_string(number);
    if (!is_running() && starts(server_rate, 1024)) return;
  }
  throw std::runtime_error("jackd did not start: " +
                           (process_ ? process_->errors() : "every test name is taken"));
}

void JackServer::start(int rate, int period) {
  if (!starts(rate, period)) throw std::runtime_error("jackd did not start again: " + process_->errors());
}

void JackServer::end(int signal) {
  process_->signal(signal);
  process_.reset();
}

bool JackServer::is_running() const {
  return run({"jack_wait", "-c"}, environment()).output.starts_with("running");
}

bool JackServer::starts(int rate, int period) {
  // jackd leaves its process group, so it would outlive a test or benchmark that is interrupted.
  process_ = std::make_unique<Process>(
      Words{
          "sh", "-c",
          R"(exec setpriv --pdeathsig TERM jackd -n "$0" -R -P 70 -d dummy -r "$1" -p "$2" -P "$3" >/dev/null)",
          name_, std::to_string(rate), std::to_string(period), std::to_string(outputs_)},
      Words{"JACK_NO_AUDIO_RESERVATION=1"});
  return eventually([&] { return is_running(); }, 50ms, 10s);
}

JackProbe::JackProbe(const JackServer& server, Duration longest, std::vector<float> to_play,
                     std::size_t channels)
    : to_play_(std::move(to_play)),
      recordings_(channels, std::vector<float>(static_cast<std::size_t>(to_seconds(longest) * server_rate))) {
  cycles_.reserve(recording().size() / 32);
  jack_set_error_function([](const char*) {});
  const auto options = static_cast<jack_options_t>(static_cast<int>(JackNoStartServer) |
                                                   static_cast<int>(JackServerName));  // NOLINT
  client_ = jack_client_open("probe", options, nullptr, server.name().c_str());
  if (!client_) throw std::runtime_error("cannot join the JACK server");
  while (ports_.size() < channels) {
    ports_.push_back(jack_port_register(client_, ("port" + std::to_string(ports_.size())).c_str(),
                                        JACK_DEFAULT_AUDIO_TYPE,
                                        to_play_.empty() ? JackPortIsInput : JackPortIsOutput, 0));
  }
  jack_set_process_callback(
      client_, [](jack_nframes_t count, void* self) { return static_cast<JackProbe*>(self)->process(count); },
      this);
  jack_set_xrun_callback(
      client_, [](void* self) { return ++static_cast<JackProbe*>(self)->xruns_ * 0; }, this);
  jack_activate(client_);
}

JackProbe::~JackProbe() { jack_client_close(client_); }

void JackProbe::connect() {
  const bool records = to_play_.empty();
  for (std::size_t channel = 0; channel < ports_.size(); ++channel) {
    const char* own = jack_port_name(ports_[channel]);
    const std::string other = (records ? "PortAudio:out_" : "PortAudio:in_") + std::to_string(channel);
    if ((records ? jack_connect(client_, other.c_str(), own) : jack_connect(client_, own, other.c_str())) !=
        0)
      throw std::runtime_error("the daemon has no port on the JACK server");
  }
  jack_latency_range_t range{};
  jack_port_get_latency_range(jack_port_by_name(client_, records ? "system:playback_1" : "system:capture_1"),
                              records ? JackPlaybackLatency : JackCaptureLatency, &range);
  latency_ = from_seconds((records ? 1.0 : -1.0) * range.max / server_rate);
  // A new connection takes effect at a later cycle.
  if (!eventually([&] { return jack_port_connected(ports_.back()) > 0; }))
    throw std::runtime_error("the JACK server did not make the connection");
  running_ = true;
}

int JackProbe::process(std::uint32_t count) {
  const LocalTime woke = now();
  auto* samples = static_cast<float*>(jack_port_get_buffer(ports_.front(), count));
  const std::size_t first = frames_;
  if (!to_play_.empty()) std::fill_n(samples, count, 0.0F);
  if (!running_ || first + count > recording().size()) return 0;
  for (std::size_t i = 0; i < count && first + i < to_play_.size(); ++i) samples[i] = to_play_[first + i];
  for (std::size_t channel = 0; channel < ports_.size(); ++channel)
    std::copy_n(static_cast<float*>(jack_port_get_buffer(ports_[channel], count)), count,
                &recordings_[channel][first]);
  cycles_.push_back({first, woke, xruns_});
  frames_ = first + count;
  return 0;
}

void JackProbe::await_frames(std::size_t count) const {
  const Duration limit = patience + from_seconds(static_cast<double>(count) / server_rate);
  if (!eventually([&] { return frames_ >= count; }, 5ms, limit))
    throw std::runtime_error("the JACK server has stopped");
}

void JackProbe::stop() {
  jack_deactivate(client_);
  for (std::vector<float>& samples : recordings_) samples.resize(frames_);
}

LocalTime JackProbe::envelope(double from, double to) const {
  LocalTime earliest = LocalTime::max();
  for (const Cycle& cycle : cycles_) {
    const auto frame = static_cast<double>(cycle.frame);
    if (frame >= from && frame <= to)
      earliest = std::min(earliest, cycle.woke - from_seconds(frame / server_rate));
  }
  return earliest;
}

LocalTime JackProbe::time_of(double frame) const {
  // Cycles only ever shift later, so those from just before the frame on tell its time.
  return envelope(frame - 2048, frame + server_rate) + from_seconds(frame / server_rate) + latency_;
}

bool JackProbe::is_near_xrun(double frame) const {
  const auto xruns_at = [&](double place) {
    const auto cycle = std::ranges::lower_bound(cycles_, place, {},
                                                [](const Cycle& c) { return static_cast<double>(c.frame); });
    return cycle == cycles_.end() ? cycles_.back().xruns : cycle->xruns;
  };
  return xruns_at(frame - server_rate) != xruns_at(frame + server_rate);
}

Words PulseServer::environment() const {
  return {"PULSE_SERVER=unix:" + home_.path("native"), "PULSE_COOKIE=" + home_.path("cookie")};
}

void PulseServer::start() {
  Words variables = environment();
  variables.insert(variables.end(), {"HOME=" + home_.path(), "PULSE_RUNTIME_PATH=" + home_.path()});
  process_ = std::make_unique<Process>(
      Words{"pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
            "-L", "module-null-sink sink_name=null rate=48000 format=float32le norewinds=1", "-L",
            "module-native-protocol-unix auth-anonymous=1 socket=" + home_.path("native")},
      variables);
  if (!eventually([&] { return run({"pactl", "info"}, environment()).status == 0; }, 50ms))
    throw std::runtime_error("pulseaudio did not start: " + process_->errors());
}

}  // namespace tactus::test
