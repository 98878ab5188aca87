"""Breadth-first search on a text maze, with its workings on show."""

from .grids import Grid
from .loading import loads
from .routes import Route


class MazeSolver:
    """Points here are [x, y], from the top left. The search looks east, south, west, north."""

    def __init__(self, text: str) -> None:
        self._maze = loads(text)
        if not isinstance(self._maze, Grid):
            raise ValueError("the text is not a maze")
        self._route: Route | None = None

        self.maze_array: list[list[str]] = self._maze.characters.tolist()
        """Rows of characters."""
        self.node_queue: list[list[int]] = []
        """The points that have been discovered and still wait their turn."""
        self.visited_nodes: list[list[int]] = []
        """Every point that has been discovered, in that order."""
        self.traveled_path: list[list[list[int]]] = []
        """The breadcrumbs: each of those as [point, the point that it was reached from]."""
        self.solution_path: list[list[int]] = []
        """From the start to the goal. It is empty until solved, and if there is no way."""

    def solve(self, steps: int | None = None) -> list[list[int]]:
        """Searches, and returns `solution_path`. With `steps`, stops after that many turns."""
        if steps is not None and steps < 1:
            raise ValueError(f"steps must be 1 or more, not {steps}")
        self._route = route = self._maze.route(algorithm="bfs", trace=True, max_nodes=steps or 0)
        self.traveled_path = route.trace[:, :, ::-1].tolist()
        self.visited_nodes = [point for point, _ in self.traveled_path]
        self.node_queue = self.visited_nodes[route.expanded :]
        self.solution_path = route.path[:, ::-1].tolist() if route.status == "found" else []
        return self.solution_path

    def display_solution(self) -> str:
        """Prints the maze with dots on the route, and returns that text."""
        text: str = self._maze.route(algorithm="bfs").draw().text()
        print(text, end="")
        return text

    def _repr_svg_(self) -> str | None:
        return (self._route or self._maze)._repr_svg_()
