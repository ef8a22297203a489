import pytest

from puzzlehand.baba.grammar import GRAMMAR
from puzzlehand.core.actions import compact
from puzzlehand.core.errors import InputError, LimitError, Refusal


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("left,up*2", "left,up*2"),
        (" Left ,\n,UP*2,", "left,up*2"),
        ("left up * 2; up* 2\tup *2", "left,up*6"),
        ("r down enter", "restart"),
        ("l,u,d,rgt,z", "left,up,down,right,undo"),
        ("wait,space,confirm,enter", "wait*4"),
        ("RRUWZ", "right*2,up,wait,undo"),
        ("RRul", "right*2,up2,left2"),
        ("UU,left", "up*2,left"),
        ("r", "restart"),
        ("up,r", "up,restart"),
        ("r,down,enter", "restart"),
        ("u,r,d,enter,u", "up,restart,up"),
        ("esc,down,enter", "leave"),
        ("r,down", "restart,down"),
    ],
)
def test_move_lists(text, expected):
    assert compact(GRAMMAR.parse(text)) == expected


@pytest.mark.parametrize("text", ["r*3", "r*1", "u,r", "r,d,l", "r,r", "R", "up,R", "R*2"])
def test_a_doubtful_r_is_refused_with_both_spellings(text):
    with pytest.raises(Refusal, match="'right' or 'restart'"):
        GRAMMAR.parse(text)


def test_a_lone_capital_w_is_refused():
    with pytest.raises(Refusal, match="'wait'"):
        GRAMMAR.parse("W")


@pytest.mark.parametrize("text", ["up*0", "up*", "up*-1", "up*2*2", "up*1.5", "up*²"])
def test_a_bad_count_is_named(text):
    with pytest.raises(InputError, match="Bad count"):
        GRAMMAR.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "up*10001",
        "up*999999999",
        "up*" + "9" * 5000,
        "up*5000,down*5001",
        "U" * 10_001,
        "u," * 10_001,
    ],
    ids=lambda text: text[:20],
)
def test_too_many_moves_are_refused_before_expanding(text):
    with pytest.raises(LimitError, match="10,000"):
        GRAMMAR.parse(text)


def test_the_limit_itself_is_allowed():
    assert len(GRAMMAR.parse("up*10000")) == 10_000
