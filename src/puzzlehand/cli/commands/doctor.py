"""`puzzlehand doctor`: test each link to the real games."""

from pathlib import Path

import click

from puzzlehand import registry
from puzzlehand.cli.doctor_report import evidence_of, write_report
from puzzlehand.cli.output import finish_with, json_flag
from puzzlehand.core.errors import Error, Refusal
from puzzlehand.core.files import user_path
from puzzlehand.core.report import Report, lines, pairs, show
from puzzlehand.core.settings import load_settings
from puzzlehand.desktop.checks import Check, failure


class Diagnosis(Report):
    games: dict[str, list[Check]]
    report: str | None = None
    """The file that was written for a maintainer."""

    def text(self) -> str:
        rows = []
        for game, checks in self.games.items():
            rows.append(pairs(game=game))
            for check in checks:
                rows.append(f"  {check.status:<8}{check.link:<11}{show(check.detail)}")
                rows.append(check.fix and f"{'fix: ':>21}{show(check.fix)}")
        rows.append(pairs(report=self.report) if self.report else "")
        return lines([*rows, pairs(doctor="fail" if self.exit_status() else "ok")])

    def exit_status(self) -> int:
        return int(any(check.status == "fail" for game in self.games.values() for check in game))


@click.command("doctor")
@click.argument("game", required=False)
@click.option("--move", is_flag=True, help="Also make one move in the game, and undo it.")
@click.option("--config", help="The game's JSON config file.")
@click.option(
    "--report",
    metavar="FILE",
    help="Also write what a maintainer needs to fix a failure, with no user name or home path.",
)
@json_flag
def command(
    game: str | None, move: bool, config: str | None, report: str | None, as_json: bool
) -> None:
    """Test each link to the real games, or to GAME, and say how to fix what fails."""
    names = [game] if game else _games_for(config)
    # Gathered first, since the checks replace the last exchange with a mod.
    evidence = {name: evidence_of(name, config) for name in names} if report else {}
    games = {name: _examine(name, config, move) for name in names}
    written = str(write_report(user_path(report), games, evidence)) if report else None
    # Owning one game and not the other is no fault.
    absent = [name for name, checks in games.items() if not config and _is_absent(name, checks)]
    if len(absent) < len(games):
        for name in absent:
            games[name] = [Check("files", "skipped", f"not found; see: puzzlehand doctor {name}")]
    finish_with(Diagnosis(games, written), as_json)


def _games_for(config: str | None) -> list[str]:
    names = [name for name in registry.game_names() if not config or name in Path(config).name]
    if config and len(names) != 1:
        raise Refusal("Say whose config that is, as in: puzzlehand doctor baba --config FILE")
    return names


def _examine(game: str, config: str | None, move: bool) -> list[Check]:
    spec = registry.find_game(game)
    checks: list[Check] = []
    try:
        checks += spec.real_game.doctor(load_settings(game, {"config": config}), move)
    except Error as error:
        checks.append(failure("config", error))
    return checks


def _is_absent(game: str, checks: list[Check]) -> bool:
    failed = {check.link for check in checks if check.status == "fail"}
    return (
        "files" in failed and "config" not in failed and load_settings(game, {}).backend != "live"
    )
