from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import click

from puzzlehand.cli.output import file_ending
from puzzlehand.core.errors import Error
from puzzlehand.core.files import replace_file, user_path
from puzzlehand.core.settings import find_home
from puzzlehand.runs.plan import LAST_PORT

if TYPE_CHECKING:
    from puzzlehand.viewer.library import Library

_USUAL_PORT = 8737


@click.command("view")
@click.argument("run_ids", nargs=-1, metavar="[RUN_ID]...")
@click.option("--out", metavar="FILE", callback=file_ending(".html", ".htm"), help="Save the page.")
@click.option("--transcripts", is_flag=True, help="With --out: keep what models thought and said.")
@click.option("--csv", metavar="FILE", callback=file_ending(".csv"), help="Save the scores.")
@click.option("--gif", metavar="FILE", callback=file_ending(".gif"), help="Save one run's replay.")
@click.option("--level", help="With --gif: this level alone.")
@click.option("--theme", type=click.Choice(["light", "dark"]), help="With --gif.  [default: light]")
@click.option(
    "--port", type=click.IntRange(0, LAST_PORT), help=f"[default: {_USUAL_PORT}, or any free one]"
)
@click.option("--open", "open_browser", is_flag=True, help="Open the page in a browser.")
@click.option("--home", help="The folder that holds the runs.")
@click.option("--pack", help="Where the runs' pack is now, if it has moved.")
def command(
    run_ids: tuple[str, ...],
    out: str | None,
    transcripts: bool,
    csv: str | None,
    gif: str | None,
    level: str | None,
    theme: str | None,
    port: int | None,
    open_browser: bool,
    home: str | None,
    pack: str | None,
) -> None:
    """Show runs and benches, only those named, or exported FILE.zip, on a web page.

    The page is served to this machine and follows runs in progress, unless a file is asked for.
    """
    from puzzlehand.results.bundle import is_bundle, unpacked
    from puzzlehand.viewer.library import Library

    if (level or theme) and not gif:
        raise click.UsageError("--level and --theme go with --gif.")
    if transcripts and not out:
        raise click.UsageError("--transcripts goes with --out. A served page always shows them.")
    if (out or csv or gif) and (port is not None or open_browser):
        raise click.UsageError("--port and --open serve the page, so they go with no file.")
    folder, names = find_home(home), list(run_ids)
    if bundles := [name for name in names if is_bundle(name)]:
        if bundles != names:
            raise click.UsageError("Give bundles or ids, not both; export makes a bundle of an id.")
        folder, names = click.get_current_context().with_resource(unpacked(bundles))
    library = Library(folder, names, pack)
    only_run = names[0] if len(names) == 1 else None
    if gif:
        _save_gif(gif, library, only_run, level, theme or "light")
    if out or csv:
        _save_standings(library, out, csv, transcripts)
    if not (out or csv or gif):
        _serve(library, port, only_run, open_browser)


def _save_gif(
    path: str, library: "Library", name: str | None, level: str | None, theme: str
) -> None:
    from puzzlehand.art.colours import THEMES
    from puzzlehand.viewer.gif import clips_of, gif, skipping

    clips = clips_of(library, name, level)
    with _progress_bar() as progress:
        made = gif(clips, THEMES[theme], progress)
    _save(path, made)
    for damage in {run.damage for run, _ in clips if run.damage}:
        click.echo(f"warning: The replay stops early. {damage}", err=True)
    if note := skipping(clips):
        click.echo(note)


def _save_standings(
    library: "Library", out: str | None, csv: str | None, transcripts: bool
) -> None:
    from puzzlehand.viewer.saving import saved_page
    from puzzlehand.viewer.scores_csv import scores_csv

    for fault in library.standings().faults:
        click.echo(f"warning: {fault.message}", err=True)
    if csv:
        _save(csv, scores_csv(library))
    if out:
        with _progress_bar() as progress:
            page = saved_page(library, progress, transcripts=transcripts)
        _save(out, page)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    from tqdm import tqdm

    with tqdm(unit=" frames", delay=1, leave=False, disable=None) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield progress


def _save(path: str, data: bytes) -> None:
    replace_file(user_path(path), data)
    click.echo(f"Wrote {user_path(path)}")


def _serve(library: "Library", port: int | None, opening: str | None, open_browser: bool) -> None:
    from puzzlehand.viewer.server import ViewServer

    try:
        server = ViewServer(library, _USUAL_PORT if port is None else port, opening)
    except Error:
        if port is not None:
            raise
        server = ViewServer(library, 0, opening)
    with server, suppress(KeyboardInterrupt):
        click.echo(f"Showing {library.folder} at {server.url} until Ctrl-C.")
        if open_browser:
            click.launch(server.url)
        server.serve_forever()
