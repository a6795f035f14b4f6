#include "tests/vectors/vectors.hpp"

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "tests/support/catch.hpp"

namespace tactus::test {
namespace {

// NOLINTNEXTLINE(misc-no-recursion)
bool is_close(const Json& a, const Json& b, double tolerance) {
  if (a.is_number() && b.is_number()) return std::abs(a.get<double>() - b.get<double>()) <= tolerance;
  if (!a.is_array() || !b.is_array() || a.size() != b.size()) return a == b;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (!is_close(a[i], b[i], tolerance)) return false;
  }
  return true;
}

/// One case a line. A line whose case is the same as before stays as it was typed.
std::string file_text(const Json& cases, const std::string& before) {
  std::map<std::string, std::string> typed;
  std::istringstream lines(before);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with(',')) line.pop_back();
    if (Json::accept(line)) typed[Json::parse(line).dump()] = line;
  }
  std::string text;
  for (const Json& vector : cases) {
    const std::string line = vector.dump();
    text += (text.empty() ? "[\n" : ",\n") + (typed.contains(line) ? typed[line] : line);
  }
  return text + "\n]\n";
}

}  // namespace

void check_vectors(const std::string& section, const std::function<void(Json&)>& run) {
  const std::string path = TACTUS_VECTORS "/" + section + ".json";
  const bool writing = std::getenv("TACTUS_WRITE_VECTORS") != nullptr;  // NOLINT(concurrency-mt-unsafe)
  INFO(path << "; if a change is meant, run tests/vectors/write");
  std::ostringstream before;
  before << std::ifstream(path, std::ios::binary).rdbuf();
  Json cases = Json::parse(before.str());
  REQUIRE_FALSE(cases.empty());
  for (Json& vector : cases) {
    INFO(vector.at("name"));
    const Json saved = vector;
    REQUIRE_NOTHROW(run(vector));
    if (!writing) CHECK(Json::diff(saved, vector).dump() == "[]");
  }
  if (!writing) return;
  const std::string text = file_text(cases, before.str());
  std::ofstream file(path, std::ios::binary);
  REQUIRE((file << text).flush().good());
}

void expect(Json& object, const std::string& key, const Json& value, double tolerance) {
  const bool same = object.contains(key) &&
                    (tolerance > 0 ? is_close(object[key], value, tolerance) : object[key] == value);
  if (!same) object[key] = value;
}

void expect_if_any(Json& object, const std::string& key, const Json& value) {
  if (value.empty() || value == false) {
    object.erase(key);
  } else {
    expect(object, key, value);
  }
}

}  // namespace tactus::test
