"""Made first-release.pickle.gz with Wendway 0.1.0. Run it only with that release."""

import gzip
import pickle
from pathlib import Path

import numpy as np
import wendway

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[2] / "examples"

costs = 1 + np.arange(48.0).reshape(6, 8) * 7 % 5
costs[1:5, 3] = 0
solid = np.zeros((8, 3, 3), bool)
solid[:, 0] = True
built = wendway.World(solid)
built[4, 1, 1] = "oak_slab[type=top]"
tower = wendway.loads((EXAMPLES / "tower.schem").read_bytes())
tower[0, 9, 0] = "chest"
weighted, quest = wendway.Grid(costs), wendway.Quest("2 3 9\nCHD\nPCC\n")

samples = {
    "weighted": wendway.Grid(costs).prepare(neighbors=8),
    "uniform": wendway.Grid(3 * (costs > 0)).prepare(),
    "marked": wendway.loads("S..\n##.\nG..\n"),
    "posts": wendway.load(EXAMPLES / "mouse.txt"),
    "level": wendway.Level("2EGFH2"),
    "quest": quest,
    "built": built,
    "schematic": tower,
    "cave": wendway.generate_cave(12, 8, 12, seed=1),
    "route": weighted.route((0, 0), (5, 7), trace=True),
    "routes": weighted.routes((0, 0), [(5, 7), (2, 3)]),
    "flow": weighted.flow((0, 0)),
    "tour": weighted.tour((0, 0), [(5, 7), (0, 7)]),
    "solution": quest.solve(),
    "world_route": built.route((0, 1, 0), (7, 1, 0)),
    "contour": built.contour((0, 1, 0), "east", "down"),
}
(HERE / "first-release.pickle.gz").write_bytes(gzip.compress(pickle.dumps(samples, 4), mtime=0))
