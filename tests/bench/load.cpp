// Many clients on loopback, each the library's own session on a socket of its own.
// Arguments: SECONDS CLIENTS...
#include <sys/epoll.h>
#include <sys/resource.h>

#include <queue>

#include "lib/client/session.hpp"
#include "lib/platform/crypto.hpp"
#include "lib/time/segments.hpp"
#include "tests/bench/measure.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

constexpr std::size_t most_clients = 25'000;
constexpr Duration between_joins = 1ms;

class Crowd {
 public:
  explicit Crowd(const std::string& server) : server_(platform::resolve(server, 0).front()) {}
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  ~Crowd() { close(poller_); }

  void join() {
    members_.push_back({platform::UdpSocket::aimed_at(server_), Session({}, platform::random_id())});
    epoll_event interest{EPOLLIN, {.u64 = members_.size() - 1}};
    epoll_ctl(poller_, EPOLL_CTL_ADD, members_.back().socket.handle(), &interest);
    serve(members_.size() - 1);
  }

  void run_until(LocalTime end) {
    while (now() < end) {
      std::array<epoll_event, 64> ready{};
      const int count = epoll_wait(poller_, ready.data(), ready.size(), 1);
      for (int i = 0; i < count; ++i) serve(ready[i].data.u64);
      for (int i = 0; i < 64 && !wakes_.empty() && wakes_.top().first <= now(); ++i) {
        const auto [time, index] = wakes_.top();
        wakes_.pop();
        if (members_[index].wake == time) serve(index);
      }
    }
  }

  /// How long before it took effect each client had each new tempo, in ms.
  std::vector<double> notice;

  std::size_t locked() const {
    return std::ranges::count_if(
        members_, [](const Member& member) { return member.session.sync(now()).lock == Lock::locked; });
  }

 private:
  struct Member {
    platform::UdpSocket socket;
    Session session;
    LocalTime wake;
    Bpm bpm{600};
  };

  void serve(std::size_t index) {
    Member& member = members_[index];
    while (const auto datagram = member.socket.receive()) {
      member.session.receive(datagram->bytes, datagram->time);
      const View& view = member.session.view();
      if (view.history.empty()) continue;
      const Timeline& timeline = view.history.back();
      const TempoSegment& last = tempo_segments(*timeline.tempo).back();
      if (std::exchange(member.bpm, last.bpm) == last.bpm) continue;
      // By the time of its arrival: one thread here does the work of thousands of machines.
      notice.push_back(to_milliseconds(view.clock.backward(timeline.time_after(last.start - timeline.start)) -
                                       datagram->time));
    }
    for (const proto::Bytes& datagram : member.session.advance(now())) member.socket.send(datagram);
    if (member.wake != member.session.next_wake())
      wakes_.emplace(member.wake = member.session.next_wake(), index);
  }

  proto::Endpoint server_;
  int poller_ = epoll_create1(EPOLL_CLOEXEC);
  std::deque<Member> members_;
  using Wake = std::pair<LocalTime, std::size_t>;
  std::priority_queue<Wake, std::vector<Wake>, std::greater<>> wakes_;
};

void measure_with(std::size_t clients, Duration length) {
  constexpr int changes = 5;
  const Scratch folder;
  TickLateness ticks;
  const Daemon daemon({"metronome", "--bpm", "600", "--device", "null", "--to", ticks.target(), "--config",
                       folder.write("many.toml", "network.max_clients = 30000")});
  Client control = locked_client(daemon.server());
  Crowd crowd(daemon.server());
  const auto run_for = [&](Duration time) {
    for (const LocalTime end = now() + time; now() < end; ticks.collect(control))
      crowd.run_until(std::min(end, now() + 200ms));
  };
  for (std::size_t count = 0; count < clients; ++count) {
    crowd.join();
    run_for(between_joins);
  }
  run_for(length * 2 / changes);

  const double cpu = cpu_seconds(daemon);
  const LocalTime start = now();
  for (int change = 1; change <= changes; ++change) {
    control.set_bpm({600.0 + change});
    run_for(length / changes);
  }
  const double share = (cpu_seconds(daemon) - cpu) / to_seconds(now() - start);
  const auto in_time = std::ranges::count_if(crowd.notice, [](double notice) { return notice > 0; });
  const std::vector<double> late = ticks.in_microseconds(start);
  record(std::to_string(clients), {{"locked", crowd.locked()},
                                   {"core_percent", 100 * share},
                                   {"peak_mb", megabytes(daemon, "VmHWM:")},
                                   {"late_changes", static_cast<std::ptrdiff_t>(changes * clients) - in_time},
                                   {"least_notice_ms", quantile(crowd.notice, 0)},
                                   {"tick_median_us", quantile(late, 0.5)},
                                   {"tick_p99_us", quantile(late, 0.99)}});
}

void measure(const Words& words) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  const Duration length = from_seconds(number_at(words, 0));
  for (const std::string& word : Words(words.begin() + 1, words.end())) {
    const std::size_t clients = std::stoul(word);
    if (clients > std::min<std::size_t>(most_clients, files.rlim_max - 64))
      throw Error("there are not sockets enough for " + word);
    measure_with(clients, length);
  }
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
