"""read_state's report, with the fields and the layout of agent-good-snowman's reader."""

from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.snowman.board import SNOW, show_point
from puzzlehand.snowman.dead_state import DeadState, dead_state
from puzzlehand.snowman.room import Room
from puzzlehand.snowman.view import facts, sections
from puzzlehand.snowman.view.sections import section

NOTES = (
    "Cells are x,y from 0, with y downward and the wall ring counted.",
    "map_overlay is the board as it is now; grid and initial_balls are how the room started.",
    "A ball grows when it lands on snow, and goes only on top of a bigger one.",
    "Pushing a pile of two knocks its top ball off, and the player stays.",
    "reset_spawn is where a reset puts the player. Walking on it does nothing.",
)
_NOT_COMPACT = ("version", "layout_coord", "completed_levels", "entities", "prompt_history", "grid")
_PICTURES = ("grid", "map_overlay", "board", "possible_boards")


class StateReport(Report, kw_only=True):
    backend: str
    room: Room
    verdict: DeadState
    completed_levels: list[int | str]
    warnings: tuple[str, ...] = ()
    """The backend's. Those of the room are added."""
    picture: bytes | None = None
    compact: bool = False
    explain: bool = False
    no_grid: bool = False

    def png(self) -> bytes | None:
        return self.picture

    def json_value(self) -> dict[str, object]:
        dropped = _NOT_COMPACT * self.compact + _PICTURES * self.no_grid
        return {key: value for key, value in self._fields().items() if key not in dropped}

    def _fields(self) -> dict[str, object]:
        room, level, save = self.room, self.room.level, self.room.save
        ambiguous = len(room.boards) > 1
        return {
            "backend": self.backend,
            "version": save and save.version,
            "timestamp": save and save.timestamp,
            "level": room.id,
            "level_name": level.name,
            "layout_coord": level.layout_coord,
            "player": room.board.player,
            "reset_spawn": room.saved.reset_spawn,
            "current_completed": room.completed,
            "completed_count": len(self.completed_levels),
            "completed_levels": self.completed_levels,
            "snowmen": room.saved.snowmen,
            "current_objects": facts.current_objects(room),
            "untouched_balls": facts.untouched_balls(room),
            "entities": facts.entities(room),
            "initial_player": level.start.player,
            "initial_balls": facts.initial_balls(room),
            "target_snowmen": level.target_snowmen,
            "level_exits": facts.level_exits(room),
            "prompt_history": save.prompt_history() if save else {},
            "state_notes": NOTES,
            "static_marker_overlaps": facts.marker_overlaps(room),
            "dead_state": self.verdict,
            "agent_guidance": self._guidance(),
            "grid": self._grid(),
            "map_overlay": facts.map_overlay(room),
            "board": room.board.rows(),
            "ambiguous": ambiguous,
            "possible_boards": [board.rows() for board in room.boards] if ambiguous else [],
            "warnings": self._warnings(),
        }

    def text(self) -> str:
        room, full, pictures = self.room, not self.compact, not self.no_grid
        objects = (thing.text() for thing in facts.current_objects(room))
        snowmen = (
            pairs(index=man.index, pos=f"{man.x},{man.y}", hugged=man.hugged)
            for man in room.saved.snowmen
        )
        return lines(
            [
                *self._head(),
                *(pairs(warning=warning) for warning in self._warnings()),
                sections.dead_state_text(self.verdict, inventory=True),
                sections.overlay_text(room) if pictures else None,
                sections.other_boards_text(room) if pictures else None,
                sections.exits_text(room),
                section("current_objects", objects) or "current_objects: none",
                section("untouched_balls", (ball.text() for ball in facts.untouched_balls(room))),
                section("snowmen", snowmen),
                section("static_initial_balls", (it.text() for it in facts.initial_balls(room))),
                section(
                    "static_marker_overlaps", (it.text() for it in facts.marker_overlaps(room))
                ),
                section("entities", (it.text() for it in facts.entities(room))) if full else None,
                section("grid", facts.with_plain_snow(self._grid())) if full and pictures else None,
                None if full else section("agent_guidance", self._guidance()),
                section("notes", NOTES) if self.explain else None,
            ]
        )

    def _head(self) -> list[str]:
        room, level = self.room, self.room.level
        timestamp = room.save and room.save.timestamp
        player, spawn = room.board.player, room.saved.reset_spawn
        ground = "snow" if room.board.at(player) == SNOW else "grass"
        head = [
            pairs(level=room.id, name=level.name, completed=room.completed, timestamp=timestamp),
            pairs(player=show_point(player), reset_spawn=show_point(spawn)),
            pairs(backend=self.backend, player_on=ground),
        ]
        if self.compact:
            return head
        return [
            *head,
            pairs(layout_coord=show_point(level.layout_coord), target_snowmen=level.target_snowmen),
            pairs(
                completed_count=len(self.completed_levels),
                completed_levels=",".join(map(str, self.completed_levels)),
            ),
        ]

    def _grid(self) -> tuple[str, ...]:
        return self.room.level.garden_rows or self.room.level.start.rows()

    def _warnings(self) -> list[str]:
        room = self.room
        warnings = (sections.ambiguity(room), *room.warnings, *room.level.warnings, *self.warnings)
        return [warning for warning in dict.fromkeys(warnings) if warning]

    def _guidance(self) -> list[str]:
        room, verdict = self.room, self.verdict
        if room.completed and room.save and room.level.exits:
            stand, move = show_point(room.level.exits[0].stand), room.level.exits[0].move
            first = f"The room is complete. To leave, stand on {stand} and press {move}."
        elif room.completed:
            first = "The room is complete. Call record_pass, then navigate_next."
        elif verdict.reasons:
            first = f"{verdict.note} The reason: {verdict.reasons[0]}."
        else:
            first = "Plan which ball is the base, the middle and the head before you push."
        return [first, "Send a few keys at a time with send_keys, and undo a bad push at once."]


class RoomView(Report, kw_only=True):
    """A room in brief, for the shared tools that show where play stands."""

    room: Room

    def text(self) -> str:
        room = self.room
        return lines(
            [
                pairs(
                    player=show_point(room.board.player), target_snowmen=room.level.target_snowmen
                ),
                sections.ambiguity(room),
                sections.dead_state_text(dead_state(room.level, room.boards)),
                sections.overlay_text(room),
                sections.exits_text(room),
            ]
        )

    def json_value(self) -> object:
        room = self.room
        return {
            "player": room.board.player,
            "target_snowmen": room.level.target_snowmen,
            "ambiguous": len(room.boards) > 1,
            "dead_state": dead_state(room.level, room.boards),
            "board": room.board.rows(),
            "map_overlay": facts.map_overlay(room),
            "level_exits": facts.level_exits(room),
        }
