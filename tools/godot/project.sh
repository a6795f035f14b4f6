# shellcheck shell=bash
# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/../packages.sh"

# lay_out_project BUILD_FOLDER FOLDER makes FOLDER the example project, with the addon for Linux in it.
lay_out_project() {
  mkdir -p "$2/addons/tactus/bin"
  cp -r "$root"/lib/godot/{addons,example,project.godot} "$2"
  cp "$1"/tools/godot/song.{ogg,json} "$2/example"
  cp "$1/lib/godot/tactus_godot.so" "$2/addons/tactus/bin"
}

# With no window, Godot 4.6 crashes as it leaves a project in which it has just found an extension.
list_extension() {
  mkdir -p "$1/.godot"
  echo res://addons/tactus/tactus.gdextension >"$1/.godot/extension_list.cfg"
}

addon_zip() { echo "$root/build/tactus-$(version_in "$root/build")-godot.zip"; }
