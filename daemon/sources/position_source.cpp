// The set list's chart, at the position that another player reports.
#include <tactus/error.hpp>

#include "daemon/sources/chasing_source.hpp"
#include "daemon/sources/makers.hpp"

namespace tactus {
namespace {

/// Another player can take the lead once the one that has it has been quiet for so long.
constexpr Duration lead_lasts = std::chrono::seconds{1};

class PositionSource final : public ChasingSource {
 public:
  explicit PositionSource(const SourceStart& start)
      : ChasingSource(start, "position", Chase::longest_coast) {}

  void check(const Order& order, const Horizon& horizon) const override {
    const auto* said = std::get_if<verb::ReportPosition>(&order.value);
    if (!said) return ChasingSource::check(order, horizon);
    if (leader_ && said->client != *leader_ && horizon.now - heard() < lead_lasts)
      throw Error("another player is leading this daemon");
  }

  void obey(const verb::Any& value, const Timing& timing) override {
    const auto* said = std::get_if<verb::ReportPosition>(&value);
    if (!said) return ChasingSource::obey(value, timing);
    leader_ = said->client;
    report(said->report, timing.given(), timing.horizon);
  }

  SourceNeeds needs() const override { return {.charts = true}; }
  SourceStatus status() const override { return {SourceKind::position}; }

 private:
  std::optional<std::uint64_t> leader_;
};

}  // namespace

std::unique_ptr<Source> make_position_source(const SourceStart& start) {
  return std::make_unique<PositionSource>(start);
}

}  // namespace tactus
