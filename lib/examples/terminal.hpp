// The keyboard and screen of the example game: what an engine would provide.
#pragma once

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <tactus/time.hpp>

#include <cctype>
#include <cstdio>
#include <string>
#include <vector>

struct Key {
  int lane = 0;
  bool down = false;
  tactus::LocalTime stamp;
};

class Terminal {
 public:
  Terminal() : is_terminal_(tcgetattr(STDIN_FILENO, &saved_) == 0) {
    termios raw = saved_;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    std::puts("Keys: D F J K. Q quits.");
  }
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() {
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &saved_);
    std::puts("");
  }

  bool is_open() const { return open_; }
  static char key_of(int lane) { return lane < std::ssize(lanes) ? lanes[lane] : '?'; }

  /// Waits for a sixtieth of a second, or until a key is struck.
  /// A terminal does not report releases, so a key counts as down until it is struck again.
  std::vector<Key> wait_for_frame() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, 16) <= 0) return {};
    const tactus::LocalTime stamp = std::chrono::steady_clock::now();
    constexpr unsigned char control_c = 3;
    unsigned char typed = 0;
    open_ = read(STDIN_FILENO, &typed, 1) == 1 && typed != control_c && std::toupper(typed) != 'Q';
    const std::size_t lane = lanes.find(static_cast<char>(std::toupper(typed)));
    if (lane == std::string_view::npos) return {};
    return {{static_cast<int>(lane), false, stamp - std::chrono::microseconds{1}},
            {static_cast<int>(lane), true, stamp}};
  }

  void draw(const std::string& line) {
    if (line == shown_) return;
    shown_ = line;
    std::printf("\r%s\x1b[K", line.c_str());
    std::fflush(stdout);
  }

 private:
  static constexpr std::string_view lanes = "DFJK";

  termios saved_{};
  bool is_terminal_;
  bool open_ = true;
  std::string shown_;
};
