#pragma once

#include "daemon/sources/source.hpp"

namespace tactus {

std::unique_ptr<Source> make_song_source(const SourceStart& start);
std::unique_ptr<Source> make_metronome_source(const SourceStart& start);
std::unique_ptr<Source> make_listening_source(const SourceStart& start);
std::unique_ptr<Source> make_link_source(const SourceStart& start);
std::unique_ptr<Source> make_position_source(const SourceStart& start);
std::unique_ptr<Source> make_timecode_source(SourceKind kind, const SourceStart& start);
std::unique_ptr<Source> make_midi_clock_source(const SourceStart& start);

}  // namespace tactus
