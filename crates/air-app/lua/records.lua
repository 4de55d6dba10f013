-- Writes what is known of each unit into dcs.log, the one way out of a stock server's sandbox.
--
-- A record is: ADJUTANT 1 <stamp> <number> <second> <kind> <name>:<key>=<value>,... <checksum>
-- An entry always holds all of its unit's facts, so the newest one is all that a reader needs.

local A = Adjutant

-- DCS may cut long lines, and drops some when it is flooded.
local LONGEST_ENTRIES = 850
local LINES_A_SECOND = 10
local STATE_SECONDS = 60

local number = 0
local subjects, byName = {}, {}
local budget = { second = -1, lines = 0 }
local lastState = { second = 0, kind = "state" }

function A.now()
  return math.floor(timer.getTime())
end

-- Anything but plain letters and digits is encoded, so no name can break or forge a record.
function A.encode(text)
  return (tostring(text):sub(1, 96):gsub("[^A-Za-z0-9.%-]", function(byte)
    return string.format("%%%02X", byte:byte())
  end))
end

local function write(kind, entries)
  number = number + 1
  local line = string.format("ADJUTANT 1 %s %d %d %s", A.stamp, number, A.now(), kind)
  line = table.concat({ line, unpack(entries) }, " ")
  local sum = 0
  for index = 1, #line do
    sum = (sum * 31 + line:byte(index)) % 65521
  end
  env.info(string.format("%s %05d", line, sum))
end

local function entry(subject)
  local pairsOfFacts = {}
  for key, value in pairs(subject.facts) do
    local text = type(value) == "number" and string.format("%.0f", value) or value
    pairsOfFacts[#pairsOfFacts + 1] = key .. "=" .. text
  end
  table.sort(pairsOfFacts)
  return subject.name .. ":" .. table.concat(pairsOfFacts, ",")
end

-- Writes the subjects that have news, or all of them under a last line of `stateKind`.
local function flush(stateKind)
  if budget.second ~= A.now() then
    budget = { second = A.now(), lines = 0 }
  end
  local entries, length = {}, 0
  for _, subject in ipairs(subjects) do
    if stateKind or (subject.hasNews and budget.lines < LINES_A_SECOND) then
      local text = entry(subject)
      if length > 0 and length + #text > LONGEST_ENTRIES then
        write("news", entries)
        entries, length, budget.lines = {}, 0, budget.lines + 1
      end
      entries[#entries + 1], length, subject.hasNews = text, length + #text + 1, false
    end
  end
  if stateKind or length > 0 then
    write(stateKind or "news", entries)
    budget.lines = budget.lines + 1
  end
end

-- Sets one fact of a unit. Text must be encoded already.
function A.learn(subject, key, value)
  if not byName[subject.name] then
    subjects[#subjects + 1], byName[subject.name] = subject, subject
  end
  if subject.facts[key] ~= value then
    subject.facts[key], subject.hasNews = value, true
  end
end

-- Something to keep facts of that is not a unit. Its name starts with `~`.
function A.topic(name)
  return byName["~" .. name] or { name = "~" .. name, facts = {} }
end

function A.count(subject, key)
  A.learn(subject, key, (subject.facts[key] or 0) + 1)
end

function A.flush()
  if not A.isOver then
    flush()
  end
end

function A.finish()
  if not A.isOver then
    A.isOver = true
    flush("end")
  end
end

-- An error that escaped would open a box that freezes the server.
function A.try(action, ...)
  local ok, problem = pcall(action, ...)
  if not ok and not A.topic("error").facts.text then
    A.learn(A.topic("error"), "text", A.encode(tostring(problem):sub(-96)))
  end
end

-- Calls a method of one of DCS's objects, which may lack it or be gone. Gives nil if that fails.
function A.ask(object, method, argument)
  local ok, answer = pcall(function()
    if argument then
      return object[method](object, argument)
    end
    return object[method](object)
  end)
  if ok then
    return answer
  end
end

function A.after(seconds, action)
  timer.scheduleFunction(function()
    A.try(action)
  end, nil, timer.getTime() + seconds)
end

function A.every(seconds, action)
  timer.scheduleFunction(function()
    if not A.isOver then
      A.try(action)
      return timer.getTime() + seconds
    end
  end, nil, timer.getTime() + seconds)
end

-- Writes the news, and a full state now and then so that a lost line costs nothing. The state is
-- `quiet` when nothing more can happen unless someone else takes off.
function A.report(isQuiet)
  local kind = isQuiet and "quiet" or "state"
  if kind ~= lastState.kind or A.now() - lastState.second >= STATE_SECONDS then
    lastState = { second = A.now(), kind = kind }
    flush(kind)
  else
    flush()
  end
end

pcall(env.setErrorMessageBoxEnabled, false)
write("start", {})
