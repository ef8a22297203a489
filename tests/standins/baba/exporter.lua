-- Writes the state format of mutjan/baba-is-agent's exporter. $SCHEMA
local turn, sequence, last_command, last_player = 0, 0, "", ""
local ESCAPES = { ["\\"] = "\\\\", ["\t"] = "\\t", ["\n"] = "\\n", ["\r"] = "\\r" }

local function put(key, value)
  MF_store("save", "$SECTION", key, tostring(value))
end

local function row(...)
  local cells = {}
  for index, cell in ipairs({ ... }) do
    cell = (cell == true and 1) or (cell == false and 0) or cell
    cells[index] = tostring(cell):gsub("[\\\t\n\r]", ESCAPES)
  end
  return table.concat(cells, "\t")
end

local function put_list(kind, rows)
  table.sort(rows)
  put(kind .. "_count", #rows)
  for index, text in ipairs(rows) do
    put(kind .. "_" .. index, text)
  end
end

local function export(source)
  sequence = sequence + 1
  for key, value in pairs({
    schema = "$SCHEMA", source = source, turn = turn, sequence = sequence,
    last_command = last_command, last_player = last_player, last_key = 4,
    world = generaldata.strings[WORLD], level = generaldata.strings[CURRLEVEL],
    level_name = generaldata.strings[LEVELNAME], room_width = roomsizex, room_height = roomsizey,
  }) do
    put(key, value)
  end
  local rules, known, words, rows = {}, {}, {}, {}
  for _, rule in ipairs(features) do
    local text, base = table.concat(rule[1], " "), rule[4][1] == "base"
    if not known[text .. tostring(base)] then
      known[text .. tostring(base)] = true
      local subject, verb, effect = table.unpack(rule[1])
      table.insert(rules, row(text, subject, verb, effect, base, not base, #rule[2], #rule[3]))
    end
  end
  for word, list in pairs(featureindex) do
    table.insert(words, row(word, #list))
  end
  for _, unit in ipairs(units) do
    local name, values = unit.strings[UNITNAME], unit.values
    table.insert(rows, row(unit.fixed, values[ID], name, unit.strings[UNITTYPE],
      name:match("^text_(.*)") or "", values[XPOS], values[YPOS], values[DIR], values[FLOAT],
      values[TYPE], values[ZLAYER], unit.flags[DEAD], unit.visible))
  end
  put_list("rule", rules)
  put_list("feature", words)
  put_list("unit", rows)
end

local function on(hook, action)
  table.insert(mod_hook_functions[hook], action)
end

on("level_start", function() turn, last_command = 0, "level_start" end)
on("command_given", function(extras) turn, last_command, last_player = turn + 1, extras[1], extras[2] end)
on("turn_auto", function(extras) turn, last_command = turn + 1, "auto:" .. extras[1] .. "," .. extras[2] end)
on("undoed_after", function() last_command = "undo" end)
on("level_restart", function() last_command = "restart" end)
on("level_win_after", function() last_command = "win" end)

for hook in ("level_start movement_end rule_update_after effect_once undoed_after level_restart level_win_after"):gmatch("%S+") do
  on(hook, function() export(hook) end)
end
