from tests.release.surface import current, released, removals, shown_in_docs


def test_nothing_that_was_released_is_gone():
    before = released()
    assert "--expect-moved-delta" in before["command puzzlehand baba check-moves"]
    assert removals(before, current()) == []


def test_only_what_the_docs_show_is_pinned():
    assert removals(released(), shown_in_docs(released())) == []
    assert shown_in_docs({"command": {"--pack", "--in-no-doc"}}) == {"command": {"--pack"}}


def test_an_addition_is_allowed_and_a_removal_is_named():
    before = {"tool a": {"x", "y"}, "tool b": set()}
    assert removals(before, {"tool a": {"x", "z"}, "tool c": set()}) == ["tool a y", "tool b"]
