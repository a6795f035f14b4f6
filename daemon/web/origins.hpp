// Which pages may reach the daemon. A browser on the daemon's machine has its trust, whatever site it shows.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::web {

/// `SCHEME://HOST[:PORT]` as a browser would send it, from what a person would paste. Throws `Error`.
std::string parse_origin(std::string_view text);

class Origins {
 public:
  /// `allowed` are from `parse_origin`. `machine` is this machine's name.
  Origins(std::vector<std::string> allowed, std::string_view machine);

  /// Why a request with this Host header is refused, if it is. Any site can point a name of its own at this
  /// machine, and its pages would then be of the daemon's own origin.
  std::optional<std::string> host_refusal(std::string_view host) const;
  /// Why a WebSocket is refused, if it is. A program that is no browser sends no Origin.
  std::optional<std::string> origin_refusal(std::string_view host,
                                            std::optional<std::string_view> origin) const;

 private:
  std::vector<std::string> allowed_;
  std::vector<std::string> names_;
};

}  // namespace tactus::web
