#include "daemon/web/origins.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <cstdint>

#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus::web {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
constexpr std::string_view scheme_end = "://";
constexpr std::size_t longest_name = 253;

bool is_made_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

/// The host of a lower-case `HOST[:PORT]`, or nothing if that is not what it is.
std::optional<std::string_view> name_in(std::string_view authority) {
  if (const std::size_t colon = authority.rfind(':');
      colon != std::string_view::npos && !authority.ends_with(']')) {
    const std::string_view port = authority.substr(colon + 1);
    if (!is_made_of(port, digits) || port.size() > 5 || parse_number(port) > UINT16_MAX) return std::nullopt;
    authority = authority.substr(0, colon);
  }
  const bool valid = authority.starts_with('[') && authority.ends_with(']')
                         ? is_made_of(authority.substr(1, authority.size() - 2), "0123456789abcdef:.")
                         : is_made_of(authority, name_letters);
  return valid && authority.size() <= longest_name ? std::optional{authority} : std::nullopt;
}

/// No name can look like this: a browser reads a last label of digits as part of an address.
bool is_address(std::string_view name) { return name.starts_with('[') || is_made_of(name, "0123456789."); }

std::string without_default_port(std::string origin) {
  if ((origin.starts_with("http://") && origin.ends_with(":80")) ||
      (origin.starts_with("https://") && origin.ends_with(":443"))) {
    origin.erase(origin.rfind(':'));
  }
  return origin;
}

}  // namespace

std::string parse_origin(std::string_view text) {
  std::string origin = lower_case(trimmed(text));
  if (origin == "*" || origin == "null") {
    throw Error(in_quotes(origin) + " would let every site drive the daemon: name an origin, like " +
                "http://localhost:5173");
  }
  const std::size_t split = origin.find(scheme_end);
  if (split != std::string::npos && is_made_of(origin.substr(0, split), name_letters)) {
    // Electron's pages have no host.
    if (origin.starts_with("file://")) return "file://";
    const std::size_t start = split + scheme_end.size();
    origin = origin.substr(0, origin.find_first_of("/?#", start));
    if (name_in(std::string_view(origin).substr(start))) return without_default_port(origin);
  }
  throw Error(in_quotes(text) + " is not an origin, like http://localhost:5173");
}

Origins::Origins(std::vector<std::string> allowed, std::string_view machine) : allowed_(std::move(allowed)) {
  const std::string own = lower_case(machine);
  const std::string brief = own.substr(0, own.find('.'));
  names_ = {"localhost", own, brief, brief + ".local"};
  for (const std::string_view origin : allowed_) {
    if (const auto name = name_in(origin.substr(origin.find(scheme_end) + scheme_end.size())))
      names_.emplace_back(*name);
  }
}

std::optional<std::string> Origins::host_refusal(std::string_view host) const {
  const std::string authority = lower_case(host);
  const auto name = name_in(authority);
  if (!name) return in_quotes(host) + " is not a host";
  if (is_address(*name) || std::ranges::find(names_, *name) != names_.end()) return std::nullopt;
  return "the name " + in_quotes(*name) + " is not known to be this machine's: use its address, or " +
         "--origin http://" + authority + " if the name is yours";
}

std::optional<std::string> Origins::origin_refusal(std::string_view host,
                                                   std::optional<std::string_view> origin) const {
  if (!origin) return std::nullopt;
  const std::string page = lower_case(*origin);
  if (page == without_default_port("http://" + lower_case(host)) ||
      std::ranges::find(allowed_, page) != allowed_.end()) {
    return std::nullopt;
  }
  if (page == "null") return "a page with no origin, such as a file, may not connect: serve it over HTTP";
  return "a page from " + in_quotes(page) + " may not connect: allow it with --origin if it is yours";
}

}  // namespace tactus::web
