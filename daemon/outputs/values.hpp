#pragma once

#include "daemon/outputs/driver.hpp"

namespace tactus {

/// What a mapping's message can carry at the event. A ramp's moment is an event of no name.
Values values_at(const DueEvent& due, const Mapping& mapping, const Outlet& outlet);

/// How many beats into its phrase the beat is. Phrases begin on bar lines.
std::int64_t beat_in_phrase(const Timeline& timeline, std::int64_t beat, int phrase_beats,
                            const Outlet& outlet);

/// Nothing where the music has no such measure.
std::optional<double> energy_at(const Timeline& timeline, Position position, const Outlet& outlet);

/// The documented `/tactus/...` message for an event.
proto::OscMessage standard_message(const Event& event);

}  // namespace tactus
