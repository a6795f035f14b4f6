function love.conf(settings) settings.modules.window, settings.modules.graphics = false, false end
