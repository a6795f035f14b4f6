#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <utility>

#include "daemon/platform/jack.hpp"

namespace tactus::platform {

struct JackClient::State {
  jack_client_t* handle = nullptr;  ///< Under the mutex. Null unless this is among the open clients.
  Process process;                  ///< JACK's thread's, once `started`.
  std::atomic<bool> started = false;
  std::atomic<bool> dead = false;
  std::atomic<bool> xrun = false;
};

namespace {

using State = JackClient::State;

std::mutex mutex;
std::vector<std::shared_ptr<State>> open_clients;
/// Those that libjack may or may not have freed. Until it has, its threads can still look at these.
std::vector<std::shared_ptr<State>> forgotten_clients;

/// They have one server, and the others' threads may not have heard yet.
bool server_has_died() {
  return std::ranges::any_of(open_clients, [](const auto& client) { return client->dead.load(); });
}

void close(State& client) {
  if (client.handle) jack_client_close(std::exchange(client.handle, nullptr));
  client.dead = true;
}

/// libjack ends its threads by cancelling them wherever they are, which in `noexcept` code ends the process.
template <class Work>
int uncancelled(void* state, Work work) {
  int before = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before);
  work(*static_cast<State*>(state));
  pthread_setcancelstate(before, nullptr);
  return 0;
}

int on_cycle(jack_nframes_t frames, void* state) {
  return uncancelled(state, [frames](State& client) {
    if (client.started && !client.dead) client.process(frames);
  });
}

int on_xrun(void* state) {
  return uncancelled(state, [](State& client) { client.xrun = true; });
}

void on_death(void* state) {
  uncancelled(state, [](State& client) { client.dead = true; });
}

}  // namespace

JackOpening::JackOpening() : lock_(mutex) {
  // libjack would print from its own threads, at any time.
  jack_set_error_function([](const char*) {});
  jack_set_info_function([](const char*) {});
  if (!server_has_died()) return;
  for (const auto& client : std::exchange(open_clients, {})) close(*client);
}

JackOpening::~JackOpening() {
  // It died just now. If libjack has not freed the clients since, it will at the next opening.
  if (!server_has_died()) return;
  for (const auto& client : std::exchange(open_clients, {})) {
    client->handle = nullptr;
    client->dead = true;
    forgotten_clients.push_back(client);
  }
}

JackClient::JackClient(const char* name) : state_(std::make_shared<State>()) {
  const JackOpening opening;
  jack_client_t* handle = jack_client_open(name, JackNoStartServer, nullptr);
  state_->handle = handle;
  if (handle) {
    jack_on_shutdown(handle, on_death, state_.get());
    jack_set_xrun_callback(handle, on_xrun, state_.get());
    jack_set_process_callback(handle, on_cycle, state_.get());
  }
  // Its answer also shows that the server did not die before `on_death` was listening.
  if (handle && jack_activate(handle) == 0) {
    open_clients.push_back(state_);
  } else {
    close(*state_);
  }
}

JackClient::~JackClient() {
  const std::scoped_lock lock(mutex);
  close(*state_);
  std::erase(open_clients, state_);
}

template <class Work>
auto JackClient::if_open(Work work) const {
  const std::scoped_lock lock(mutex);
  return state_->handle ? work(state_->handle) : decltype(work(nullptr)){};
}

bool JackClient::is_alive() const { return !state_->dead; }

int JackClient::rate() const { return static_cast<int>(if_open(jack_get_sample_rate)); }

int JackClient::period() const { return static_cast<int>(if_open(jack_get_buffer_size)); }

std::vector<std::string> JackClient::ports(const char* type, unsigned long flags) const {
  return if_open([&](jack_client_t* handle) {
    const std::unique_ptr<const char*, void (*)(void*)> found(jack_get_ports(handle, nullptr, type, flags),
                                                              jack_free);
    std::vector<std::string> names;
    for (const char** name = found.get(); name && *name; ++name) names.emplace_back(*name);
    return names;
  });
}

jack_port_t* JackClient::port_named(const std::string& name) const {
  return if_open([&](jack_client_t* handle) { return jack_port_by_name(handle, name.c_str()); });
}

jack_port_t* JackClient::add_port(const std::string& name, const char* type, JackPortFlags direction) {
  return if_open(
      [&](jack_client_t* handle) { return jack_port_register(handle, name.c_str(), type, direction, 0); });
}

jack_port_t* JackClient::program_feeding(jack_port_t* own) const {
  return if_open([&](jack_client_t* handle) -> jack_port_t* {
    const std::unique_ptr<const char*, void (*)(void*)> names(jack_port_get_connections(own), jack_free);
    for (const char** name = names.get(); name && *name; ++name) {
      jack_port_t* port = jack_port_by_name(handle, *name);
      if (port && (jack_port_flags(port) & JackPortIsPhysical) == 0) return port;
    }
    return nullptr;
  });
}

bool JackClient::connect(jack_port_t* own, const std::string& other) {
  return if_open([&](jack_client_t* handle) {
    const int result = (jack_port_flags(own) & JackPortIsOutput) != 0
                           ? jack_connect(handle, jack_port_name(own), other.c_str())
                           : jack_connect(handle, other.c_str(), jack_port_name(own));
    // A patch bay may have been quicker.
    return result == 0 || result == EEXIST;
  });
}

void JackClient::start(Process process) {
  state_->process = std::move(process);
  state_->xrun = false;
  state_->started = true;
}

bool JackClient::take_xrun() { return state_->xrun.exchange(false); }

}  // namespace tactus::platform
