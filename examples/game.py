"""A small game loop: two kinds of unit chase the player and block one another."""

import wendway

GRASS, WATER, WALL = 0, 1, 2
ROWS = [
    "..........#.......",
    "....~~~...#.......",
    "...~~~~~..........",
    "....~~~...#.......",
    "..........#.......",
]
PLAYER = (2, 16)
GATE, GATE_SHUTS, BREACH = (2, 10), 6, (4, 10)

terrain = wendway.Grid([[".~#".index(tile) for tile in row] for row in ROWS])
grids = {
    "k": terrain.with_legend({GRASS: 1, WATER: 0, WALL: 0}),  # knights keep out of water
    "f": terrain.with_legend({GRASS: 2, WATER: 1, WALL: 0}),  # frogs prefer it
}
units = {(2, 0): "k", (1, 0): "k", (3, 0): "f"}


def take_turn() -> bool:
    """Moves each unit a step toward the player. False once none can move."""
    moved = False
    for cell, kind in list(units.items()):
        # A unit's own cell may be among those to avoid. `nearest` makes it queue behind the others.
        route = grids[kind].route(
            cell, PLAYER, avoid=list(units), neighbors=8, adjacent=True, nearest=True
        )
        if len(route.path) > 1:
            row, column = route.path[1].tolist()
            units[row, column] = units.pop(cell)
            moved = True
    return moved


def show() -> None:
    marks = {**units, PLAYER: "@"}
    for y, row in enumerate(terrain.costs):
        print("".join(marks.get((y, x), ".~#"[int(tile)]) for x, tile in enumerate(row)))


turn = 0
while take_turn():
    turn += 1
    if turn == GATE_SHUTS:  # one edit of the terrain reaches both grids
        terrain[GATE], terrain[BREACH] = WALL, GRASS
show()
print(f"Surrounded after {turn} turns.")
