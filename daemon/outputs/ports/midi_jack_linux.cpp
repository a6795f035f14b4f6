// MIDI over JACK. Each message waits for the server's next cycle.
#include <jack/midiport.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/lockfree/spsc_queue.hpp>
#include <chrono>
#include <cstdint>
#include <optional>
#include <thread>
#include <utility>

#include "daemon/outputs/ports/midi_connection.hpp"
#include "daemon/platform/jack.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

class JackMidiConnection final : public MidiConnection {
 public:
  explicit JackMidiConnection(std::string name) : name_(std::move(name)), client_(client_name) {}
  JackMidiConnection(const JackMidiConnection&) = delete;
  JackMidiConnection& operator=(const JackMidiConnection&) = delete;

  /// The last message is often a stop, which must not be lost.
  ~JackMidiConnection() override {
    for (auto left = 500ms; left > 0ms && unsent_ > 0 && client_.is_alive(); left -= 1ms)
      std::this_thread::sleep_for(1ms);
  }

  bool is_alive() const { return client_.is_alive(); }

  bool open() {
    const auto receiver = name_.empty() ? std::nullopt : find();
    if (!name_.empty() && !receiver) return false;
    port_ = client_.add_port(port_name, JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput);
    if (!port_) return false;
    client_.start([this](jack_nframes_t frames) { process(frames); });
    return !receiver || client_.connect(port_, *receiver);
  }

  bool send(proto::ByteView bytes) override {
    Message message{.size = bytes.size()};
    if (!client_.is_alive() || bytes.size() > message.bytes.size()) return false;
    std::ranges::copy(bytes, message.bytes.begin());
    if (!waiting_.push(message)) return false;
    ++unsent_;
    return true;
  }

  bool is_there() override { return client_.is_alive() && (name_.empty() || find()); }

 private:
  struct Message {
    std::size_t size = 0;
    std::array<std::uint8_t, 16> bytes{};
  };

  std::optional<std::string> find() const {
    for (const std::string& port : client_.ports(JACK_DEFAULT_MIDI_TYPE, JackPortIsInput)) {
      if (contains_word(port, name_)) return port;
    }
    return std::nullopt;
  }

  /// What does not fit into this cycle waits for the next.
  void process(jack_nframes_t frames) {
    void* buffer = jack_port_get_buffer(port_, frames);
    jack_midi_clear_buffer(buffer);
    // A connection takes effect at a later cycle, and the first messages say where the song is.
    has_begun_ = has_begun_ || name_.empty() || jack_port_connected(port_) > 0;
    if (!has_begun_) return;
    while (waiting_.read_available() > 0 &&
           jack_midi_event_write(buffer, 0, waiting_.front().bytes.data(), waiting_.front().size) == 0) {
      waiting_.pop();
      --unsent_;
    }
  }

  std::string name_;
  jack_port_t* port_ = nullptr;
  boost::lockfree::spsc_queue<Message> waiting_{4096};
  std::atomic<int> unsent_ = 0;
  bool has_begun_ = false;  ///< The callback's.
  platform::JackClient client_;
};

}  // namespace

std::unique_ptr<MidiConnection> connect_by_jack(const std::string& name) {
  // A port's thread keeps one client while it waits: libjack can deadlock if it closes one as another program
  // joins.
  thread_local std::unique_ptr<JackMidiConnection> waiting;
  if (waiting && waiting->is_alive() && !waiting->is_there()) return nullptr;
  // A client that was opening as another left may be unable to wake a later one, so a new one does the
  // sending.
  waiting.reset();
  waiting = std::make_unique<JackMidiConnection>(name);
  return waiting->open() ? std::move(waiting) : nullptr;
}

}  // namespace tactus
