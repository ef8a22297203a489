"""What each word does, in one line, so that a score does not measure memory of the game."""

from puzzlehand.baba.board import Board
from puzzlehand.baba.level import WordType
from puzzlehand.baba.vocabulary import WORDS

_SIDES = ("right", "up", "left", "down")
_ONLY_LOOKS = """angry best black blue brown cyan green grey happy lime orange party pet pink purple
    red rosy sad silver white wonder yellow"""

_PROPERTIES = {
    "you": "moves with your keys; all that are YOU move at once",
    "you2": "is YOU, but moves with up2, down2, left2 and right2",
    "3d": "is YOU in first person: up steps forward, and left and right turn",
    "win": "passes the level when it shares a cell with YOU, or is YOU itself",
    "stop": "cannot be entered",
    "push": "is pushed, a whole row at once; it blocks if the row ends at STOP or the edge",
    "pull": "blocks from the front, and follows whatever steps straight away from it",
    "swap": "trades places with what it walks into, or with what walks into it",
    "defeat": "destroys any YOU in its cell, itself included",
    "sink": "is destroyed together with anything that shares its cell",
    "hot": "destroys any MELT in its cell, itself included",
    "melt": "is destroyed in a cell with anything HOT",
    "open": "when it meets something SHUT, even through STOP, both are destroyed",
    "shut": "when it meets something OPEN, both are destroyed; alone it blocks nothing",
    "weak": "is destroyed when anything shares its cell, or when it is forced against an obstacle",
    "float": "touches only others that FLOAT (for WIN, DEFEAT, SINK and the like); STOP and PUSH "
    "work as ever",
    "move": "steps the way it faces every turn, pushes, and turns round when blocked",
    "auto": "steps the way it faces every turn, and never turns round",
    "chill": "steps in a random direction every turn",
    "shift": "every turn, moves whatever is on it one cell the way that it faces",
    "tele": "every turn, sends whatever is on it to a random other TELE of the same name",
    "fall": "drops down every turn until something solid or pushable stops it; it touches nothing "
    "on the way",
    "more": "every turn, copies itself into each side cell that has nothing solid or pushable",
    "word": "the object also reads as its own noun in rules; it is not pushable for that",
    "sleep": "takes no step of its own, even as YOU or MOVE; others can still move it",
    "still": "cannot be moved by anything",
    "safe": "cannot be destroyed",
    "phantom": "walks through every obstacle",
    "reverse": "its own steps and falls go the opposite way",
    "turn": "turns a quarter clockwise every turn",
    "deturn": "turns a quarter anticlockwise every turn",
    "back": "retraces its own past, one turn each turn",
    "hold": "whatever touches it sticks to it: it is carried along and takes no step of its own",
    "boom": "destroys itself and all in its cell; each further BOOM rule reaches one cell more",
    "broken": "no other rule applies to it",
    "revert": "turns back into what it first was",
    "hide": "is invisible, and acts as before",
    "bonus": "is collected when YOU touch it; that is no win",
    "end": "starts the game's ending when YOU touch it",
    "done": "vanishes for good; ALL IS DONE ends the level",
    "select": "is a map's cursor: your keys move it along open paths and levels",
    **{side: f"makes it face {side}, and does not move it" for side in _SIDES},
    **{f"nudge{side}": f"steps {side} every turn, and keeps its facing" for side in _SIDES},
    **{f"locked{side}": f"cannot move {side}" for side in _SIDES},
    **{
        f"fall{side}": f"slides {side} every turn until something solid or pushable stops it"
        for side in _SIDES[:3]
    },
    **{f"power{n}": f"switches on the rules that begin with POWERED{n}" for n in ("", "2", "3")},
    **dict.fromkeys(_ONLY_LOOKS.split(), "changes only how it looks"),
}

_VERBS = {
    "is": "X IS PROPERTY gives X that property; X IS Y turns every X into a Y, unless X IS X",
    "has": "X HAS Y: an X that is destroyed leaves a Y in its cell",
    "make": "X MAKE Y: every turn, each X puts a Y in its cell if none is there",
    "write": "X WRITE Y: each X turns into the word Y",
    "become": "X BECOME Y: each X turns into a Y, even while X IS X",
    "eat": "X EAT Y: an X destroys any Y that it touches",
    "fear": "X FEAR Y: every turn, an X steps away from a Y beside it",
    "follow": "X FOLLOW Y: each X turns to face the nearest Y, and does not move for that",
    "mimic": "X MIMIC Y: every rule about Y holds for X too",
    "play": "X PLAY NOTE only makes a sound",
    "and": "joins nouns, properties or conditions: X AND Y IS P AND Q makes four rules",
    "not": "X IS NOT P cancels X IS P; NOT X means every other object; X IS NOT X removes X; "
    "before a condition it means the opposite",
}

_CONDITIONS = {
    "on": "X ON Y IS P: only an X that shares its cell with a Y",
    "near": "X NEAR Y IS P: only an X with a Y in its cell or the eight around it",
    "nextto": "X NEXTTO Y IS P: only an X with a Y in one of the four cells beside it",
    "facing": "X FACING Y IS P: only an X with a Y in the cell ahead; Y may be a direction",
    "facedby": "X FACEDBY Y IS P: only an X that a Y beside it faces",
    "seeing": "X SEEING Y IS P: only an X with a Y straight ahead, and nothing solid between",
    "without": "X WITHOUT Y IS P: only while the level has no Y",
    "feeling": "X FEELING Q IS P: only an X that has the property Q",
    "above": "X ABOVE Y IS P: only an X with a Y anywhere below it in its column",
    "below": "X BELOW Y IS P: only an X with a Y anywhere above it in its column",
    "besideleft": "X BESIDELEFT Y IS P: only an X with a Y anywhere to its right in its row",
    "besideright": "X BESIDERIGHT Y IS P: only an X with a Y anywhere to its left in its row",
    "lonely": "LONELY X IS P: only an X that is alone in its cell",
    "idle": "IDLE X IS P: only on a turn when you wait",
    "often": "OFTEN X IS P: by chance, three times in four",
    "seldom": "SELDOM X IS P: by chance, one time in six",
    **{
        f"powered{n}": f"POWERED{n} X IS P: only while something is POWER{n}"
        for n in ("", "2", "3")
    },
}

_SPECIAL_NOUNS = {
    "text": "every word tile; X IS TEXT turns each X into the word X",
    "empty": "every cell with nothing in it; X IS EMPTY removes X",
    "all": "every kind of object, but not TEXT, EMPTY or LEVEL; X IS ALL adds one of each to X",
    "level": "the level itself, which touches all that does not FLOAT, and any level icon; "
    "LEVEL IS NOUN ends the level without a win",
    "cursor": "a map's cursor",
    **{
        f"group{n}": f"X IS GROUP{n} makes X a member; a rule about GROUP{n} holds for each member"
        for n in ("", "2", "3")
    },
}

MEANINGS = _PROPERTIES | _VERBS | _CONDITIONS | _SPECIAL_NOUNS
LETTERS = "letters"
_SPELLING = "letter tiles in a row or column spell a word, which reads as if it were one tile"


def meaning_of(word: str) -> tuple[str, str] | None:
    """The heading under which a word is explained, and the line. A plain noun needs none."""
    if word == LETTERS or (word in WORDS and WORDS[word].type == WordType.LETTER):
        return LETTERS, _SPELLING
    return (word.upper(), MEANINGS[word]) if word in MEANINGS else None


def meanings_on(board: Board) -> dict[str, str]:
    """Of the words on tiles, and of those that letters or objects spell in a rule."""
    words = {unit.word for unit in board.units if unit.word}
    words.update(*(rule.text.split() for rule in board.rules if not rule.base))
    return dict(filter(None, map(meaning_of, sorted(words))))
