-- Put beside the example, this plays it through LÖVE's own event queue and reads its window's pixels.
-- LÖVE ends with 0 once a hit was shown, a note was drawn, and the disc was seen both large and at rest.
function love.conf(settings) settings.modules.audio, settings.modules.sound = false, false end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

local seen = {}

local function is_lit(image, x, y) return image:getPixel(x, y) > 0.5 end

local function look(image)
  local disc = is_lit(image, 600, 260) and (is_lit(image, 600, 260 - 97) and "large" or "at_rest")
  if disc then seen[disc] = true end
  local has_note = false
  for y = 0, 500, 8 do has_note = has_note or is_lit(image, 50, y) or is_lit(image, 350, y) end
  if not (seen.large and seen.at_rest and seen.hit and has_note) then return end
  local picture = os.getenv("TACTUS_SCREENSHOT")
  if picture then
    local file = assert(io.open(picture, "wb"))
    file:write(image:encode("png"):getString())
    file:close()
  end
  love.event.quit(0)
end

function love.load()
  local draw, print_text = love.draw, love.graphics.print
  local began, struck = love.timer.getTime(), 0
  love.graphics.print = function(text, ...) -- luacheck: ignore 122
    seen.hit = text:match("^[1-9]%d*  %l+") and not text:find("miss")
    print_text(text, ...)
  end
  function love.draw()
    local now = love.timer.getTime()
    assert(now - began < 120, "out of patience")
    draw()
    love.graphics.captureScreenshot(look)
    if now - struck < 0.17 then return end
    struck = now
    for key in ("dfjk"):gmatch(".") do
      love.event.push("keypressed", key, key, false)
      love.event.push("keyreleased", key, key)
    end
  end
end
