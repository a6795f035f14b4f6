#!/usr/bin/env bash
# suite.sh TACTUS LIBRARY_FOLDER: the module in LuaJIT and the example in LÖVE, against the daemon.
# TACTUS_SCREENSHOT may name a PNG file for the example's last frame.
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tests/bindings/support.sh
source "$here/../support.sh"
cp -r "$here/../../../lib/lua" game
cp "$here/conf.lua" "$2/libtactus.so" game
start_daemon "$1" play "$here/../charts/details.json" --paused
details_server=$server
start_demo "$1" --paused --loop

export LUA_PATH='game/?.lua;game/?/init.lua'
TACTUS_LIBRARY=$2/libtactus.so luajit "$here/module_test.lua" "$server" "$here/../../import/samples" \
  "$details_server" "$here/../charts"
missing=$(TACTUS_LIBRARY=/missing.so luajit -e 'require("tactus")' 2>&1) && exit 1
grep -q 'cannot load libtactus.so.*/missing.so' <<<"$missing"
unset LUA_PATH TACTUS_LIBRARY

cp -r "$here/follower" .
cp -r game/tactus game/libtactus.so follower
# OpenAL's null device mixes in real time.
ALSOFT_DRIVERS=null XDG_DATA_HOME=$scratch SDL_VIDEODRIVER=dummy love follower

"$1" ctl --server "$server" seek 24
TACTUS_SERVER=$server XDG_DATA_HOME=$scratch XDG_CACHE_HOME=$scratch SDL_VIDEODRIVER=x11 \
  xvfb-run --auto-servernum --server-args '-screen 0 1024x768x24' love game
