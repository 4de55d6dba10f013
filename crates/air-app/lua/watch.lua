-- Looks at every unit once a second. Events alone miss belly landings, aircraft that smoke on
-- their stand for ever, and pilots who simply vanish.

local A = Adjutant

local STOPPED_SPEED = 2
local STOPPED_SECONDS = 5
local GROUND_SECONDS = 5

A.byName, A.byId = {}, {}
for _, unit in ipairs(A.units) do
  unit.facts = {}
  A.byName[unit.name] = unit
end

function A.distance(unit, x, y)
  return math.sqrt((unit.x - x) ^ 2 + (unit.y - y) ^ 2)
end

function A.isAloft(unit)
  return unit.isPresent and unit.facts.air == 1 and not unit.facts.dead
end

-- `how` is one word. A unit can die in several ways, and is lost once.
function A.die(unit, how)
  local facts = unit.facts
  if not facts.dead then
    A.learn(unit, "dead", A.now())
    local bombs = A.topic("bombs-" .. unit.enemy).facts.last
    A.learn(unit, "blast", bombs and A.now() - bombs)
  end
  if not (facts.how or ""):find(how, 1, true) then
    A.learn(unit, "how", facts.how and facts.how .. "." .. how or how)
  end
end

function A.leave(unit)
  unit.isPresent = false
  if unit.facts.flew or unit.facts.hit or unit.facts.dead then
    A.learn(unit, "left", unit.facts.left or A.now())
  else
    -- A slot that was only looked at is free again.
    A.learn(unit, "pilot", nil)
    A.learn(unit, "born", nil)
  end
end

function A.sight(observer, target)
  if not observer.flies or observer.side == target.side then
    return
  end
  if target.flies then
    if not observer.facts["met" .. target.kind] then
      A.learn(observer, "met" .. target.kind, string.format("%.0f/%.0f", target.x, target.y))
    end
  elseif target.moves then
    local seen = target.facts.seen or ""
    local tag = observer.kind:sub(1, 1) .. observer.name:match("%d+$") .. "."
    if not seen:find(tag, 1, true) then
      A.learn(target, "seen", seen .. tag)
    end
  end
end

-- The worst damage counts, because a ground crew's repair wipes it from the model.
local function worsen(unit, key, percent)
  if percent > (unit.facts[key] or 0) then
    A.learn(unit, key, percent)
  end
end

local function examine(unit, object)
  local life = A.ask(object, "getLife")
  if type(life) == "number" then
    unit.fullLife = unit.fullLife or tonumber(A.ask(object, "getLife0") or life)
    if life < unit.fullLife then
      worsen(unit, "harm", math.ceil(100 - 100 * life / unit.fullLife))
      -- A parked aircraft can stick at 1 without ever dying.
      if life < 1 or (life == 1 and unit.kind == "fighter") then
        A.die(unit, "life")
      end
    end
  end
  for _, part in ipairs({ "wing", "tail" }) do
    for _, argument in ipairs(unit[part] or {}) do
      local value = A.ask(object, "getDrawArgumentValue", argument)
      worsen(unit, part, type(value) == "number" and math.floor(value * 100 + 0.5) or 0)
    end
  end
end

local function followFlight(unit, object, point)
  local velocity = A.ask(object, "getVelocity") or { x = 0, y = 0, z = 0 }
  local isStill = math.sqrt(velocity.x ^ 2 + velocity.y ^ 2 + velocity.z ^ 2) < STOPPED_SPEED
  local isAloft = A.ask(object, "inAir")
  -- An aircraft on its belly may still claim to be in the air.
  if isAloft and isStill then
    local ok, ground = pcall(land.getHeight, { x = point.x, y = point.z })
    isAloft = not ok or point.y - ground > 5
  end
  unit.velocity, unit.facts.alt = velocity, point.y
  if isAloft then
    unit.stillSince = nil
    A.learn(unit, "flew", unit.facts.flew or A.now())
    A.learn(unit, "air", 1)
    A.learn(unit, "down", nil)
  elseif isAloft == false then
    A.learn(unit, "air", 0)
    unit.stillSince = isStill and (unit.stillSince or A.now()) or nil
    if unit.facts.flew and unit.stillSince and A.now() - unit.stillSince >= STOPPED_SECONDS then
      A.learn(unit, "down", unit.facts.down or unit.stillSince)
    end
  end
end

-- A truck's goal is its destination, and a bomber's its exit, once it has been to the target.
local function approachGoal(unit, object)
  local goal = unit.goal
  local metres = A.distance(unit, goal.x, goal.y)
  unit.facts.togo = metres
  if metres <= goal.radius and timer.getTime() >= goal.after and not unit.facts.dead then
    A.learn(unit, "done", A.now())
    unit.isClosed, unit.isPresent = true, false
    if unit.flies then
      A.ask(object, "destroy")
    end
  end
end

function A.sample(unit, object)
  if unit.facts.dead or not unit.isPresent then
    return
  end
  local point = (unit.flies or unit.goal) and A.ask(object, "getPoint")
  if type(point) == "table" then
    unit.x, unit.y, unit.facts.x, unit.facts.y = point.x, point.z, point.x, point.z
    A.learn(unit, "born", unit.facts.born or A.now())
    if unit.flies then
      followFlight(unit, object, point)
    end
  end
  examine(unit, object)
  if unit.goal then
    approachGoal(unit, object)
  end
end

function A.remember(unit, object)
  local ok, id = pcall(function()
    return object.id_
  end)
  if ok and id then
    A.byId[id] = unit
  end
end

local function poll(unit)
  -- A lookup that fails proves nothing; only one that finds nothing does.
  local ok, object = pcall((unit.static and StaticObject or Unit).getByName, unit.name)
  if not ok or unit.isClosed or unit.isBarred or unit.facts.dead then
    return
  end
  if object and A.ask(object, "isExist") ~= false then
    if not unit.isPresent and not unit.facts.left and A.ask(object, "isActive") ~= false then
      A.spawn(unit, object)
    end
    A.sample(unit, object)
  elseif unit.isPresent and unit.slot then
    A.leave(unit)
  elseif unit.isPresent then
    A.die(unit, "gone")
  elseif not unit.flies and A.now() > 3 * GROUND_SECONDS then
    A.learn(unit, "missing", 1)
  end
end

local function lookAround(observer)
  for _, target in ipairs(A.units) do
    local isThere = target.isPresent and not target.facts.dead and (target.moves or A.isAloft(target))
    if isThere and target.side ~= observer.side and A.distance(observer, target.x, target.y) <= A.sightRange then
      A.sight(observer, target)
    end
  end
end

local function isQuiet()
  local hasFlown = false
  for _, unit in ipairs(A.units) do
    local facts = unit.facts
    local isSettled = facts.dead or facts.done or facts.down or facts.left or facts.missing
    if not isSettled and (unit.goal or (unit.slot and unit.isPresent)) then
      return false
    end
    hasFlown = hasFlown or (unit.slot and facts.flew)
  end
  return hasFlown
end

local function pollAll(withGround)
  for _, unit in ipairs(A.units) do
    if withGround or unit.flies or unit.goal then
      A.try(poll, unit)
    end
  end
end

local ticks = 0
A.every(1, function()
  pollAll(ticks % GROUND_SECONDS == 0 or timer.getTime() >= A.seconds)
  ticks = ticks + 1
  for _, unit in ipairs(A.units) do
    if ticks % 2 == 0 and unit.flies and A.isAloft(unit) then
      lookAround(unit)
    end
  end
  if timer.getTime() >= A.seconds then
    A.finish()
    trigger.action.outText("Time is up. Nothing from now on counts.", 30)
  else
    A.report(isQuiet())
  end
end)

-- The generator cannot see rivers and lakes. DCS calls water 2 and 3.
A.after(1, function()
  for _, unit in ipairs(A.units) do
    if not unit.flies then
      local surface = land.getSurfaceType({ x = unit.x, y = unit.y })
      A.learn(A.topic("ground"), "checked", 1)
      if surface == 2 or surface == 3 then
        A.learn(unit, "wet", 1)
      end
    end
  end
end)
