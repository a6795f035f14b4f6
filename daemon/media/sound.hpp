#pragma once

#include "daemon/media/sample_source.hpp"

namespace tactus {

/// A song's audio. The engine hands it on without looking inside.
struct Sound {
  SourceFactory open;
  SampleSource::Format format;
};

}  // namespace tactus
