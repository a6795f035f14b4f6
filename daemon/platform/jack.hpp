// The process's clients of the JACK server, on Linux. They outlive its death, and can be closed after it.
//
// Once its server has died, libjack frees every client of the process in the next `jack_client_open`, and
// tells none of their owners. So each client is on one list, and whatever opens another does so under a
// `JackOpening`.
#pragma once

#include <jack/jack.h>

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace tactus::platform {

/// Hold one around any call that may join the server, a library's too. It first closes the clients of a dead
/// one.
class JackOpening {
 public:
  JackOpening();
  JackOpening(const JackOpening&) = delete;
  JackOpening& operator=(const JackOpening&) = delete;
  ~JackOpening();

 private:
  std::scoped_lock<std::mutex> lock_;
};

/// Use it from one thread. While the server is held up, all but `is_alive` and `take_xrun` may wait for it.
/// Once it has died, they fail or give nothing.
class JackClient {
 public:
  /// Runs on JACK's real-time thread, with the number of frames in this cycle.
  using Process = std::function<void(jack_nframes_t)>;
  struct State;

  /// It is not alive if no server takes it. It starts none.
  explicit JackClient(const char* name);
  JackClient(const JackClient&) = delete;
  JackClient& operator=(const JackClient&) = delete;
  ~JackClient();

  bool is_alive() const;
  int rate() const;
  /// The frames of a cycle.
  int period() const;
  /// The whole names of every client's ports of that type and with those flags, in the server's order.
  std::vector<std::string> ports(const char* type, unsigned long flags) const;
  /// These two give null on a failure. A port may be used only by the `Process`, and in `connect`.
  jack_port_t* port_named(const std::string& name) const;
  jack_port_t* add_port(const std::string& name, const char* type, JackPortFlags direction);
  /// A port of another program, and not of a sound card, that is connected to our input; or null.
  jack_port_t* program_feeding(jack_port_t* own) const;
  /// In whichever direction our own port goes.
  bool connect(jack_port_t* own, const std::string& other);

  /// Call it once. What `process` uses must outlive this client.
  void start(Process process);
  /// For the `Process`: whether the server has missed a cycle since the last call.
  bool take_xrun();

 private:
  /// The result of `work` on the handle, or an empty one if that is closed.
  template <class Work>
  auto if_open(Work work) const;

  std::shared_ptr<State> state_;
};

}  // namespace tactus::platform
