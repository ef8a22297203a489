-- puzzlehand-bridge: lets puzzlehand read the board and play moves while the game runs.
-- To remove it, delete this file or run `puzzlehand baba install-exporter --uninstall`.
--
-- Each frame it looks for one request, and answers within that frame. It can do only what a
-- player's keys can. The game's Lua has no io or os, and an uncaught error ends the game.

if puzzlehand_bridge then -- loaded again, as the copy in a level pack is
  return puzzlehand_bridge.register_hooks()
end

local PROTOCOL = 2
local REQUEST_FILE = "Data/Languages/puzzlehand/request.lua"
local REPLY_FILE = "puzzlehand/reply.ini" -- relative to Data/Languages/

-- What the hooks have counted. A visit lasts from one level start to the next, and `inputs`
-- counts everything that a player's key could have caused.
local seen = {
  visit = 0, turn = 0, auto_turns = 0, inputs = 0, last_command = "", won = false, wins = 0,
}
local launch, last_request_id, leftover

---------------------------------------------------------------------------------------- JSON

local function escape_character(bytes)
  local code = bytes:byte(1)
  if #bytes > 1 then
    code = code & (0x7F >> #bytes)
    for index = 2, #bytes do
      code = code << 6 | bytes:byte(index) & 0x3F
    end
  end
  if (#bytes == 1 and code > 0x7F) or code > 0x10FFFF or code >> 11 == 0x1B then
    code = 0xFFFD
  end
  if code <= 0xFFFF then
    return ("\\u%04x"):format(code)
  end
  code = code - 0x10000
  return ("\\u%04x\\u%04x"):format(0xD800 + (code >> 10), 0xDC00 + (code & 0x3FF))
end

-- One line of ASCII. Numbers become integers, since the game keeps its integers as floats.
local function to_json(value)
  local kind, parts = type(value), {}
  if kind == "string" then
    local text = value:gsub('[\0-\31"\\\127]', escape_character)
    return '"' .. text:gsub("[\128-\255][\128-\191]*", escape_character) .. '"'
  elseif kind == "number" then
    return ("%d"):format(math.floor(value))
  elseif kind ~= "table" then
    return tostring(value)
  elseif value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do
      parts[index] = to_json(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    parts[#parts + 1] = '"' .. key .. '":' .. to_json(item)
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

--------------------------------------------------------------------------------------- state

-- Objects and constants that a build lacks read as "" and 0.
local function text_of(object, index)
  return object and index and object.strings[index] or ""
end

local function value_of(object, index)
  return object and index and object.values[index] or 0
end

local function current_menu()
  local menu = text_of(editor, MENU)
  if menu == "ingame" and value_of(generaldata2, INPAUSEMENU) ~= 0 then
    return "pause"
  end
  return menu
end

-- During a transition the level's name changes before its units do.
local function is_loading()
  return seen.level ~= nil and seen.level ~= text_of(generaldata, CURRLEVEL)
end

-- After a win, IGNORE clears some two seconds before the map has opened its paths and levels.
local function is_unlocking()
  return value_of(generaldata2, UNLOCK) ~= 0
end

local function is_ready()
  return units ~= nil and current_menu() == "ingame" and value_of(generaldata, IGNORE) == 0
    and not seen.won and not is_loading() and not is_unlocking()
end

local function read_status()
  return {
    version = MF_getversion and tostring(MF_getversion()) or "",
    world = text_of(generaldata, WORLD),
    level = text_of(generaldata, CURRLEVEL),
    name = text_of(generaldata, LEVELNAME),
    menu = current_menu(),
    loading = is_loading(),
    unlocking = is_unlocking(),
    ready = is_ready(),
    visit = seen.visit,
    turn = seen.turn,
    auto_turns = seen.auto_turns,
    inputs = seen.inputs,
    last_command = seen.last_command,
    won = seen.won,
    wins = seen.wins,
    dropped = leftover and tostring(leftover.op),
  }
end

local function collect_ids(handles, id_of, ids)
  for _, handle in ipairs(handles or {}) do
    if type(handle) == "table" then
      collect_ids(handle, id_of, ids)
    else
      ids[#ids + 1] = id_of[handle]
    end
  end
  return ids
end

local function read_rules(rules, id_of)
  local rows = {}
  for index, rule in ipairs(rules or {}) do
    local words, conditions = rule[1], {}
    for place, condition in ipairs(rule[2] or {}) do
      conditions[place] = { condition[1], condition[2] or {} }
    end
    local ids = collect_ids(rule[3], id_of, {})
    rows[index] = { words[1], words[2], words[3], conditions, ids, rule[4] or {} }
  end
  return rows
end

local function read_board()
  local rows, icons, id_of = {}, {}, {}
  for _, unit in ipairs(units or {}) do
    if not unit.flags[DEAD] then
      local values, target = unit.values, text_of(unit, U_LEVELFILE)
      local x, y, visible = values[XPOS], values[YPOS], unit.visible and true or false
      id_of[unit.fixed] = values[ID]
      rows[#rows + 1] =
        { values[ID], unit.strings[UNITNAME], x, y, values[DIR], values[FLOAT] ~= 0, visible }
      if target ~= "" then
        icons[#icons + 1] = { target, text_of(unit, U_LEVELNAME), x, y, values[COMPLETED], visible }
      end
    end
  end
  return {
    width = roomsizex or 0,
    height = roomsizey or 0,
    units = rows,
    icons = icons,
    rules = read_rules(features, id_of),
    written_rules = read_rules(visualfeatures, id_of),
  }
end

------------------------------------------------------------------------------------- actions

local function call_each(...)
  for _, name in ipairs({ ... }) do
    if _G[name] then
      _G[name]()
    end
  end
end

-- What the engine does after its own undo. Without it the rules stay as they were, and MF_update
-- is no substitute: it plays a forward turn's effects.
local function refresh_after_undo()
  generaldata.values[UPDATE] = 2
  local ok, problem = pcall(function()
    call_each("doupdate", "smallclear", "setunitmap", "code", "reseteffecthistory")
    statusblock(nil, true)
    call_each("doupdate", "code")
    for _, unit in ipairs(units) do
      unit.flags[CONVERTED] = false
    end
    call_each("doupdate", "smallclear", "setunitmap", "code")
    findplayer(2)
    call_each("checkturnsound", "effectblock", "diceblock", "cursorcheck", "update_cleanup")
  end)
  generaldata.values[UPDATE] = 0
  assert(ok, problem)
  call_each("animate", "cleanup")
end

local MOVE_KEYS = { right = true, up = true, left = true, down = true, idle = true }

-- Each returns nothing if it ran, or the reason why it did not.
local actions = {}

function actions.move(request)
  if not MOVE_KEYS[request.key] or (request.player ~= 1 and request.player ~= 2) then
    return "bad_request"
  end
  command(request.key, request.player)
end

function actions.undo()
  if undo() == 0 then
    return "nothing_to_undo"
  end
  refresh_after_undo()
end

function actions.restart()
  if MF_restart then
    MF_restart(true)
  else
    command("restart_instant", 1)
  end
end

-- A build may lack these two calls, or want other arguments. The keyboard then does the step.
function actions.enter()
  if not (vardata and pcall(mapcursor_enter, vardata.fixed)) then
    return "unsupported"
  end
end

-- The campaign's map "???" can be left even when no map lies beneath it.
local function is_top_map()
  local place = text_of(generaldata, WORLD) .. "/" .. text_of(generaldata, CURRLEVEL)
  return leveltree and #leveltree <= 1 and place ~= "baba/200level"
end

function actions.leave()
  if is_top_map() then
    return "top_map"
  elseif not pcall(leveltransition_leave) then
    return "unsupported"
  end
end

local function perform(request)
  if leftover and request.id == leftover.id then
    return "leftover"
  elseif request.op == "ping" or request.op == "state" then
    return nil
  elseif not actions[request.op] then
    return "bad_request"
  elseif request.launch ~= launch then
    return "other_launch"
  elseif request.inputs ~= seen.inputs then
    return "changed"
  elseif not is_ready() then
    return "not_ready"
  end
  leftover = nil
  return actions[request.op](request)
end

------------------------------------------------------------------------------------- mailbox

-- Loaded as text and with no globals, a request can only describe what it wants.
local function read_request()
  local chunk = loadfile(REQUEST_FILE, "t", {})
  if chunk then
    local ok, request = pcall(chunk)
    return ok and type(request) == "table" and type(request.id) == "string" and request or nil
  end
end

-- The game uses all five storage slots, so one is borrowed and handed back whatever happens.
local function with_reply_file(use)
  local language = text_of(generaldata, LANG)
  local ok, problem = pcall(function()
    MF_setfile("lang", REPLY_FILE)
    use()
  end)
  MF_setfile("lang", "lang_" .. (language ~= "" and language or "en") .. ".txt")
  assert(ok, problem)
end

-- There is no clock, and math.random belongs to the game: count launches, and add an address.
local function name_launch()
  local count = (tonumber(MF_read("lang", "bridge", "launches")) or 0) + 1
  MF_store("lang", "bridge", "launches", tostring(count))
  launch = count .. "-" .. tostring(seen):match("%x+$")
end

local function answer(request)
  local reply = { protocol = PROTOCOL, id = request.id, launch = launch }
  reply.request = { op = tostring(request.op), key = request.key and tostring(request.key) }
  local ran, refusal = pcall(perform, request)
  if ran then
    reply.refused = refusal
  else
    reply.error = tostring(refusal)
  end
  local read, text = pcall(function()
    reply.status = read_status()
    reply.board = request.op ~= "ping" and read_board() or nil
    return to_json(reply)
  end)
  if read then
    return text
  end
  return to_json({ protocol = PROTOCOL, id = request.id, launch = launch, error = tostring(text) })
end

--------------------------------------------------------------------------------------- hooks

local function count_input(name)
  seen.inputs, seen.last_command = seen.inputs + 1, name
end

local hooks = {}

function hooks.always()
  local request = generaldata and read_request()
  if not request or request.id == last_request_id then
    return
  end
  last_request_id = request.id
  if not launch then
    with_reply_file(name_launch)
  end
  local text = answer(request)
  with_reply_file(function()
    MF_store("lang", "bridge", "reply", text) -- one value, so that a torn read cannot parse
  end)
end

function hooks.level_start()
  count_input("level_start")
  seen.visit, seen.turn, seen.auto_turns, seen.won = seen.visit + 1, 0, 0, false
  seen.level = text_of(generaldata, CURRLEVEL)
end

function hooks.command_given(extras)
  count_input(tostring(extras and extras[1]))
  seen.turn = seen.turn + 1
end

function hooks.turn_auto()
  seen.turn, seen.auto_turns = seen.turn + 1, seen.auto_turns + 1
end

function hooks.undoed()
  count_input("undo")
end

function hooks.level_restart()
  count_input("restart")
end

function hooks.level_win()
  seen.won, seen.wins, seen.last_command = true, seen.wins + 1, "win"
end

local guarded = {}
for name, hook in pairs(hooks) do
  guarded[name] = function(extras)
    pcall(hook, extras)
  end
end

local function register_hooks()
  for name, hook in pairs(guarded) do
    local list, present = mod_hook_functions and mod_hook_functions[name], false
    for _, other in pairs(list or {}) do
      present = present or other == hook
    end
    if list and not present then
      table.insert(list, hook)
    end
  end
end

puzzlehand_bridge = { register_hooks = register_hooks }
leftover = select(2, pcall(read_request))
if type(leftover) ~= "table" then
  leftover = nil
end
register_hooks()
