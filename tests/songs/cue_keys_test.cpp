#include "daemon/songs/cue_keys.hpp"

#include "tests/support/catch.hpp"

using namespace tactus;

namespace {

using Keys = std::vector<std::uint32_t>;

Cue cue(double seconds, const std::string& id, std::vector<Argument> arguments = {}) {
  return {at_seconds(seconds), id, std::move(arguments)};
}

Keys keys(const std::vector<Cue>& before, const std::vector<Cue>& after) {
  Chart saved{.cues = after};
  carry_cue_keys({.cues = before}, saved, static_cast<std::uint32_t>(before.size()));
  return saved.cue_keys;
}

}  // namespace

TEST_CASE("a cue is known again after a save") {
  const std::vector<Cue> flashes{cue(1, "a"), cue(2, "a"), cue(3, "a"), cue(4, "a")};
  CHECK(keys(flashes, {cue(2, "a"), cue(3, "a"), cue(4, "a"), cue(9, "a")}) == Keys{1, 2, 3, 0});
  CHECK(keys(flashes, {cue(1.1, "a"), cue(3.1, "a"), cue(4.1, "a")}) == Keys{0, 2, 3});
  CHECK(keys(flashes, {cue(0.1, "a"), cue(1.1, "a"), cue(2.1, "a"), cue(3.1, "a"), cue(4.1, "a")}) ==
        Keys{4, 0, 1, 2, 3});
  CHECK(keys({cue(1, "a", {1}), cue(2, "a", {2})}, {cue(3, "a", {2}), cue(4, "a", {1})}) == Keys{1, 0});
  CHECK(keys({cue(1, "a", {1}), cue(2, "b")}, {cue(2, "c"), cue(5, "a", {7})}) == Keys{2, 0});
  CHECK(keys({}, flashes) == Keys{0, 1, 2, 3});
}

TEST_CASE("keys last from save to save, and a deleted cue's is not used again") {
  const Chart second{.cues = {cue(1, "b"), cue(2, "c")}, .cue_keys = {7, 3}};
  Chart third{.cues = {cue(1, "new"), cue(2, "c")}};
  CHECK(carry_cue_keys(second, third, 8) == 9);
  CHECK(third.cue_keys == Keys{8, 3});
  CHECK_THROWS_WITH(carry_cue_keys(second, third, Chart::max_cue_keys), mentions("load it again"));
}
