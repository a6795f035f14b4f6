// The cases that the JavaScript library passes too.
#pragma once

#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

namespace tactus::test {

inline nlohmann::json vectors(const std::string& section) {
  nlohmann::json cases = nlohmann::json::parse(std::ifstream(TACTUS_VECTORS "/" + section + ".json"));
  if (cases.empty()) throw std::runtime_error("there are no vectors for " + section);
  return cases;
}

}  // namespace tactus::test
