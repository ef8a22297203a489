-- puzzlehand-probe: a canary. It shows that this build loads mods and lets them write a file,
-- and lists what the bridge would miss. Read it with `puzzlehand baba read-probe`.

local NEEDED_HOOKS = { "always", "level_start", "command_given", "undoed", "level_win" }
local NEEDED_GLOBALS = {
  "loadfile", "command", "undo", "MF_restart", "mapcursor_enter", "leveltransition_leave", "UNLOCK",
}
local sequence = 0

local function missing_names()
  local names = {}
  for _, name in ipairs(NEEDED_HOOKS) do
    names[#names + 1] = not (mod_hook_functions and mod_hook_functions[name]) and name or nil
  end
  for _, name in ipairs(NEEDED_GLOBALS) do
    names[#names + 1] = not _G[name] and name or nil
  end
  return table.concat(names, ",")
end

local function report(source)
  local strings = generaldata.strings
  local language = strings[LANG] ~= "" and strings[LANG] or "en"
  sequence = sequence + 1
  pcall(function()
    MF_setfile("lang", "puzzlehand/probe.ini")
    MF_store("lang", "probe", "schema", "puzzlehand-probe-v1")
    MF_store("lang", "probe", "source", source)
    MF_store("lang", "probe", "sequence", tostring(sequence))
    MF_store("lang", "probe", "world", strings[WORLD] or "")
    MF_store("lang", "probe", "level", strings[CURRLEVEL] or "")
    MF_store("lang", "probe", "missing", missing_names())
    MF_store("lang", "probe", "loaded", "1")
  end)
  MF_setfile("lang", "lang_" .. language .. ".txt")
end

local function on(hook, wanted)
  if mod_hook_functions and mod_hook_functions[hook] then
    table.insert(mod_hook_functions[hook], function()
      if wanted() then
        pcall(report, hook)
      end
    end)
  end
end

on("always", function() return sequence == 0 end)
on("level_start", function() return true end)
