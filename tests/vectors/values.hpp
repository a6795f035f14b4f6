// The library's values as the vectors write them.
#pragma once

#include <tactus/client.hpp>

#include "lib/timeline/live_cue.hpp"
#include "proto/bytes.hpp"
#include "tests/vectors/vectors.hpp"

namespace tactus::test {

/// Where the clocks stand at a vector's time 0: past what a double holds to the nanosecond.
inline constexpr Duration origin{(std::int64_t{1} << 59) + 1};

inline std::int64_t count(Position position) { return position.time_since_epoch().count(); }
inline std::int64_t count(LocalTime time) { return (time.time_since_epoch() - origin).count(); }
inline LocalTime local_time(double seconds) { return LocalTime{origin + from_seconds(seconds)}; }
inline DaemonTime daemon_time(double seconds) { return DaemonTime{origin + from_seconds(seconds)}; }

/// The list under that key, or an empty one.
Json list_at(const Json& object, const std::string& key);

proto::Bytes from_hex(const std::string& text);
std::string to_hex(proto::ByteView bytes);
/// For each of these values, a text with a `+` or `-` for each byte: whether `reads` takes the bytes with
/// that one set to the value. With the value `cut`, they end before it.
Json read_when_damaged(const proto::Bytes& bytes, const Json& values,
                       const std::function<bool(proto::ByteView)>& reads);

std::shared_ptr<const Chart> chart_of(const Json& native);
std::vector<Division> divisions_of(const Json& rows);
Offsets offsets_of(const Json& given);
Command command_of(const Json& row);
LiveCue cue_of(const Json& given);
/// `timeline` brings the documents.
Timeline timeline_of(const Json& given, Timeline timeline);
/// The `chart` and `divisions` of a case.
Timeline documents_of(const Json& vector);
/// Adds a step's `timelines`, each in place of any of its epoch.
void learn_timelines(std::vector<Timeline>& history, const Json& step, const Timeline& documents);

Json row_of(std::span<const Argument> arguments);
Json row_of(const Event& event, Duration due);
Json events_of(const Frame& frame);

}  // namespace tactus::test
