"""The names that the user docs show. `python -m tests.release.surface` pins new ones."""

import inspect
import pkgutil
import re
from importlib.metadata import distribution
from pathlib import Path

import click

import puzzlehand
from puzzlehand import registry
from puzzlehand.cli.main import cli
from puzzlehand.tools.dispatch import find_tool
from puzzlehand.tools.parameters import all_parameters

RELEASED = Path(__file__).with_name("surface.txt")
ROOT = Path(__file__).parents[2]
USER_DOCS = {ROOT / "README.md", *ROOT.glob("docs/*.md")} - {ROOT / "docs/architecture.md"}
DOCUMENTED = (
    "puzzlehand:load",
    "puzzlehand:check_game",
    "puzzlehand:Episode",
    "puzzlehand:Episode.__init__",
    "puzzlehand:Game",
    "puzzlehand:Outcome",
    "puzzlehand:load_world",
    "puzzlehand.baba.levels.text_format:parse_level",
    "puzzlehand.baba.levels.text_format:write_level",
    "puzzlehand.generate.levels:generate_levels",
    "puzzlehand.gym:PuzzleEnv",
    "puzzlehand.gym:PuzzleVectorEnv",
    "puzzlehand.snowman.levels.reader:read_level",
    "puzzlehand.snowman.levels.reader:write_text_level",
    "puzzlehand.snowman.solver:solve",
    "puzzlehand.training:level_rows",
    "puzzlehand.training:trl_environment",
    "puzzlehand.gym:PuzzleEnv.__init__",
    "puzzlehand.gym:PuzzleVectorEnv.__init__",
)


def with_choices(name, choices):
    return {name, *(f"{name}={choice}" for choice in choices)}


def commands(command, path):
    context = click.Context(command)
    names = set()
    for part in command.params:
        for spelling in (*part.opts, *part.secondary_opts):
            names |= with_choices(spelling, getattr(part.type, "choices", ()))
    yield path, names
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")


def tools():
    for spec in map(registry.find_game, registry.game_names()):
        for tool in spec.tools:
            parameters = all_parameters(spec, find_tool(spec, tool)).values()
            names = (with_choices(each.name, each.choices) for each in parameters)
            yield f"tool {spec.name} {tool}", set().union(*names)


def python_names():
    yield "python puzzlehand", set(puzzlehand.__all__)
    for name in DOCUMENTED:
        found = pkgutil.resolve_name(name)
        members = vars(found) if inspect.isclass(found) else inspect.signature(found).parameters
        yield f"python {name}", {member for member in members if not member.startswith("_")}


def current():
    """Each command, tool or Python object, with the names that it takes or holds."""
    package = distribution("puzzlehand")
    return {
        "extras": set(package.metadata.get_all("Provides-Extra")),
        "entry points": {f"{each.group}:{each.name}" for each in package.entry_points},
        **dict([*commands(cli, "command puzzlehand"), *tools(), *python_names()]),
    }


def shown_in_docs(surface):
    text = " ".join(page.read_text(encoding="utf-8") for page in USER_DOCS)
    words = set(re.findall(r"[\w-]+", text))
    words |= {"console_scripts", "inspect_ai"}  # the entry points behind commands that they show
    words.add("check_game")  # on the architecture page, whose other names may change
    return {
        owner: {name for name in names if words.issuperset(re.findall(r"[\w-]+", name))}
        for owner, names in surface.items()
    }


def released():
    lines = (line.partition(" |") for line in RELEASED.read_text(encoding="utf-8").splitlines())
    return {owner: set(names.split()) for owner, _, names in lines}


def removals(before, now):
    gone = [owner for owner in before if owner not in now]
    for owner in before.keys() & now.keys():
        gone += [f"{owner} {name}" for name in before[owner] - now[owner]]
    return sorted(gone)


if __name__ == "__main__":
    surface = shown_in_docs(released())
    for owner, names in shown_in_docs(current()).items():
        surface.setdefault(owner, set()).update(names)
    lines = (" ".join([owner, "|", *sorted(surface[owner])]) for owner in sorted(surface))
    RELEASED.write_text("\n".join(lines) + "\n", encoding="utf-8")
