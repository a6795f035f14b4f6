-- luajit module_test.lua SERVER SAMPLES_FOLDER DETAILS_SERVER CHARTS_FOLDER
local tactus = require("tactus")
local server, samples, details_server, charts = ...

local function same(given, expected) assert(given == expected, ("%s, not %s"):format(given, expected)) end
local function near(given, expected) if math.abs(given - expected) > 1e-6 then same(given, expected) end end
local function fails(cause, ...)
  local ok, message = pcall(...)
  assert(not ok and message:find(cause, 1, true), message)
end
local function find(list, field, value)
  for _, item in ipairs(list) do
    if item[field] == value then return item end
  end
end
local function small_chart()
  return tactus.chart({
    notes = {{time = 1, lane = 0}, {time = 2, ["end"] = 3, lane = 1}},
    cues = {{time = 1.25, id = "größe"}},
    tempos = {{quarter = 8, bpm = 60}},
  })
end

local tests = {}

function tests.an_offline_clock_plays_a_chart()
  local divisions = {{name = "triplet", denominator = 3}}
  local client = tactus.offline({chart = small_chart(), start_delay = 1, loop = true, divisions = divisions})
  collectgarbage()
  same(client.frame.state, "stopped")
  near(client:poll(0).position, -1)
  same(#client:upcoming_notes(2.5), 1)
  same(client:upcoming_cues(2.5)[1].id, "größe")
  local frame = client:poll(2.3)
  same(frame.state, "playing")
  same(frame.beat, 2)
  same(frame.on_beat, true)
  same(client:on_division("triplet"), true)
  near(find(frame.events, "name", "größe").due, 2.25)
  same(frame.chart:notes()[2].kind, "hold")
  same(frame.chart:cues()[1].time, 1.25)
  near(client:position_at(9), 5)
  near(client:beats_at(5), 9)
  client:set_offsets({audio = 0.1})
  near(client:song_time(2.3).position, 1.2)
  client:reset_counters()
  same(client:reply(client:send("cue", {"flash", 3, 0.5, "é"}, "bar")).ok, true)
  same(table.concat(find(client:poll(3.2).events, "name", "flash").arguments, " "), "3 0.5 é")
  same(frame.total_beats, 2)
  same(client:poll(3.21).on_beat, false)
  same(client:reply(99), nil)
end

function tests.a_clock_follows_a_player()
  local client = tactus.offline({chart = small_chart()})
  for ms = 0, 1500, 7 do
    client:follow(0.5 + math.floor(ms / 46) * 0.046, nil, ms / 1000)
    client:poll(ms / 1000)
  end
  assert(math.abs(client.frame.position - 1.998) < 0.002, client.frame.position)
  fails("speed", client.follow, client, 1, -1)
end

function tests.a_clock_loads_counts_in_and_looks_ahead_through_a_loop()
  local client = tactus.offline()
  same(client.frame.length, nil)
  client:poll(0)
  fails("'countin'", client.load, client, small_chart(), {countin = 1})
  same(client:reply(client:load(small_chart():with_length(9), {start = 1, count_in = 1})).ok, true)
  same(client:reply(client:cancel(client:send("stop", {}, "bar"))).ok, true)
  same(client:poll(0.5).length, 9)
  same(client.frame.counts_in_to, 1)
  near(client:due_at(1), 2)
  client:send("loop", {1, 1.5})
  same(client:poll(2.3).loop_end, 1.5)
  near(client:upcoming_notes(1)[2].distance.time, 0.7)
  near(client:upcoming_cues(1)[1].distance.beats, 0.9)
  same(client:distance_to(1).after_jump, true)
  same(client:due_at(2), nil)
end

function tests.a_replay_gives_the_same_score()
  local chart = small_chart()
  local judge = tactus.judge("classic", chart)
  judge:input_at(0, true, 1.05)
  local hit = judge:advance(1.5)[1]
  same(hit.grade, "great")
  near(hit.error, 0.05)
  same(judge:outcome_of(chart:notes()[1]), "hit")
  judge:set_speed(1.5, 2)
  judge:jump(1.6, 1.9)
  local miss = judge:finish()[1]
  same(miss.outcome, "miss")
  same(miss.error, nil)
  local file = assert(io.open("replay.csv", "w"))
  file:write(judge:replay())
  file:close()
  local score = tactus.load_replay("classic", chart, "replay.csv"):score()
  same(score.points, 500)
  same(find(score.grades, "name", "great").count, 1)
  judge:restart(0)
  same(judge:score().points, 0)
  same(tactus.load_chart(samples .. "/native.json"):info().title, "表の歌")
end

local function has_the_details(chart)
  local function shown(item)
    local fields = {}
    for field, value in pairs(item) do fields[#fields + 1] = field .. "=" .. tostring(value) end
    table.sort(fields)
    return table.concat(fields, " ")
  end
  same(shown(chart:info()), "artist= audio= background=stage.jpg banner=art/旗.png difficulty= lanes=2 length=30.5"
    .. " level=12+ notes=3 preview=1.25 style=taiko title=Details")
  local notes = chart:notes()
  same(shown(notes[1]), "big=false end=1 index=0 kind=tap lane=0 time=1")
  same(shown(notes[2]), "big=true colour=kat end=2 index=1 kind=tap lane=1 sample=2 time=2 velocity=99 x=-12 y=384")
  same(shown(notes[3]), "big=false colour=don end=3 index=2 kind=tap lane=0 sample=1 time=3 x=0 y=0")
  same(chart:samples()[notes[2].sample], "북소리.wav")
  same(chart:cues()[1]["end"], 4.5)
  same(chart:cues()[2]["end"], nil)
  same(shown(chart:scrolls()[2]), "factor=-0.5 time=2")
  same(shown(chart:speeds()[1]), "factor=2 ramp=0.75 time=3")
end

function tests.a_file_gives_its_details_and_warnings()
  local chart = tactus.load_chart(charts .. "/details.json")
  has_the_details(chart)
  same(#chart:warnings(), 1)
  assert(chart:warnings()[1]:find("'mood'"))
  local own = tactus.chart({cues = {{time = 1, ["end"] = 2, id = "verse"}}})
  same(own:cues()[1]["end"], 2)
  same(own:info().length, nil)
end

function tests.a_file_lists_its_difficulties()
  local names = tactus.list_difficulties(charts .. "/three.sm")
  same(table.concat(names, " "), "dance-single:Easy dance-single:Hard pump-single:Hard")
  same(tactus.load_chart(charts .. "/three.sm", names[3]):info().lanes, 5)
  fails("無い.sm", tactus.list_difficulties, "無い.sm")
end

function tests.the_daemon_sends_the_details()
  local client, began = tactus.connect({server = details_server}), tactus.now()
  local function wait_for(found)
    while not found(client:poll()) do
      assert(tactus.now() - began < 90, "out of patience")
      client:reply(2 ^ 50, 0.005)
    end
    return found(client.frame)
  end
  has_the_details(wait_for(function(frame) return frame.chart end))
  same(client:upcoming_notes(5)[2].sample, 2)
  same(client:upcoming_cues(5)[1]["end"], 4.5)
  client:send("play")
  same(wait_for(function(frame) return find(frame.events, "name", "verse") end)["end"], 4.5)
end

function tests.taps_give_an_offset()
  local client, calibrator = tactus.offline(), tactus.calibrator()
  client:poll(0)
  calibrator:add(0.04)
  same(calibrator:suggest().refusal, "24 taps are needed, and there are 1")
  while calibrator:taps() < 24 do calibrator:tap(client, client:poll(calibrator:taps() / 2 + 0.04).time) end
  near(calibrator:suggest().change, 0.04)
end

function tests.motion_follows_the_clock()
  local client, pulse = tactus.offline(), tactus.pulse()
  client:poll(0)
  client:poll(0.55)
  near(pulse:scale(client), 1.2)
  pulse.on = "bar"
  near(pulse:scale(client), 1)
  near(pulse:scale_after(0.1), 1.1)
  local approach = tactus.approach({layout = "side_scrolling", width = 100, height = 9})
  local x, y, scale = approach:place(1, approach:progress(client, 0.8))
  near(x, 25)
  near(y, 1.5)
  same(scale, 1)
  local water, duck = tactus.buoyancy({stop_at_surface = true}), {height = -0.5, name = "duck"}
  near(water:move(duck, nil, 0.25), -0.3)
  same(duck.submerged, true)
  near(water:lift(duck, nil, 0.25), 5)
  duck.height, duck.speed = 1, 2
  same(water:lift(duck, nil, 0.25), 0)
  same(duck.speed, 0)
end

function tests.bad_input_names_its_cause()
  fails("no setting 'tempo'", tactus.offline, {tempo = 120})
  fails("bpm cannot be a string", tactus.offline, {bpm = "fast"})
  fails("the BPM must be", tactus.offline, {bpm = -1})
  fails("only falling, side_scrolling, fan", tactus.approach, {layout = "spiral"})
  fails("'größe'", tactus.judge, "größe")
  fails("the note's time", tactus.chart, {notes = {{lane = 1}}})
  fails("a chart has no 'note'", tactus.chart, {note = {}})
  local client, chart = tactus.offline(), small_chart()
  fails("not a table", client.send, client, "cue", {{}})
  client:close()
  client:close()
  chart:close()
  fails("the client is null", client.poll, client)
  fails("after it was closed", tactus.offline, {chart = chart})
end

function tests.the_module_loads_again()
  for name in pairs(package.loaded) do
    if name:find("^tactus") then package.loaded[name] = nil end
  end
  same(require("tactus").offline({bpm = 90}):poll(0).bpm, 90)
end

function tests.the_daemon_obeys_and_is_followed()
  local client, judge, began = tactus.connect({server = server}), tactus.judge(), tactus.now()
  local function play_until(done)
    repeat
      assert(tactus.now() - began < 90, "out of patience")
      client:reply(2 ^ 50, 0.005)
      client:poll()
      judge:update(client)
    until done(client.frame)
  end
  play_until(function(frame) return frame.chart and client:sync().lock == "locked" end)
  assert(client:reply(client:send("speed", {9}), 60).text:find("not '9'"))
  local note = client.frame.chart:notes()[1]
  client:send("seek", {note.time - 1})
  client:send("play")
  play_until(function(frame) return frame.position > note.time end)
  local now = tactus.now()
  judge:input(client, note.lane, true, now + note.time + 0.05 - client:song_time(now).position)
  same(judge:judgements()[1].grade, "great")
end

function tests.a_note_counts_once()
  local judge = tactus.judge("classic", small_chart())
  judge:input_at(0, true, 1.05)
  judge:seek(1.5, 0.5)
  judge:input_at(0, true, 1)
  same(judge:score().points, 500)
  judge:wrap(1.5, 0.5)
  judge:input_at(0, true, 1)
  judge:set_rewind("rejudge")
  judge:seek(1.5, 0.5)
  judge:count_in(0.5, 1.5)
  judge:advance(1.5)
  same(judge:score().points, 1000)
  same(judge:score().max_points, 2000)
  judge:seek(1.5, 0.5)
  same(judge:advance(1.5)[1].outcome, "miss")
  fails("only keep, rejudge", judge.set_rewind, judge, "add")
end

function tests.a_beat_judge_needs_no_chart()
  local client, judge = tactus.offline(), tactus.beat_judge(1, 2)
  same(judge:press(client, 0), nil)
  client:poll(0)
  client:poll(1)
  judge:update(client)
  local press = judge:press(client, 0.7)
  same(press.grade, "great")
  same(press.tick, 3)
  same(press.on_beat, true)
  near(press.error, -0.05)
  same(judge:press(client, 0.75).repeated, true)
  same(judge:score().repeats, 1)
  judge:restart()
  same(judge:score().hits, 0)
  judge:close()
  fails("two whole numbers", tactus.beat_judge, 1.5)
end

for name, test in pairs(tests) do
  print(name)
  test()
end

-- Lua must close cleanly with a network thread still running.
_G.left_open = tactus.connect({server = server})
