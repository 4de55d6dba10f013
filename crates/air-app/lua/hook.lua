-- Adjutant's server hook: one life for each DCS account, whatever name it flies under.
-- Put this file in Saved Games\<server>\Scripts\Hooks and restart the server.
-- It acts only in missions whose file name starts with "adjutant-", and writes nothing down.

local sim = Sim or DCS
local ENDS_THE_CHOICE = { takeoff = true, crash = true, eject = true, pilot_death = true }

local hasFlown, isActive = {}, false
local callbacks = {}

function callbacks.onMissionLoadEnd()
  local fileName = (sim.getMissionFilename() or ""):lower():match("[^\\/]*$")
  hasFlown, isActive = {}, fileName:find("^adjutant%-") ~= nil
end

function callbacks.onGameEvent(name, player)
  local account = ENDS_THE_CHOICE[name] and net.get_player_info(player, "ucid")
  if account then
    hasFlown[account] = true
  end
end

-- Any answer keeps other hooks from being asked, so this answers only to refuse.
function callbacks.onPlayerTryChangeSlot(player, side)
  if isActive and side ~= 0 and hasFlown[net.get_player_info(player, "ucid")] then
    net.send_chat_to("One life only: you have flown in this mission.", player)
    return false
  end
end

sim.setUserCallbacks(callbacks)
