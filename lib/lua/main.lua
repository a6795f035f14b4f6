-- Start `tactus demo`, run `love` on this folder, and strike D, F, J or K as each note reaches the line.
local tactus = require("tactus")
local client, judge = tactus.connect({server = os.getenv("TACTUS_SERVER")}), tactus.judge()
local pulse, approach = tactus.pulse(), tactus.approach({lanes = 4, width = 400, height = 520})
local lanes, grade = {d = 0, f = 1, j = 2, k = 3}, ""

function love.keypressed(key) if lanes[key] then judge:input(client, lanes[key], true) end end
function love.keyreleased(key) if lanes[key] then judge:input(client, lanes[key], false) end end

function love.update()
  client:poll()
  for _, judgement in ipairs(judge:update(client)) do grade = judgement.grade end
end

function love.draw()
  love.graphics.circle("fill", 600, 260, 90 * pulse:scale(client))
  love.graphics.print(judge:score().points .. "  " .. grade, 500, 440, 0, 2)
  love.graphics.line(0, 520, 400, 520)
  for _, note in ipairs(client:upcoming_notes(approach.lead)) do
    local x, y = approach:place(note.lane, approach:progress(client, note.time))
    love.graphics.rectangle("fill", x - 45, y - 8, 90, 16)
  end
end
