import shutil
from contextlib import suppress

import click

from puzzlehand import registry
from puzzlehand.core.errors import Refusal
from puzzlehand.core.settings import check_seed


@click.command("play")
@click.argument("level")
@click.option("--seed", default=0, help="The simulator's seed.")
def command(level: str, seed: int) -> None:
    """Play LEVEL yourself, in the terminal: a file, or a name like baba:starter/01.

    Arrows or WASD move, IJKL move a second player, space waits, z undoes, r restarts, q quits.
    """
    from puzzlehand.cli import terminal
    from puzzlehand.cli.playing import Playing

    check_seed(seed)
    spec, loaded = registry.find_level(level)
    if not terminal.is_interactive():
        raise Refusal(
            "play needs a terminal, and its input or output is not one. Run it in a terminal, "
            "or from a script use: puzzlehand replay LEVEL ROUTE"
        )
    in_pack = registry.split_level_name(level)
    built_in = in_pack is not None and in_pack[1] in spec.built_in_packs
    playing = Playing(spec, loaded, loaded.name or level, seed, built_in)
    colours = terminal.colours()
    with terminal.taken_over(), suppress(EOFError):
        while not playing.is_over:
            terminal.show(playing.screen(*shutil.get_terminal_size(), colours))
            for key in terminal.next_keys():
                playing.press(key)
    click.echo(playing.result(*shutil.get_terminal_size(), colours))
