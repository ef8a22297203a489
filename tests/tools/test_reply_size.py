from statistics import median

import pytest

from puzzlehand.baba.packs.folders import open_pack
from tests.needs import shared_data
from tests.playing import Agent


@pytest.mark.parametrize("world", ["baba", "new_adv"])
def test_read_state_is_short_on_official_levels(world):
    pack = str(shared_data(f"baba-install/Data/Worlds/{world}"))
    agent, sizes = Agent(pack=pack), []
    for level in open_pack(pack).level_ids():
        agent.navigate_next(target=level)
        answer = agent.read_state()
        assert "Grid" in answer
        sizes.append(len(answer.text))
    assert median(sizes) <= 1300
    assert max(sizes) <= 6000
