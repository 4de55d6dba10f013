-- Walks one pilot through ten minutes that show what this server really does.

local A = Adjutant

local function say(text)
  trigger.action.outText(text, 40)
end

local function scratchPilots()
  for _, unit in ipairs(A.units) do
    local object = unit.slot and A.isAloft(unit) and not unit.facts.harm and Unit.getByName(unit.name)
    local point = object and A.ask(object, "getPoint")
    if point then
      A.count(A.topic("rehearsal"), "scratched")
      trigger.action.explosion({ x = point.x, y = point.y - 6, z = point.z }, 0.5)
    end
  end
end

A.after(20, function()
  say("Rehearsal: follow the bombers ahead of you. Watch for flak, and for their bombs.")
end)

A.after(60, function()
  A.learn(A.topic("rehearsal"), "demolished", A.now())
  local x, y = A.byName[A.demolish].x, A.byName[A.demolish].y
  trigger.action.explosion({ x = x, y = land.getHeight({ x = x, y = y }), z = y }, 3000)
end)

A.after(330, function()
  say("Rehearsal: fly straight and level. Small charges will now go off under you, to test damage.")
end)

for second = 345, 405, 15 do
  A.after(second, scratchPilots)
end

A.after(450, function()
  say("Rehearsal: now go to the spectators, then try to take any slot again. You should be thrown out.")
end)
