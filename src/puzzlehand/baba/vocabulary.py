"""The words of the game's editor and campaign, and how each fits into a sentence."""

from puzzlehand.baba.level import Word, WordType
from puzzlehand.core.moves import ARROWS

_NOUNS = """
    algae all arrow baba badbad banana bat bed bee belt bird blob boat boba bog bolt bomb bone
    book bottle box brain brick bubble bucket bug burger cactus cake car cart cash cat chair
    cheese chili circle cliff clock cloud cog crab crystal cup cursor dog donut door dot drink
    drum dust ear egg empty eye fence fire fish flag flower fofo foliage foot fort fox frog fruit
    fungi fungus gate gem ghost grass group group2 group3 guitar hand hedge hihat house husk
    husks ice it jelly jiji keke key knight ladder lamp lava leaf level lever lift lily line
    lizard lock love me mirror monitor monster moon no nose orb palm pants paper pawn piano
    pillar pipe pixel pizza plane planet plank potato pumpkin reed ring road robot rock rocket
    rose rubble sax scissors seed shell shirt shovel sign skull spike sprout square star statue
    stick stump sun sword table teeth text tile tower track train tree trees triangle trumpet
    turnip turtle ufo vase vine wall water what wind worm yes
    anni door2 image robaba selector violet
"""
"""The last line holds those that only official levels have."""
_PROPERTIES = """
    3d angry auto back best black blue bonus boom broken brown chill cyan defeat deturn done down
    end fall fallleft fallright fallup float green grey happy hide hold hot left lime lockeddown
    lockedleft lockedright lockedup melt more move nudgedown nudgeleft nudgeright nudgeup open
    orange party pet phantom pink power power2 power3 pull purple push red reverse revert right
    rosy sad safe select shift shut silver sink sleep still stop swap tele turn up weak white win
    wonder word yellow you you2
"""
_LETTERS = (
    "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 ab ba flat sharp"
)
_NOTE = 8
"""The type of what PLAY takes."""

_KINDS = (
    (_NOUNS, Word(WordType.NOUN)),
    (_PROPERTIES, Word(WordType.PROPERTY)),
    (_LETTERS, Word(WordType.LETTER)),
    ("is write", Word(WordType.VERB, (WordType.NOUN, WordType.PROPERTY))),
    ("become eat fear follow has make mimic", Word(WordType.VERB)),
    ("play", Word(WordType.VERB, (_NOTE,))),
    ("idle lonely often powered powered2 powered3 seldom", Word(WordType.PREFIX)),
    (
        "above below besideleft besideright facedby near nextto on seeing without",
        Word(WordType.INFIX),
    ),
    ("facing", Word(WordType.INFIX, extra_arguments=tuple(arrow.value for arrow in ARROWS))),
    ("feeling", Word(WordType.INFIX, (WordType.PROPERTY,))),
    ("not", Word(WordType.NOT)),
    ("and", Word(WordType.AND)),
)

WORDS: dict[str, Word] = {name: word for names, word in _KINDS for name in names.split()}
"""By name, without `text_`."""

ABSTRACT_NOUNS = frozenset({"all", "empty", "group", "group2", "group3", "text"})
"""Nouns that no object is named after."""

OBJECTS = frozenset(_NOUNS.split()) - ABSTRACT_NOUNS
