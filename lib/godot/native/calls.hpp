#pragma once

#include <span>

#include "lib/godot/native/variant.hpp"

namespace tactus::godot {

/// Calls the C library's function of that name, less its `tactus_`.
///
/// The arguments leave out sizes and the places for results. It gives the result, or a dictionary of several
/// by their order from 0, or true if there is none; and null for `TACTUS_NONE`. A failure throws with its
/// cause.
Variant call(const std::string& name, std::span<const void* const> arguments);

}  // namespace tactus::godot
