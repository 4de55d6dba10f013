-- One life for each pilot, and one for each airframe. A pilot may change slot until take-off.

local A = Adjutant

local function isUsed(unit)
  return unit.facts.flew or unit.facts.hit or unit.facts.dead
end

local function hasHadLife(pilot)
  for _, unit in ipairs(A.units) do
    if unit.pilot == pilot and isUsed(unit) then
      return true
    end
  end
  return A.spentPilots[pilot]
end

local function sendToSpectators(pilot)
  for _, id in pairs(net.get_player_list()) do
    if net.get_player_info(id, "name") == pilot then
      net.force_player_slot(id, 0, "")
    end
  end
end

-- Which way of removing a pilot works on a server is not known, so both are tried, and which one
-- did is recorded. Whatever happens, the spawn costs no aircraft.
local function refuse(unit, object, pilot)
  local lives = A.topic("lives")
  local function isStillThere()
    return unit.isBarred and A.ask(Unit.getByName(unit.name), "isExist")
  end
  unit.isBarred, unit.isClosed = true, isUsed(unit)
  A.count(unit, "refused")
  A.learn(unit, "intruder", pilot and A.encode(pilot))
  local warning = "One life only: " .. (pilot or "a pilot") .. " may not fly this aircraft."
  pcall(trigger.action.outTextForCoalition, unit.side, warning, 15)
  A.after(1, function()
    pcall(sendToSpectators, pilot)
    A.after(2, function()
      if not isStillThere() then
        return A.learn(lives, "removed", "spectators")
      end
      A.ask(object, "destroy")
      A.after(2, function()
        A.learn(lives, "removed", isStillThere() and "no" or "destroy")
      end)
    end)
  end)
end

function A.spawn(unit, object)
  -- The poll and the birth event can both see one spawn.
  if unit.isPresent and (not unit.slot or (A.now() - unit.since <= 2 and not unit.facts.dead)) then
    return
  end
  A.remember(unit, object)
  local pilot = unit.slot and A.ask(object, "getPlayerName")
  pilot = type(pilot) == "string" and pilot or nil
  if unit.isPresent then
    A.leave(unit)
  end
  if unit.slot and (isUsed(unit) or (pilot and hasHadLife(pilot))) then
    return refuse(unit, object, pilot)
  end
  unit.isPresent, unit.isBarred, unit.since, unit.pilot = true, false, A.now(), pilot
  if pilot then
    A.learn(unit, "pilot", A.encode(pilot))
  end
end
