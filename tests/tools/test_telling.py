"""What a run is told once: the primer, each word's meaning, a board, the list of levels."""

import pytest

from puzzlehand.baba.level import WordType
from puzzlehand.baba.meanings import meaning_of
from puzzlehand.baba.vocabulary import ABSTRACT_NOUNS, WORDS
from tests.playing import JAM, MAKE_WIN, WALK, Agent, agent_on


def test_the_primer_comes_once_a_run_and_again_on_request(tmp_path):
    agent = agent_on(tmp_path, a=WALK, b=WALK)
    assert agent.start_benchmark(skip_primer=True).report.primer is None
    assert agent.start_benchmark(dry_run=True).report.primer
    primer = agent.start_benchmark().report.primer
    agent.navigate_next(target="b")
    assert Agent().start_benchmark(force_new=True).report.primer is None
    assert primer is not None and agent.explain().report.primer == primer
    assert Agent("snowman", run_id="other").explain().report.primer.startswith("Goal:")


def test_a_board_is_not_shown_twice_on_the_way_into_a_level(tmp_path):
    agent = agent_on(tmp_path, "bare", a=WALK, b=JAM)
    replies = [agent.start_benchmark(), agent.navigate_next(target="b"), Agent().start_benchmark()]
    replies.append(agent.start_benchmark())
    assert ["Grid:" in reply for reply in replies] == [True, True, False, True]
    agent.navigate_next(target="a")
    agent.try_moves(moves="right")
    assert not agent.start_benchmark().report.just_shown


def test_a_word_is_explained_with_the_first_board_that_has_it(tmp_path):
    agent = agent_on(tmp_path, "bare", a=WALK, b=JAM)
    first = agent.start_benchmark()
    assert list(first.report.now.meanings) == ["IS", "WIN", "YOU"]
    assert first.report.now.meanings["WIN"] in first.text
    assert list(Agent().navigate_next(target="b").report.now.meanings) == ["PUSH", "STOP"]
    assert agent.read_state().report.meanings == {}
    assert len(agent.explain().report.meanings) == 5


def test_a_word_that_is_new_when_its_rule_forms_is_explained_then(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    assert list(agent.try_moves(moves="left").report.meanings) == ["IS", "WIN"]
    assert list(agent.read_state().report.meanings) == ["YOU"]


def test_letters_are_explained_together(tmp_path):
    meanings = agent_on(tmp_path, a="BABA IS YOU\nW I N").read_state().report.meanings
    assert set(meanings) == {"letters", "IS", "YOU"}


def test_words_on_request():
    meanings = Agent().explain(words=["Fall", "text_weak", "q", "rock", "zzz"]).report.meanings
    assert list(meanings) == ["FALL", "WEAK", "letters", "ROCK", "ZZZ"]
    assert meanings["FALL"] == meaning_of("fall")[1]


def test_every_word_but_a_plain_noun_has_a_meaning():
    words = [name for name, word in WORDS.items() if word.type != WordType.NOUN]
    assert [word for word in [*words, *ABSTRACT_NOUNS, "level"] if not meaning_of(word)] == []


def test_the_level_list_has_names_par_and_status(tmp_path):
    agent = agent_on(tmp_path, a=("name: First\n" + WALK, 3), b=JAM, c=WALK)
    agent.try_moves(moves="RRR")
    agent.navigate_next()
    agent.try_moves(moves="right")
    listed = agent.list_levels()
    assert [entry.status for entry in listed.report.levels] == ["passed", "tried", "new"]
    assert (listed.report.levels[0].name, listed.report.levels[0].par) == ("First", 3)
    assert listed.text.splitlines()[1] == "a status=passed par=3 par_proven=false name=First"
    assert agent.turn() == 1


@pytest.mark.parametrize(
    ("tool", "arguments", "ids"),
    [
        ("list_levels", {}, range(1, 31)),
        ("list_levels", {"page": 2}, range(31, 61)),
        ("list_levels", {"page": 3, "limit": 25}, range(51, 61)),
        ("list_levels", {"limit": 0}, range(1, 61)),
        ("read_state", {}, range(1, 31)),
        ("read_state", {"limit": 0}, range(1, 61)),
    ],
)
def test_the_level_list_comes_in_pages(tool, arguments, ids):
    agent = Agent(pack="standard")
    agent.return_to_map()
    levels = getattr(agent, tool)(**arguments).report.levels
    assert [int(entry.level) for entry in levels] == list(ids)
    assert agent.list_levels(page=3).exit_code == 2
