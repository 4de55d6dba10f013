-- Turns DCS's events into facts. Any object of an event may be nil, lack its methods or be gone.

local A = Adjutant

local MOST_STRANGERS = 20
local SCENERY = 5

local strangers = 0

local function unitOf(object)
  local name = A.ask(object, "getName")
  if name ~= nil then
    return A.byName[name]
  end
  local ok, unit = pcall(function()
    return A.byId[object.id_]
  end)
  return ok and unit or nil
end

-- A unit whose fate is still open. A refused spawn's is not.
local function subjectOf(object)
  local unit = unitOf(object)
  return unit and not unit.isClosed and not unit.isBarred and unit or nil
end

-- Something with a name of its own died, and it is not the campaign's: the referee should know.
local function noteStranger(object)
  local name = A.ask(object, "getName")
  local ok, category = pcall(Object.getCategory, object)
  local isNamed = type(name) == "string" and name ~= "" and not tonumber(name)
  if isNamed and not A.byName[name] and not (ok and category == SCENERY) and strangers < MOST_STRANGERS then
    local topic = A.topic("stranger-" .. A.encode(name))
    strangers = strangers + (topic.facts.dead and 0 or 1)
    A.learn(topic, "dead", topic.facts.dead or A.now())
  end
end

local function credit(victim, object)
  local attacker = unitOf(object)
  if attacker then
    A.learn(victim, "by", attacker.name)
    A.learn(victim, "foul", attacker.isBarred and 1 or nil)
    victim.facts.lasthit = A.now()
    A.sight(attacker, victim)
    A.sight(victim, attacker)
  end
end

local function death(how, role)
  return function(event)
    local object = event[role or "initiator"]
    local unit = subjectOf(object)
    if not unit then
      return noteStranger(object)
    end
    A.try(A.sample, unit, object)
    A.die(unit, how)
    if role then
      credit(unit, event.initiator)
    end
  end
end

local function movement(isAloft)
  return function(event)
    local unit = subjectOf(event.initiator)
    if unit and unit.flies and not unit.facts.dead and not unit.facts.left then
      if not unit.isPresent then
        A.spawn(unit, event.initiator)
      end
      if unit.isBarred then
        return
      end
      A.sample(unit, event.initiator)
      A.learn(unit, "flew", unit.facts.flew or A.now())
      A.learn(unit, "air", isAloft and 1 or 0)
    end
  end
end

local handlers = {
  CRASH = death("crash"),
  EJECTION = death("eject"),
  PILOT_DEAD = death("pilot"),
  DEAD = death("dead"),
  UNIT_LOST = death("lost"),
  KILL = death("kill", "target"),
  TAKEOFF = movement(true),
  LAND = movement(false),
}

function handlers.BIRTH(event)
  local unit = unitOf(event.initiator)
  if unit and unit.slot then
    A.spawn(unit, event.initiator)
    A.sample(unit, event.initiator)
  end
end

function handlers.PLAYER_LEAVE_UNIT(event)
  local unit = subjectOf(event.initiator)
  if unit and unit.slot and unit.isPresent then
    A.try(A.sample, unit, event.initiator)
    A.leave(unit)
  end
end

function handlers.HIT(event)
  local unit = subjectOf(event.target)
  if unit and not unit.facts.dead then
    A.learn(unit, "hit", unit.facts.hit or A.now())
    credit(unit, event.initiator)
  end
end

function handlers.SHOT(event)
  local unit = subjectOf(event.initiator)
  if unit and unit.kind == "bomber" then
    A.learn(unit, "bombed", unit.facts.bombed or A.now())
    A.learn(A.topic("bombs-" .. unit.side), "last", A.now())
  end
end

function handlers.MISSION_END()
  -- Units may be gone already, so only their events and the last poll count.
  A.finish()
end

local byId = {}
for name, handler in pairs(handlers) do
  byId[world.event["S_EVENT_" .. name] or name] = handler
end

world.addEventHandler({
  onEvent = function(_, event)
    A.try(function()
      if byId[event.id] and not A.isOver then
        byId[event.id](event)
        A.flush()
      end
    end)
  end,
})
