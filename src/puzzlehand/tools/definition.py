"""How a tool is written: a struct of arguments, and a function that returns a report."""

from collections.abc import Callable
from contextlib import ExitStack
from enum import IntEnum
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from puzzlehand.backends.protocol import BoardT, GameT
from puzzlehand.core.actions import Grammar
from puzzlehand.core.report import Report
from puzzlehand.core.settings import Assist, Settings
from puzzlehand.runs.session import Session
from puzzlehand.runs.workspace import Workspace

ArgumentsT = TypeVar("ArgumentsT", bound=msgspec.Struct)


class Live(IntEnum):
    """How far a tool goes toward the real game. It takes the options of every step up to there."""

    NONE = 0
    FILES = 1
    """It reads or writes the game's files."""
    STATE = 2
    """It looks at the running game."""
    KEYS = 3


class Usage(msgspec.Struct, frozen=True, kw_only=True):
    """How the front ends offer an argument."""

    rare: bool = False
    """Accepted over MCP without being advertised, to keep the tool list short."""
    lifts_guard: bool = False
    """Advertised only where the guards are on."""
    pinned: bool = False
    """Names a run, a config or a path, so a locked server refuses it."""
    signed: bool = False
    """A number for which the tool has its own answer to a negative value."""
    essential: bool = False
    """Advertised as required, though the tool has its own answer to its absence."""
    live: Live = Live.NONE
    """Of an option of the real game: how far a tool must go for it to act."""
    commas: bool = False
    """Its value is parts with commas between, so a list of those parts means the same."""
    positional: bool = False
    flags: tuple[str, ...] = ()
    """Its command-line spellings, if not `--the-name`."""
    words: int = 1
    """How many command-line words make one value. They are joined with spaces."""
    phrase: bool = False
    """Its value is a few words, which on the command line need no quotes."""
    alone: str | None = None
    """Its value when the flag is given without one."""
    names_picture: bool = False
    """A switch that, on the command line, may be followed by the file to put the picture in."""
    script_default: object = None
    """Its default on the command line, where the original's differs from that over MCP."""


def arg(description: str, **usage: Any) -> msgspec.Meta:
    """Describe an argument: `Annotated[int, arg("How many.", rare=True)]`. See Usage."""
    return msgspec.Meta(description=description, extra={"usage": Usage(**usage)})


def live_option(description: str, live: Live = Live.KEYS, *, pinned: bool = False) -> msgspec.Meta:
    """Describe one of a game's `options`, for the tools that go at least as far as `live`."""
    return arg(description, rare=True, live=live, pinned=pinned)


class NoArguments(msgspec.Struct):
    pass


class Call(Generic[GameT, BoardT]):
    """What a running tool has to hand."""

    def __init__(
        self,
        workspace: Workspace[GameT, BoardT],
        settings: Settings,
        given: dict[str, Any],
        cleanup: ExitStack,
        *,
        dry_run: bool = False,
    ) -> None:
        self.workspace = workspace
        self.spec = workspace.spec
        self.settings = settings
        self.given = given
        """Every argument, as the caller gave it."""
        self.notices: list[str] = []
        """Printed before the report."""
        self.dry_run = dry_run
        self._cleanup = cleanup

    @cached_property
    def session(self) -> Session[GameT, BoardT]:
        """The current run, locked until the call ends. First use begins a run if there is none."""
        opening = self.workspace.rehearsal if self.dry_run else self.workspace.session
        session = self._cleanup.enter_context(opening(self.settings, self.notices))
        self.settings = msgspec.structs.replace(self.settings, run_id=session.run.folder.name)
        return session

    @property
    def has_session(self) -> bool:
        return "session" in vars(self)

    @property
    def is_campaign(self) -> bool:
        """Answers without beginning a run."""
        if self.has_session:
            return self.session.state.header.campaign is not None
        if header := self.workspace.header(self.settings):
            return header.campaign is not None
        return bool(self.settings.campaign) and self.settings.backend != "live"

    @property
    def grammar(self) -> Grammar:
        return self.spec.worlds().grammar if self.is_campaign else self.spec.grammar

    @property
    def guarded(self) -> bool:
        return self.session.assist.allows(Assist.GUIDED)


AnyCall = Call[Any, Any]


class Answered(Exception):
    """Ends a tool early with this report, as a guard does. The call's events are kept."""

    def __init__(self, report: Report) -> None:
        self.report = report


class Tool(msgspec.Struct, Generic[ArgumentsT], frozen=True):
    name: str
    description: str
    arguments: type
    run: Callable[[AnyCall, ArgumentsT], Report]
    assist: Assist
    read_only: bool
    destructive: bool
    listed: bool
    open_between_attempts: bool
    gives_routes: bool
    live: Live

    def needs(self, *, locked: bool) -> Assist:
        """The lowest assist level that may call it."""
        return Assist.SOLVER if locked and self.gives_routes else self.assist


def tool(
    *,
    assist: Assist = Assist.BARE,
    read_only: bool = False,
    destructive: bool = False,
    listed: bool = True,
    open_between_attempts: bool = False,
    gives_routes: bool = False,
    live: Live | None = None,
) -> Callable[[Callable[[AnyCall, ArgumentsT], Report]], Tool[ArgumentsT]]:
    """Make a tool of `def name(call, args: Arguments) -> Report`, described by its docstring.

    `assist` is the lowest level that may call it, `read_only` means that it plays nothing,
    `destructive` that it gives up progress, and `listed=False` keeps it to the command line.
    `open_between_attempts` waives the assist level while no scored attempt is under way.
    `gives_routes` raises it to `solver` in a locked run, whose score must be the agent's own.
    `live` is by default STATE for a tool that plays nothing, and else KEYS.
    """

    def define(run: Callable[[AnyCall, ArgumentsT], Report]) -> Tool[ArgumentsT]:
        description = " ".join((run.__doc__ or "").split())
        arguments = run.__annotations__["args"]
        return Tool(
            run.__name__,
            description,
            arguments,
            run,
            assist,
            read_only,
            destructive,
            listed,
            open_between_attempts,
            gives_routes,
            (Live.STATE if read_only else Live.KEYS) if live is None else live,
        )

    return define
