-- A game whose clock follows one of LÖVE's own sources through a seek and a pause. It ends with 0 if that works.
local tactus = require("tactus")
local source = love.audio.newSource(love.sound.newSoundData(60 * 8000, 8000, 16, 1))
local client = tactus.offline()
local began, heard = love.timer.getTime(), {}
source:play()

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function love.update()
  assert(love.timer.getTime() - began < 120, "out of patience")
  client:follow_source(source)
  for _, event in ipairs(client:poll().events) do
    if event.type == "beat" then
      assert(not heard[event.index], "a beat came twice")
      heard[event.index] = true
      if event.index == 2 then source:seek(40) end
      if event.index == 82 then source:pause() end
    end
  end
  if heard[82] and client.frame.state == "paused" then
    assert(heard[0] and heard[1] and heard[81] and not heard[60])
    love.event.quit(0)
  end
end
