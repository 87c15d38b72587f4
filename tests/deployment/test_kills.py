import pytest

from tests.deployment.kills import VICTIMS, kill_test


@pytest.mark.parametrize(("name", "kills"), [("single", 4), ("team", 8)])
def test_kills_harm_nothing(name, kills):
    tally, checked = kill_test(name, kills, seed=1)
    assert [tally[victim, "kills"] for victim in VICTIMS[name]] == [2] * len(VICTIMS[name])
    assert checked.keys() >= {"judgments", "runs", "edits", "rebuilds", "looks at imports"}
