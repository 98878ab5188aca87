"""Every published Moving AI length, by the online search and through an index."""

import pytest

pytestmark = pytest.mark.conformance


@pytest.mark.parametrize("prepare", ["never", "always"])
def test_every_scenario_length_is_reproduced(wendway, data, prepare):
    # The Warcraft III lengths follow an older rule of movement.
    scenarios = [path for path in data.glob("movingai/*/*.scen") if path.parent.name != "wc3"]
    assert scenarios
    for scenario in scenarios:
        rows = scenario.read_text().splitlines()[1:]
        lengths = [float(row.split()[-1]) for row in rows if row.strip()]
        batch = wendway.json("batch", scenario.with_suffix(""), scenario, "--prepare", prepare)
        costs = [result["cost"] for result in batch["results"]]
        # Some files round to two decimals, and some to six figures.
        assert costs == pytest.approx(lengths, abs=0.0051, rel=6e-6), scenario.name
