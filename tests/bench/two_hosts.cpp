#include "tests/bench/two_hosts.hpp"

#include <fcntl.h>
#include <linux/if_tun.h>
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>
#include <tactus/error.hpp>

#include <future>
#include <map>
#include <random>

#include "lib/time/duration.hpp"
#include "tests/support/process.hpp"

namespace tactus::bench {

using namespace std::chrono_literals;

TwoHosts::TwoHosts(Cable cable, unsigned seed) {
  for (std::size_t host = 0; host < 2; ++host) {
    // A network namespace belongs to a thread.
    std::async(std::launch::async, [&] {
      if (unshare(CLONE_NEWNET) != 0)
        throw Error("cannot make a network namespace: run this through tests/bench/run");
      namespaces_[host] = open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
      taps_[host] = open("/dev/net/tun", O_RDWR | O_CLOEXEC | O_NONBLOCK);
      ifreq request{};
      std::string_view("cable").copy(request.ifr_name, IFNAMSIZ - 1);
      request.ifr_flags = IFF_TAP | IFF_NO_PI;
      if (ioctl(taps_[host], TUNSETIFF, &request) != 0) throw Error("cannot make a tap device");
      const test::Outcome outcome = test::run(
          {"sh", "-c", "ip link set lo up && ip address add $0/24 dev cable && ip link set cable up",
           addresses[host]});
      if (outcome.status != 0) throw Error(outcome.errors);
    }).get();
  }
  thread_ = std::jthread([=, this](const std::stop_token& stop) { relay(stop, cable, seed); });
}

TwoHosts::~TwoHosts() {
  thread_ = {};
  for (const int handle : {taps_[0], taps_[1], namespaces_[0], namespaces_[1]}) close(handle);
}

void TwoHosts::on(std::size_t host, const std::function<void()>& task) const {
  std::async(std::launch::async, [&] {
    if (setns(namespaces_[host], CLONE_NEWNET) != 0) throw Error("cannot enter a network namespace");
    task();
  }).get();
}

void TwoHosts::relay(const std::stop_token& stop, Cable cable, unsigned seed) const {
  prctl(PR_SET_TIMERSLACK, 1UL);
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> chance;
  std::multimap<LocalTime, std::pair<int, std::string>> under_way;
  while (!stop.stop_requested()) {
    const Duration wait =
        under_way.empty() ? 50ms : std::max<Duration>(under_way.begin()->first - test::now(), 0s);
    const timespec limit{wait / 1s, (wait % 1s).count()};
    std::array<pollfd, 2> ends{{{taps_[0], POLLIN, 0}, {taps_[1], POLLIN, 0}}};
    ppoll(ends.data(), ends.size(), &limit, nullptr);
    for (std::size_t end = 0; end < 2; ++end) {
      std::array<char, 2048> frame{};
      for (ssize_t size = 0; (size = read(taps_[end], frame.data(), frame.size())) > 0;) {
        // ARP passes at once, as if the hosts already knew each other.
        const bool arp = frame[12] == 8 && frame[13] == 6;
        if (!arp && chance(random) < cable.loss) continue;
        under_way.emplace(
            test::now() + (arp ? 0s : cable.delay + scaled(cable.jitter, 2 * chance(random) - 1)),
            std::pair{taps_[1 - end], std::string(frame.data(), size)});
      }
    }
    for (; !under_way.empty() && under_way.begin()->first <= test::now();
         under_way.erase(under_way.begin())) {
      const auto& [tap, frame] = under_way.begin()->second;
      [[maybe_unused]] const ssize_t written = write(tap, frame.data(), frame.size());
    }
  }
}

}  // namespace tactus::bench
