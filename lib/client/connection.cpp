// A backend that is a daemon: the shell around a session, with its socket and its thread.
#include <tactus/error.hpp>

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>
#include <utility>

#include "lib/client/backend.hpp"
#include "lib/client/session.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/crypto.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/platform/udp_socket.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

LocalTime now() { return std::chrono::steady_clock::now(); }

/// A cache may fail or be damaged at any time: the session checks each hash, and fetches what is missing.
DocumentCache cache_in(const std::filesystem::path& folder) {
  if (folder.empty()) return {};
  const auto path = [folder](std::uint64_t hash) { return folder / (std::to_string(hash) + ".chart"); };
  return {[path](std::uint64_t hash) {
            try {
              const std::string bytes = read_file(path(hash), proto::max_document_bytes >> 20);
              return proto::Bytes(bytes.begin(), bytes.end());
            } catch (const Error&) {
              return proto::Bytes();
            }
          },
          [path, folder](std::uint64_t hash, proto::ByteView bytes) {
            platform::make_folders(folder);
            write_bytes(path(hash), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
          }};
}

class Connection final : public Backend {
 public:
  explicit Connection(const ConnectOptions& options)
      : server_(options.server),
        addresses_(platform::resolve(server_, proto::default_port)),
        socket_(platform::UdpSocket::aimed_at(addresses_.front())),
        session_(options, platform::random_id(), cache_in(platform::path_from_utf8(options.cache_folder))),
        thread_([this] { run(); }) {}

  ~Connection() override {
    stopping_ = true;
    waker_.wake();
    thread_.join();
  }

  void refresh(View& view, LocalTime /*now*/, std::uint32_t last_cue) override {
    const std::unique_lock lock(shared_mutex_, std::try_to_lock);
    if (!lock) return;
    given_cues_ = {view.boot, last_cue};
    if (taken_version_ == shared_version_) return;
    taken_version_ = shared_version_;
    view = shared_view_;
  }

  Ticket send(const Command& command) override {
    const std::scoped_lock lock(shared_mutex_);
    const Ticket ticket = replies_.next_ticket();
    outbox_.emplace_back(std::pair{ticket, command});
    waker_.wake();
    return ticket;
  }

  Ticket load(std::shared_ptr<const Chart> /*chart*/, const Entrance& /*entrance*/, At /*at*/) override {
    const std::scoped_lock lock(shared_mutex_);
    const Ticket ticket = replies_.next_ticket();
    replies_.add(ticket, {false, "a daemon loads only files: give it the chart's path"});
    return ticket;
  }

  void follow(const PlayerReport& report, LocalTime time, Duration /*heard_after*/) override {
    const std::scoped_lock lock(shared_mutex_);
    // The network thread can be held up for seconds by a name server.
    if (outbox_.size() < Replies::kept) outbox_.emplace_back(std::pair{report, time});
    waker_.wake();
  }

  std::optional<Reply> reply(Ticket ticket, Duration patience) override {
    std::unique_lock lock(shared_mutex_);
    answered_.wait_for(lock, std::min(patience, longest_duration),
                       [&] { return replies_.find(ticket).has_value(); });
    return replies_.find(ticket);
  }

  Sync sync() const override {
    const std::scoped_lock lock(shared_mutex_);
    return shared_sync_;
  }

 private:
  using Outgoing = std::variant<std::pair<Ticket, Command>, std::pair<PlayerReport, LocalTime>>;

  void run() {
    // The last round sends what a game asked for just before it closed the client.
    for (bool last = false; !last;) {
      last = stopping_;
      constexpr int most_at_once = 256;
      for (int count = 0; count < most_at_once; ++count) {
        const auto datagram = socket_.receive();
        if (!datagram) break;
        session_.receive(datagram->bytes, datagram->time);
        heard_ = datagram->time;
      }
      take_commands();
      for (const proto::Bytes& datagram : session_.advance(now())) socket_.send(datagram);
      share();
      if (last) break;
      look_elsewhere();
      waker_.wait(socket_, session_.next_wake());
    }
    socket_.send(session_.goodbye());
  }

  void take_commands() {
    std::unique_lock lock(shared_mutex_);
    const auto commands = std::exchange(outbox_, {});
    const auto [boot, last_cue] = given_cues_;
    lock.unlock();
    session_.forget_cues(boot, last_cue);
    for (const Outgoing& outgoing : commands) {
      if (const auto* report = std::get_if<std::pair<PlayerReport, LocalTime>>(&outgoing)) {
        session_.lead(report->first, report->second);
        continue;
      }
      const auto& [ticket, command] = std::get<std::pair<Ticket, Command>>(outgoing);
      const Ticket own = session_.send(command, now(), ticket);
      // The session keeps only so many replies, and a refusal is one.
      if (auto refusal = session_.reply(own)) {
        const std::scoped_lock answering(shared_mutex_);
        replies_.add(ticket, std::move(*refusal));
        answered_.notify_all();
      } else {
        under_way_.emplace_back(ticket, own);
      }
    }
  }

  void share() {
    const std::scoped_lock lock(shared_mutex_);
    shared_sync_ = session_.sync(now());
    if (shared_version_ != session_.view_version()) shared_view_ = session_.view();
    shared_version_ = session_.view_version();
    const auto answered = std::erase_if(under_way_, [&](const auto& tickets) {
      auto reply = session_.reply(tickets.second);
      if (reply) replies_.add(tickets.first, *reply);
      return reply.has_value();
    });
    const auto led = session_.reply(Replies::of_reports);
    if (led) replies_.add(Replies::of_reports, *led);
    if (answered > 0 || led) answered_.notify_all();
  }

  /// While nothing answers, tries the host's other addresses in turn, and now and then looks it up again.
  void look_elsewhere() {
    const LocalTime time = now();
    if (time - std::max(heard_, moved_) < (heard_ == LocalTime{} ? 500ms : 5s)) return;
    moved_ = time;
    const proto::Endpoint tried = addresses_.front();
    std::ranges::rotate(addresses_, addresses_.begin() + 1);
    try {
      if (time - looked_up_ > 15s) {
        looked_up_ = time;
        auto found = platform::resolve(server_, proto::default_port);
        if (!std::ranges::is_permutation(found, addresses_)) addresses_ = std::move(found);
      }
      if (addresses_.front() != tried) socket_ = platform::UdpSocket::aimed_at(addresses_.front());
    } catch (const Error&) {
      // The name server is down too, or this family of addresses is switched off: keep what there is.
      return;
    }
  }

  // The network thread's.
  std::string server_;
  std::vector<proto::Endpoint> addresses_;
  platform::UdpSocket socket_;
  Session session_;
  std::vector<std::pair<Ticket, Ticket>> under_way_;  ///< The game's ticket and the session's.
  LocalTime heard_;
  LocalTime moved_ = now();
  LocalTime looked_up_ = now();

  // Shared, under the mutex, which is held only for copying.
  mutable std::mutex shared_mutex_;
  std::condition_variable answered_;
  View shared_view_;
  Sync shared_sync_;
  std::uint64_t shared_version_ = 0;
  std::uint64_t taken_version_ = 0;
  std::pair<std::uint64_t, std::uint32_t> given_cues_;  ///< A boot, and a serial of it.
  std::vector<Outgoing> outbox_;
  Replies replies_;

  platform::Waker waker_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<Backend> connect_to_daemon(const ConnectOptions& options) {
  return std::make_unique<Connection>(options);
}

}  // namespace tactus
