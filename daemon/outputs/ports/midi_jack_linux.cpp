// MIDI over JACK, where each message has a frame of its cycle as its time.
#include <jack/midiport.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/lockfree/spsc_queue.hpp>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <thread>
#include <utility>

#include "daemon/outputs/ports/midi_connection.hpp"
#include "daemon/platform/jack.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// When each cycle began. Its callback can be late but never early, so this follows the earliest of the last
/// few.
class CycleClock {
 public:
  LocalTime start_of_next(Duration length) {
    origins_[count_++ % origins_.size()] = std::chrono::steady_clock::now() - run_;
    const auto known = std::span(origins_).first(std::min(count_, origins_.size()));
    return std::ranges::min(known) + std::exchange(run_, run_ + length);
  }

 private:
  std::array<LocalTime, 16> origins_{};
  std::size_t count_ = 0;
  Duration run_{};
};

class JackMidiConnection final : public MidiConnection {
 public:
  JackMidiConnection(std::string name, MidiWay way)
      : name_(std::move(name)), way_(way), client_(client_name) {}
  JackMidiConnection(const JackMidiConnection&) = delete;
  JackMidiConnection& operator=(const JackMidiConnection&) = delete;

  /// The last message is often a stop, which must not be lost.
  ~JackMidiConnection() override {
    for (auto left = 500ms; left > 0ms && way_ == MidiWay::out && unsent_ > 0 && client_.is_alive();
         left -= 1ms)
      std::this_thread::sleep_for(1ms);
  }

  bool is_alive() const { return client_.is_alive(); }

  bool open() {
    const auto receiver = name_.empty() ? std::nullopt : find();
    if (!name_.empty() && !receiver) return false;
    port_ = client_.add_port(port_name(way_), JACK_DEFAULT_MIDI_TYPE,
                             way_ == MidiWay::out ? JackPortIsOutput : JackPortIsInput);
    rate_ = client_.rate();
    if (!port_ || rate_ == 0) return false;
    // One cycle for it to be written in, one on the way to a cable, and the time to hand it over.
    delay_ = 2 * length_of(client_.period()) + 2ms;
    client_.start([this](jack_nframes_t frames) { way_ == MidiWay::out ? write(frames) : read(frames); });
    return !receiver || client_.connect(port_, *receiver);
  }

  Duration delay() const override { return delay_; }

  std::optional<TimedBytes> receive(const std::stop_token& /*stop*/) override {
    // The callback may not wake another thread.
    if (waiting_.read_available() == 0) std::this_thread::sleep_for(1ms);
    Message message;
    if (!waiting_.pop(message)) return std::nullopt;
    return TimedBytes{
        {message.bytes.begin(), message.bytes.begin() + static_cast<std::ptrdiff_t>(message.size)},
        message.time};
  }

  bool send(const TimedBytes& timed) override {
    const proto::Bytes& bytes = timed.bytes;
    Message message{timed.time, bytes.size()};
    if (!client_.is_alive() || bytes.size() > message.bytes.size()) return false;
    std::ranges::copy(bytes, message.bytes.begin());
    if (!waiting_.push(message)) return false;
    ++unsent_;
    return true;
  }

  bool is_there() override { return client_.is_alive() && (name_.empty() || find()); }

 private:
  struct Message {
    LocalTime time;
    std::size_t size = 0;
    std::array<std::uint8_t, 64> bytes{};
  };

  std::optional<std::string> find() const {
    for (const std::string& port :
         client_.ports(JACK_DEFAULT_MIDI_TYPE, way_ == MidiWay::out ? JackPortIsInput : JackPortIsOutput)) {
      if (contains_word(port, name_)) return port;
    }
    return std::nullopt;
  }

  Duration length_of(std::int64_t frames) const { return from_seconds(static_cast<double>(frames) / rate_); }

  Duration latency(jack_latency_callback_mode_t mode) const {
    jack_latency_range_t range{};
    jack_port_get_latency_range(port_, mode, &range);
    return length_of(range.max);
  }

  /// What is not due, or does not fit, waits for a later cycle.
  void write(jack_nframes_t frames) {
    const LocalTime start = cycles_.start_of_next(length_of(frames)) + latency(JackPlaybackLatency);
    void* buffer = jack_port_get_buffer(port_, frames);
    jack_midi_clear_buffer(buffer);
    // A connection takes effect at a later cycle, and the first messages say where the song is.
    has_begun_ = has_begun_ || name_.empty() || jack_port_connected(port_) > 0;
    for (std::int64_t frame = 0; has_begun_ && waiting_.read_available() > 0; waiting_.pop(), --unsent_) {
      const Message& message = waiting_.front();
      frame = std::max<std::int64_t>(frame, std::llround(to_seconds(message.time - start) * rate_));
      if (frame >= frames || jack_midi_event_write(buffer, static_cast<jack_nframes_t>(frame),
                                                   message.bytes.data(), message.size) != 0)
        return;
    }
  }

  void read(jack_nframes_t frames) {
    const LocalTime start = cycles_.start_of_next(length_of(frames)) - latency(JackCaptureLatency);
    void* buffer = jack_port_get_buffer(port_, frames);
    jack_midi_event_t event{};
    for (std::uint32_t index = 0; jack_midi_event_get(&event, buffer, index) == 0; ++index) {
      Message message{start + length_of(event.time), event.size};
      if (event.size > message.bytes.size()) continue;
      std::copy_n(event.buffer, event.size, message.bytes.begin());
      waiting_.push(message);
    }
  }

  std::string name_;
  MidiWay way_;
  double rate_ = 0;
  Duration delay_{};
  jack_port_t* port_ = nullptr;
  boost::lockfree::spsc_queue<Message> waiting_{4096};
  std::atomic<int> unsent_ = 0;
  bool has_begun_ = false;  ///< The callback's, as is the next.
  CycleClock cycles_;
  platform::JackClient client_;
};

}  // namespace

std::vector<std::string> jack_midi_ports(MidiWay way) {
  // It is kept for the same reason as the one below.
  thread_local std::optional<platform::JackClient> client;
  if (!client || !client->is_alive()) client.emplace("tactus-console");
  return client->ports(JACK_DEFAULT_MIDI_TYPE, way == MidiWay::out ? JackPortIsInput : JackPortIsOutput);
}

std::unique_ptr<MidiConnection> connect_by_jack(const std::string& name, MidiWay way) {
  // A port's thread keeps one client while it waits: libjack can deadlock if it closes one as another program
  // joins.
  thread_local std::unique_ptr<JackMidiConnection> waiting;
  if (waiting && waiting->is_alive() && !waiting->is_there()) return nullptr;
  // A client that was opening as another left may be unable to wake a later one, so a new one does the
  // sending.
  waiting.reset();
  waiting = std::make_unique<JackMidiConnection>(name, way);
  return waiting->open() ? std::move(waiting) : nullptr;
}

}  // namespace tactus
