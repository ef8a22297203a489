"""The tools that every game shares. A game's spec lists these beside its own."""

_MODULES = {
    "config": ("config_status", "set_current_run_id"),
    "start": ("start_benchmark",),
    "moving": ("undo_moves", "restart_level"),
    "navigation": ("return_to_map", "navigate_next"),
    "level_list": ("list_levels",),
    "explaining": ("explain",),
    "next_action": ("suggest_next_action",),
    "scoring": ("record_pass", "show_score"),
    "solving": ("solve",),
}

SHARED_TOOLS = {
    name: f"puzzlehand.tools.{module}:{name}"
    for module, names in _MODULES.items()
    for name in names
}
