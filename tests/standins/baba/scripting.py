"""What the game offers to mods: Lua 5.3 without io and os, its globals and its hooks."""

from lupa.lua53 import LuaRuntime

HOOKS = """always level_start command_given movement_end rule_update rule_update_after effect_once
    turn_end turn_auto undoed undoed_after level_win level_win_after level_restart keyboard_input
    levelpack_end levelpack_done"""
CONSTANTS = """UNITNAME UNITTYPE U_LEVELFILE U_LEVELNAME ID XPOS YPOS DIR TYPE FLOAT ZLAYER
    COMPLETED DEAD CONVERTED WORLD CURRLEVEL LEVELNAME LANG IGNORE WINTIMER UPDATE INPAUSEMENU
    INMENU NOPLAYER SAVESLOT AUTO_ON UNLOCK MENU MENUOPTION"""

_PRELUDE = """
io, os, coroutine, utf8, loadstring, python = nil
package.loaded.io, package.loaded.os, package.loaded.python = nil

local function filled(default)
  return setmetatable({}, { __index = function() return default end })
end

-- Handles differ only in digits that their text form drops, as the game's do.
local function handle(id) return 1 + id * 2 ^ -52 end

local function object(id)
  return { values = filled(0.0), strings = filled(""), flags = filled(false), visible = true,
    fixed = handle(id), className = "object" }
end

generaldata, generaldata2, generaldata5 = object(-1), object(-2), object(-3)
editor, editor2, vardata = object(-4), object(-5), object(-6)

local function set_units(rows)
  units = {}
  for index, row in ipairs(rows) do
    local id, name, x, y, dir, floats, visible, target, status = table.unpack(row)
    local unit = object(id)
    unit.visible = visible
    unit.strings[UNITNAME] = name
    unit.strings[UNITTYPE] = name:sub(1, 5) == "text_" and "text" or "object"
    unit.strings[U_LEVELFILE] = target
    for key, value in pairs({ [ID] = id, [XPOS] = x, [YPOS] = y, [DIR] = dir,
      [FLOAT] = floats and 1 or 0, [COMPLETED] = status }) do
      unit.values[key] = value + 0.0
    end
    units[index] = unit
  end
end

local function set_rules(rows)
  features, visualfeatures, featureindex = {}, {}, {}
  for _, row in ipairs(rows) do
    local words, conditions, ids, is_base = table.unpack(row)
    local handles = {}
    for index, id in ipairs(ids) do handles[index] = { handle(id) } end
    local rule = { words, conditions, handles, is_base and { "base" } or {} }
    table.insert(features, rule)
    if not is_base then table.insert(visualfeatures, rule) end
    for _, word in ipairs(words) do
      featureindex[word] = featureindex[word] or {}
      table.insert(featureindex[word], rule)
    end
  end
end

local function fire(name, extras)
  for _, hook in pairs(mod_hook_functions[name]) do hook(extras) end
end

-- A Lua function in front, so that an error of ours reaches a mod as an ordinary Lua error.
local function expose(name, action) _G[name] = function(...) return action(...) end end

return set_units, set_rules, fire, expose
"""


class Scripting:
    """An error that a mod does not catch ends the process, as it ends the game."""

    def __init__(self, functions):
        self._lua = LuaRuntime(register_eval=False, register_builtins=False)
        self.globals = self._lua.globals()
        for number, name in enumerate(CONSTANTS.split(), start=17):
            self.globals[name] = number
        self.globals.mod_hook_functions = self.table({name: [] for name in HOOKS.split()})
        self._set_units, self._set_rules, self._fire, expose = self._lua.execute(_PRELUDE)
        for name, function in functions.items():
            expose(name, function)

    def table(self, value):
        return self._lua.table_from(value, recursive=True)

    def run_mods(self, folder):
        for path in sorted(folder.glob("*.lua")):
            self.globals.dofile(path.as_posix())

    def fire(self, hook, *extras):
        self._fire(hook, self.table(extras))

    def set(self, holder, constant, value):
        fields = "strings" if isinstance(value, str) else "values"
        stored = value if isinstance(value, str) else float(value)
        self.globals[holder][fields][self.globals[constant]] = stored

    def show_units(self, rows):
        self._set_units(self.table(rows))

    def show_rules(self, rules):
        rows = [
            [
                [rule.subject, rule.verb, rule.effect],
                [[each.name, each.arguments] for each in rule.conditions],
                rule.unit_ids,
                rule.base,
            ]
            for rule in rules
        ]
        self._set_rules(self.table(rows))
