-- A stand-in for a dedicated server, written from descriptions of DCS's scripting API. It runs a
-- mission's triggers, moves its bombers and trucks along their routes, and writes the server's
-- files. Tests fly the pilots. It is no evidence of what DCS itself does.

local dcs = { explosions = {}, messages = {}, lakes = {}, worstSecond = 0, lines = 0 }
local now, timers, handlers, nextId = 0, {}, {}, 16777216
local units, order, log, debrief, frames, players = {}, {}, {}, {}, {}, {}
local linesAt = {}

local EVENTS = {
  SHOT = 1, HIT = 2, TAKEOFF = 3, LAND = 4, CRASH = 5, EJECTION = 6, DEAD = 8, PILOT_DEAD = 9,
  MISSION_END = 12, BIRTH = 15, PLAYER_LEAVE_UNIT = 21, KILL = 28, UNIT_LOST = 30,
}
local LOGGED = { HIT = "hit", CRASH = "crash", EJECTION = "eject", PILOT_DEAD = "pilot dead", KILL = "kill", MISSION_END = "mission end" }

function dcs.write(source, text)
  local second = HOUR * 3600 + math.floor(now)
  local clock = string.format("%02d:%02d:%02d.000", second / 3600 % 24, second / 60 % 60, second % 60)
  log[#log + 1] = string.format("2026-03-07 %s INFO    %s (Main): %s\n", clock, source, text)
end

function dcs.event(name, initiator, target)
  local event = { id = EVENTS[name], time = now, initiator = initiator and units[initiator].object, target = target and units[target].object }
  if LOGGED[name] then
    local fields = { type = LOGGED[name], t = now }
    for role, unit in pairs({ initiator = units[initiator], target = units[target] }) do
      fields[role .. "MissionID"], fields[role .. "_object_id"] = tostring(unit.unitId), unit.object.id_
      fields[role .. "_unit_type"], fields[role .. "_coalition"] = unit.type, unit.side
      fields[role .. "_ws_type1"] = ({ plane = 1, vehicle = 2, static = 5 })[unit.category]
    end
    local line, entry = "event:", "{ "
    for key, value in pairs(fields) do
      line = line .. key .. "=" .. value .. ","
      entry = entry .. key .. " = " .. (type(value) == "string" and string.format("%q", value) or value) .. ", "
    end
    dcs.write("Scripting", line)
    debrief[#debrief + 1] = entry .. "},\n"
  end
  dcs.send(event)
end

function dcs.send(event)
  for _, handler in ipairs(handlers) do
    handler:onEvent(event)
  end
end

local function appear(unit)
  nextId = nextId + 1
  local object = { id_ = nextId }
  local function method(name, answer)
    object[name] = function(_, ...)
      assert(unit.object == object and unit.exists, "Unit doesn't exist")
      return answer(...)
    end
  end
  function object.getName() return unit.name end
  function object.isExist() return unit.object == object and unit.exists end
  method("getLife", function() return unit.life end)
  method("getPoint", function() return { x = unit.x, y = unit.alt or 0, z = unit.y } end)
  method("destroy", function() unit.exists = unit.pilot and dcs.cannotDestroy or false end)
  if unit.category ~= "static" then
    method("getLife0", function() return unit.fullLife end)
    method("isActive", function() return not unit.isLate end)
    method("inAir", function() return unit.isAloft end)
    method("getVelocity", function() return unit.velocity end)
    method("getPlayerName", function() return unit.pilot end)
    method("getDrawArgumentValue", function(argument) return unit.arguments[argument] or 0 end)
  end
  unit.fullLife = ({ plane = 18, vehicle = 2, static = 10 })[unit.category]
  unit.object, unit.exists, unit.life, unit.arguments = object, true, unit.fullLife, {}
  unit.velocity, unit.isAloft = { x = 0, y = 0, z = 0 }, unit.category == "plane" and not unit.parking
end

for name, side in pairs({ red = 1, blue = 2 }) do
  for _, country in ipairs(mission.coalition[name].country) do
    for _, category in ipairs({ "plane", "vehicle", "static" }) do
      for _, group in ipairs(country[category] and country[category].group or {}) do
        for _, unit in ipairs(group.units) do
          unit.side, unit.category, unit.group, unit.isLate, unit.leg = side, category, group, group.lateActivation, 2
          unit.stand = { unit.x, unit.y, unit.alt }
          units[unit.name], order[#order + 1] = unit, unit
          if unit.skill ~= "Client" then
            appear(unit)
          end
        end
      end
    end
  end
end
dcs.units = units

-- The names of a side's units of one kind. "slot" and "spare" are the two kinds of fighter.
function dcs.names(side, kind)
  local names = {}
  for _, unit in ipairs(order) do
    local ownSide, ownKind = unit.name:match("^(%a+)-(%a+)-%d+$")
    ownKind = ownKind == "fighter" and (unit.skill == "Client" and "slot" or "spare") or ownKind
    names[#names + 1] = ownSide == side and ownKind == kind and unit.name or nil
  end
  return names
end

local function travel(unit)
  local points = unit.group.route.points
  local point = points[unit.leg]
  if not point or unit.isLate or unit.isStuck then
    return
  end
  local north, east = point.x - unit.x, point.y - unit.y
  local metres = math.sqrt(north ^ 2 + east ^ 2)
  -- A road winds.
  local speed = unit.category == "vehicle" and point.speed / 1.25 or point.speed
  if metres > speed then
    unit.velocity = { x = north / metres * speed, y = 0, z = east / metres * speed }
    unit.x, unit.y = unit.x + unit.velocity.x, unit.y + unit.velocity.z
    return
  end
  unit.x, unit.y, unit.alt, unit.leg = point.x, point.y, point.alt, unit.leg + 1
  for _, task in ipairs(points[unit.leg - 2].task.params.tasks) do
    if task.id == "CarpetBombing" and next(unit.payload.pylons) and not dcs.bombsHang then
      dcs.released = dcs.released or now
      dcs.event("SHOT", unit.name)
    end
  end
end

local function record()
  frames[#frames + 1] = "#" .. now .. "\n"
  for _, unit in ipairs(order) do
    local id = unit.object and string.format("%x", unit.object.id_)
    if unit.exists and not unit.isLate and (unit.recorded ~= id or unit.category == "plane") then
      local tags = ({ plane = "Air+FixedWing", vehicle = "Ground+Vehicle", static = "Ground+Static+Building" })[unit.category]
      local names = unit.recorded == id and "" or string.format(",Type=%s,Pilot=%s,Group=%s", tags, unit.pilot or unit.name, unit.group.name)
      frames[#frames + 1], unit.recorded = string.format("%s,T=0|0|%.0f|%.0f|%.0f%s\n", id, unit.alt or 0, unit.y, unit.x, names), id
    elseif not unit.exists and unit.recorded then
      frames[#frames + 1], unit.recorded = "-" .. unit.recorded .. "\n", nil
    end
  end
end

function dcs.run(seconds)
  for _ = 1, seconds do
    if dcs.hasEnded then
      return
    end
    now = now + 1
    for _, unit in ipairs(order) do
      if unit.exists and unit.skill ~= "Client" and unit.category ~= "static" then
        travel(unit)
      elseif unit.exists and unit.isAloft then
        unit.x = unit.x + unit.velocity.x
      end
    end
    for _, trigger in pairs(mission.trig.func) do
      assert(loadstring(trigger))()
    end
    local due = timers
    timers = {}
    for _, timer in ipairs(due) do
      if timer.at <= now then
        timer.at = timer.action(timer.argument, now)
      end
      timers[#timers + 1] = timer.at and timer or nil
    end
    if now % 5 == 0 then
      record()
    end
  end
end

function dcs.time()
  return now
end

-- What pilots do.

function dcs.join(name, pilot)
  local unit = units[name]
  unit.x, unit.y, unit.alt = unpack(unit.stand)
  unit.pilot, players[#players + 1] = pilot, unit
  appear(unit)
  dcs.write("ASYNCNET", "added client[" .. #players .. "] name=" .. pilot .. " addr=192.0.2.77:10308")
  dcs.event("BIRTH", name)
  dcs.run(3)
end

function dcs.moveTo(name, x, y, altitude)
  local unit = units[name]
  unit.x, unit.y, unit.alt, unit.isAloft = x, y, altitude or 0, altitude ~= nil
  -- Pilots circle: they count as fast, and drift just enough for a recording to see.
  unit.velocity = altitude and { x = dcs.drift or 0, y = 0, z = 100 } or { x = 0, y = 0, z = 0 }
  dcs.run(7)
end

function dcs.takeOff(name, pilot)
  local unit = units[name]
  dcs.join(name, pilot)
  unit.isAloft = true
  dcs.event("TAKEOFF", name)
  dcs.moveTo(name, unit.x, unit.y, 1000)
end

function dcs.land(name)
  local unit = units[name]
  unit.x, unit.y, unit.isAloft = unit.stand[1], unit.stand[2], false
  dcs.event("LAND", name)
  dcs.moveTo(name, unit.x, unit.y)
end

function dcs.leave(name)
  dcs.event("PLAYER_LEAVE_UNIT", name)
  units[name].exists = false
  dcs.run(3)
end

function dcs.hit(name, by)
  units[name].life = units[name].life - 1
  dcs.event("HIT", by, name)
  dcs.run(2)
end

function dcs.kill(name, by)
  units[name].life = 0
  if by then
    dcs.event("KILL", by, name)
  end
  dcs.event(units[name].category == "plane" and "CRASH" or "DEAD", name)
  units[name].exists = false
end

function dcs.stop()
  dcs.event("MISSION_END")
  dcs.hasEnded = true
end

-- The server's files.

function dcs.log()
  return "=== Log opened UTC 2026-03-07 " .. HOUR .. ":00:00\n" .. table.concat(log)
end

function dcs.debrief()
  return string.format("mission_file_path = %q\nevents = {\n%s}\n", "C:\\Users\\host\\" .. FILE_NAME, table.concat(debrief))
end

function dcs.recording()
  return "FileType=text/acmi/tacview\nFileVersion=2.1\n0,Title=" .. FILE_NAME:gsub("%.miz$", "") .. "\n" .. table.concat(frames)
end

-- What a mission's script can reach: no io, os, lfs, require or package.

local function finder(isStatic)
  return function(name)
    local unit = units[name]
    return unit and unit.exists and (unit.category == "static") == isStatic and unit.object or nil
  end
end

local function say(...)
  dcs.messages[#dcs.messages + 1] = table.concat({ ... }, " ")
end

local sandbox = {
  Unit = { getByName = finder(false) },
  StaticObject = { getByName = finder(true) },
  Object = { getCategory = function(object) return object.category or 1 end },
  world = { event = {}, addEventHandler = function(handler) handlers[#handlers + 1] = handler end },
  timer = {
    getTime = dcs.time,
    scheduleFunction = function(action, argument, at) timers[#timers + 1] = { action = action, argument = argument, at = at } end,
  },
  env = {
    setErrorMessageBoxEnabled = function(isOn) dcs.errorBox = isOn end,
    info = function(text)
      assert(#text < 1000 and not text:find("[^ -~]"), text)
      linesAt[now], dcs.lines = (linesAt[now] or 0) + 1, dcs.lines + 1
      dcs.worstSecond = math.max(dcs.worstSecond, linesAt[now])
      dcs.write("SCRIPTING", text)
    end,
  },
  land = {
    getHeight = function(point) return point.z == nil and 0 end,
    getSurfaceType = function(point)
      for _, name in ipairs(dcs.lakes) do
        if units[name].x == point.x and units[name].y == point.y then
          return 3
        end
      end
      return 1
    end,
  },
  trigger = {
    action = {
      outText = say,
      outTextForCoalition = say,
      explosion = function(point, power)
        dcs.explosions[#dcs.explosions + 1] = { second = now, x = point.x, y = point.z, alt = point.y, power = power }
        if dcs.onExplosion then
          dcs.onExplosion(point, power)
        end
      end,
    },
  },
  net = {
    get_player_list = function()
      local ids = {}
      for id in ipairs(players) do
        ids[id] = id
      end
      return ids
    end,
    get_player_info = function(id) return players[id].pilot end,
    force_player_slot = function(id)
      assert(not dcs.cannotForce, "net is sandboxed")
      players[id].exists = false
    end,
  },
}
for name, id in pairs(EVENTS) do
  sandbox.world.event["S_EVENT_" .. name] = id
end
for name in ("error ipairs math next pairs pcall select string table tonumber tostring type unpack"):gmatch("%a+") do
  sandbox[name] = _G[name]
end

-- What triggers can reach.

function c_time_after(seconds) return now > seconds end
function getValueResourceByKey(key) return assert(mapResource[key]) end
function getValueDictByKey(key) return assert(dictionary[key]) end
function a_end_mission() dcs.stop() end
function a_do_script_file(name) setfenv(assert(loadstring(FILES["l10n/DEFAULT/" .. name], name)), sandbox)() end

function a_activate_group(id)
  for _, unit in ipairs(order) do
    unit.isLate = unit.group.groupId ~= id and unit.isLate
  end
end

dcs.write("Dispatcher", "loadMission C:\\Users\\host\\Saved Games\\DCS\\Missions\\" .. FILE_NAME)
for _, kind in ipairs({ "conditions", "actions" }) do
  for number, source in pairs(mission.trig[kind]) do
    mission.trig[kind][number] = assert(loadstring(source))
  end
end
for _, trigger in pairs(mission.trig.funcStartup) do
  assert(loadstring(trigger))()
end

dcs.sandbox = sandbox
return dcs
