"""The official campaign against a whole run of it and two real saves."""

import pytest
from msgspec.structs import replace

import puzzlehand
from puzzlehand.baba.campaign.progress import Progress
from puzzlehand.baba.campaign.save_file import progress_in
from puzzlehand.baba.campaign.totals import totals
from puzzlehand.baba.campaign.unlocking import Unlocking
from puzzlehand.baba.campaign.world import World
from puzzlehand.baba.ini import read_ini
from puzzlehand.baba.plugin import BABA
from puzzlehand.backends.campaign import Achievements
from puzzlehand.runs.levels import Levels
from puzzlehand.runs.verify import verify
from tests.baba.campaign.recorded_run import play_as_a_run, seeds, take, whole_world
from tests.needs import shared_data

WORLD = shared_data("baba-install/Data/Worlds/baba")


def observed(world):
    found = {"stack": world.stack, "counts": list(world.counts)}
    if not world.files.read(world.stack[-1]).info.is_map:
        return found
    tags = world.game.map_tags()
    linked = [(unit, tags[unit.id]) for unit in world.game.units() if unit.id in tags]
    found["cursors"] = sorted([unit.x, unit.y] for unit in world.game.cursors())
    found["open"] = sorted({tag.link for _, tag in linked if tag.link and tag.status == 2})
    objects = [[u.name, u.x, u.y, tag.link] for u, tag in linked if tag.link and u.name != "level"]
    return found | ({"linked": sorted(objects)} if objects else {})


def test_the_players_run_reaches_every_recorded_state(tmp_path):
    folder, steps = whole_world(tmp_path)
    world = puzzlehand.load_world(folder)
    for step, world.seed in zip(steps, seeds(steps), strict=True):
        game = world.game
        assert world.stack[-1] == step["at"], step
        if step["do"] == "enter":
            assert len(world.ways_in()) == step.get("among", 1), step
        take(world, step)
        assert observed(world) == step["then"], step
        if step["do"] == "play":
            found = game.outcome, sorted(game.transformed_into), game.bonus_collected
            assert found == (step["outcome"], sorted(step.get("into", ())), "bonus" in step), step
    assert (len(steps), world.counts) == (778, (231, 12, 3))
    assert world.progress.endings == ["end", "done"]
    assert totals(world.files) == Achievements(231, 12, 3, ("end", "done"))


def test_the_players_run_verifies_as_a_journalled_run(tmp_path):
    agent = play_as_a_run(*whole_world(tmp_path))
    verdict = verify(BABA, agent.run_folder(), Levels())
    found = verdict.score.campaign
    assert (verdict.verify, verdict.score.share_solved, verdict.score.left_out) == ("ok", 1, [])
    assert (found.wins, found.clears, found.orbs, found.endings) == (231, 12, 3, ["end", "done"])
    assert agent.navigate_next().report.target is None


def test_the_real_saves_follow_from_the_levels_won(tmp_path):
    files = puzzlehand.load_world(whole_world(tmp_path)[0]).files
    maps = [stem for stem in files.stems() if (it := files.find(stem)) and it.info.is_map]
    for name in ("save-earlier", "save-later"):
        saved = progress_in(read_ini(shared_data(f"baba-saves/{name}/0ba.ba")), "baba")
        won = {stem for stem, status in saved.statuses.items() if status == 3}
        won = {stem for stem in won if "," not in stem and stem not in maps}
        progress = Progress()
        while won:
            parent, stem = next(
                (parent, unit.link)
                for parent in maps
                if parent == files.start or progress.statuses.get(parent, 0) >= 2
                for unit in Unlocking(parent, files.read(parent), progress).units()
                if getattr(unit, "link", "") in won
                and (unit.status >= 2 or unit.link == files.first_level)
            )
            won.remove(stem)
            win(files, progress, parent, stem)
        for parent in maps:
            if (
                parent == files.start
                or f"{parent}_intro" in read_ini(shared_data(f"baba-saves/{name}/0ba.ba"))["baba"]
            ):
                Unlocking(parent, files.read(parent), progress)
        assert progress.statuses == saved.statuses
        assert (progress.counts, progress.wins_on) == (saved.counts, saved.wins_on)
        assert sorted(progress.cleared) == saved.cleared


def win(files, progress, parent, stem):
    """With a rule that wins at once in place of the level's solution."""
    progress.stack = [parent, stem]
    world = World(files, progress)
    level = world.game.level
    world.game = replace(level, units=(), given=("level is you", "level is win")).new_game()
    assert world.step("wait") == "win"


def test_a_campaign_goes_on_from_a_real_save():
    path = shared_data("baba-saves/save-later/0ba.ba")
    before = path.read_bytes()
    world = puzzlehand.load_world(WORLD, save=path)
    assert (world.stack, world.counts) == (["106level", "16level"], (55, 4, 0))
    assert [stem for stem, _ in world.ways_in()] == ["77level"]
    assert world.progress.surroundings.nouns[::4] == (("line",), ("level",), ("cursor",))
    world.leave()
    assert path.read_bytes() == before


def test_a_file_that_is_no_save_of_this_world_is_refused():
    with pytest.raises(puzzlehand.Error, match="no progress in a world named baba"):
        puzzlehand.load_world(WORLD, save=shared_data("baba-saves/save-later/ba.ba"))
