#!/usr/bin/env bash
# Builds the addon's zip, and takes it as a game maker would: addons/ goes into a new project.
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/bindings/godot/engine.sh
source "$here/engine.sh"
# shellcheck source=tools/godot/project.sh
source "$root/tools/godot/project.sh"
"$root/tools/godot/build"
find_godot || exit 0
# shellcheck source=tests/bindings/support.sh
source "$here/../support.sh"
keep_godot_in "$scratch"

mkdir zip game
(cd zip && cmake -E tar xf "$(addon_zip)")
ls zip/{project.godot,example/song.ogg} zip/addons/tactus/{LICENSE,licences/{libsodium,uchardet}/copyright} >/dev/null

# Each binary needs only what every system has.
needs=$(readelf -d zip/addons/tactus/bin/tactus_godot.so | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
if grep -vE '^(lib(c|m|gcc_s|stdc\+\+)\.so|ld-linux)' <<<"$needs"; then fail "the extension for Linux needs those"; fi
dll=$(x86_64-w64-mingw32-objdump -p zip/addons/tactus/bin/tactus_godot.dll)
grep -q ' tactus_godot_open$' <<<"$dll"
if grep 'DLL Name' <<<"$dll" | grep -viE ' (bcrypt|kernel32|msvcrt|ws2_32|advapi32)\.dll'; then
  fail "the extension for Windows needs those"
fi

cp -r zip/addons game
echo config_version=5 >game/project.godot
cat >game/first.gd <<'END'
extends SceneTree

func _initialize():
	var clock := TactusClock.new()
	root.add_child(clock)
	while (await clock.beat)[0] < 2:
		pass
	print("three beats")
	quit()
END
"$TACTUS_GODOT" --headless --path game --editor --frame-delay 20 --quit-after 200 >log 2>&1
timeout 60 "$TACTUS_GODOT" --headless --path game --script res://first.gd >>log 2>&1
if grep -q ERROR log || ! grep -x 'three beats' log; then fail "$(cat log)"; fi
