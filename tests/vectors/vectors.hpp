// The cases that the JavaScript library passes too. A section's runner takes one case and writes into it what
// the library gives. The test is that this changes nothing.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>

namespace tactus::test {

/// Adding a key to an object invalidates references to its other members.
using Json = nlohmann::ordered_json;

/// Fails for each case of SECTION.json that `run` changes. With TACTUS_WRITE_VECTORS set, it saves them.
void check_vectors(const std::string& section, const std::function<void(Json&)>& run);

/// Sets the key, unless it already has this value with each number within `tolerance`.
void expect(Json& object, const std::string& key, const Json& value, double tolerance = 0);
/// The same, but null, false or an empty list takes the key out.
void expect_if_any(Json& object, const std::string& key, const Json& value);

}  // namespace tactus::test
