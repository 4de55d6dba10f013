-- Each living flak unit stands for a battery: it fires bursts at where the nearest enemy aircraft
-- will be, and misses by more the farther that is.

local A = Adjutant
local rules = A.flak

-- A shell's mean speed in m/s, and how near a friend or a noticed burst must be, in metres.
local SHELL_SPEED = 600
local FRIEND_RANGE = 500
local NEAR_MISS = 250

-- DCS's own generator cannot be seeded.
local state = rules.seed
local function random()
  state = state * 16807 % 2147483647
  return state / 2147483647
end

-- Roughly normal, with a standard deviation of 1.
local function scatter()
  return (random() + random() + random()) * 2 - 3
end

local function range(unit, point)
  return math.sqrt(A.distance(unit, point.x, point.z) ^ 2 + (unit.facts.alt - point.y) ^ 2)
end

local function nearest(aircraft, side, point, least, most)
  local found
  for _, unit in ipairs(aircraft) do
    local metres = range(unit, point)
    if unit.side == side and metres >= least and metres <= most then
      found, most = unit, metres
    end
  end
  return found, most
end

local function burst(point, target)
  trigger.action.explosion(point, rules.power)
  local topic = A.topic("flak")
  A.learn(topic, "first", topic.facts.first or A.now())
  topic.facts.bursts = (topic.facts.bursts or 0) + 1
  if A.isAloft(target) and range(target, point) <= NEAR_MISS then
    target.facts.flak = A.now()
  end
end

local burstsAt = {}

-- Says whether the gun fired.
local function fire(gun, aircraft)
  gun.point = gun.point or { x = gun.x, y = land.getHeight({ x = gun.x, y = gun.y }), z = gun.y }
  local target, metres = nearest(aircraft, gun.enemy, gun.point, rules.nearest, rules.farthest)
  local place = target and { x = target.x, y = target.facts.alt, z = target.y }
  if not target or nearest(aircraft, gun.side, place, 0, FRIEND_RANGE) then
    return false
  end
  local seconds = math.ceil(metres / SHELL_SPEED)
  local arrival = A.now() + seconds
  if (burstsAt[arrival] or 0) >= rules.mostBursts then
    return false
  end
  burstsAt[arrival] = (burstsAt[arrival] or 0) + 1
  local spread, velocity = rules.error * (metres / rules.farthest) ^ 2, target.velocity
  local point = {
    x = target.x + velocity.x * seconds + scatter() * spread,
    y = target.facts.alt + velocity.y * seconds + scatter() * spread,
    z = target.y + velocity.z * seconds + scatter() * spread,
  }
  A.after(seconds, function()
    burst(point, target)
  end)
  return true
end

A.every(1, function()
  burstsAt[A.now()] = nil
  local aircraft, guns = {}, {}
  for _, unit in ipairs(A.units) do
    if unit.velocity and A.isAloft(unit) then
      aircraft[#aircraft + 1] = unit
    elseif unit.kind == "flak" and unit.isPresent and not unit.facts.dead then
      -- In a random order, so that the cap on bursts does not always silence the same guns.
      table.insert(guns, math.floor(random() * (#guns + 1)) + 1, unit)
    end
  end
  for _, gun in ipairs(guns) do
    gun.loaded = (gun.loaded or random()) + rules.roundsPerMinute / 60
    if gun.loaded >= 1 then
      gun.loaded = fire(gun, aircraft) and gun.loaded - 1 or 1 - rules.roundsPerMinute / 60
    end
  end
end)
