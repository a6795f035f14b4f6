#!/usr/bin/env bash
# suite.sh TACTUS BUILD_FOLDER: the addon in the real Godot, as a project and as an exported game.
# TACTUS_SCREENSHOT may name a PNG file for a frame of the example.
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/bindings/godot/engine.sh
source "$here/engine.sh"
# shellcheck source=tools/godot/project.sh
source "$here/../../../tools/godot/project.sh"
find_godot || exit 77
# shellcheck source=tests/bindings/support.sh
source "$here/../support.sh"
keep_godot_in "$scratch"

# Godot ends with 0 after an error in a script, so its output decides. Tactus's own errors are the tests' to check.
godot() {
  local status=0
  timeout 240 "$@" >log 2>&1 </dev/null || status=$?
  if ((status != 0)) || grep -E 'ERROR|leaked' log | grep -qv '^ERROR: Tactus: '; then
    cat log
    fail "this failed: $*"
  fi
}

lay_out_project "$2" project
list_extension project
mkdir project/tests
cp "$here"/*.gd "$here"/../charts/* project/tests
cp "$here/../interface.txt" project/tests/interface.cfg
# A simfile is timed by its MP3's first frame, which an exported game keeps only as a resource.
ffmpeg -loglevel error -f lavfi -i anullsrc -t 2 project/tests/Tune.mp3
printf '#MUSIC:tune.mp3;#BPMS:0=120;#NOTES:dance-single::Easy:1::0000\n1000\n0000\n0000;' >project/tests/tune.sm
printf 'Not for players.\n' >project/tests/private.txt
note_time=$("$1" chart project/tests/tune.sm --json | python3 -c 'import json, sys; print(json.load(sys.stdin)["notes"][0]["time"])')
sed "s|@TEMPLATE@|${TACTUS_GODOT_TEMPLATE:-}|" "$here/export_presets.cfg" >project/export_presets.cfg
# Godot's own warnings are the scripts' linter.
cat "$here/strict.cfg" >>project/project.godot

godot "$TACTUS_GODOT" --headless --path project --import
for script in project/{addons/tactus,example}/*.gd; do
  godot "$TACTUS_GODOT" --headless --path project --check-only --script "res://${script#project/}"
done

start_demo "$1" --paused
demo=$server
start_daemon "$1" follow position --bpm 100
godot "$TACTUS_GODOT" --headless --path project -- addon "$note_time" "$demo" "$server"
grep -x 'all passed' log

game=("$TACTUS_GODOT" --path project)
if [[ ${TACTUS_GODOT_TEMPLATE:-} ]]; then
  mkdir exported
  godot "$TACTUS_GODOT" --headless --path project --export-release Linux "$scratch/exported/game"
  rm -r project
  game=(exported/game)
  godot "${game[@]}" --headless -- files "$note_time"
  grep -x 'all passed' log
fi
godot xvfb-run --auto-servernum --server-args '-screen 0 1024x768x24' "${game[@]}" --audio-driver Dummy --max-fps 30 -- example
grep -x 'all passed' log
