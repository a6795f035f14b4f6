#include <fmt/core.h>

#include <array>

#include "daemon/app/doctor/findings.hpp"
#include "lib/text/text.hpp"

namespace tactus::doctor {

std::string report(std::span<const Finding> findings) {
  constexpr std::array verdicts{"ok", "warning", "PROBLEM"};
  std::string text;
  for (const Finding& finding : findings) {
    text += fmt::format("{:<9}{:<15}{}\n", verdicts.at(static_cast<std::size_t>(finding.verdict)),
                        finding.topic, printable(finding.text));
    if (!finding.advice.empty()) text += fmt::format("{:<24}-> {}\n", "", printable(finding.advice));
  }
  return text;
}

}  // namespace tactus::doctor
