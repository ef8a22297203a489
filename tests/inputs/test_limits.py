import pytest

from tests.inputs.oversize import FILES, LONG_CALLS, MOVES, write_oversize
from tests.inputs.samples import answer_to, arguments, write_samples


@pytest.mark.parametrize("case", FILES)
def test_a_file_over_a_limit_is_refused_by_name(case, tmp_path):
    name, limit, _ = FILES[case]
    for command in write_oversize(case, write_samples(tmp_path)):
        answer = answer_to(arguments(command, tmp_path))
        assert (answer.exit_code, f"limit of {limit}" in answer) == (2, True), (command, answer)
        assert len(answer.text.splitlines()) == 1
    (tmp_path / name).unlink()


@pytest.mark.parametrize("call", LONG_CALLS, ids=lambda call: call[:60])
def test_too_many_moves_are_refused_before_any_is_played(call, home):
    answer = answer_to(call.split())
    assert (answer.exit_code, f"limit of {MOVES}" in answer) == (2, True), answer
    assert not any(b'"type":"move"' in path.read_bytes() for path in home.rglob("journal.jsonl"))
