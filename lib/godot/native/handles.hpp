// A handle of the C library is a `RefCounted` in GDScript, and is destroyed with that.
#pragma once

#include "lib/godot/native/variant.hpp"

namespace tactus::godot {

using Destroyer = void (*)(void* handle);

/// The object then owns the handle.
Variant object_for(void* handle, Destroyer destroy);
/// Null for null. The destroyer tells the handle's type, and an object of another is refused.
void* handle_in(const Variant& object, Destroyer destroy);

}  // namespace tactus::godot
