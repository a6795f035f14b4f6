// Seeded property tests: RapidCheck inside a Catch2 test case.
#pragma once

#include <rapidcheck.h>

#include <sstream>

#include "tests/support/catch.hpp"

/// Tries `property` on the same generated cases in every run, and fails with the smallest counter-example.
template <class Property>
void check_property(Property&& property, int cases = 200) {
  rc::detail::TestParams parameters;
  parameters.seed = 7440;
  parameters.maxSuccess = cases;
  const auto result =
      rc::detail::checkTestable(std::forward<Property>(property), rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  INFO(report.str());
  REQUIRE(result.template is<rc::detail::SuccessResult>());
}

/// A generated whole number from `low` to `high`, both included.
inline int any_int(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }
