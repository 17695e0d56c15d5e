"""Graded tasks for a language model, with their prompts."""

from dataclasses import dataclass, field
from typing import Any

from taquin.space import Space

ASK = (
    "Find a solution with as few moves as you can. "
    "End your reply with the moves, between <answer> and </answer>."
)

SLIDING_MOVES = (
    "A move slides a tile that is next to the empty cell into it. Write U, D, L or R for the "
    "direction in which that tile slides: up, down, left or right."
)
PUSHES = "Several slides in one direction count as one move: write each, as in UU."
PIECES = {
    "tiles": "Each cell with a label is a tile.",
    "blocks": "The cells with one label are one rigid piece.",
    "cars": "The cells with one label are one car, which moves only along its length.",
}
METRICS = {
    "single": "A move slides one piece by one cell.",
    "slide": "A move slides one piece any distance in a straight line.",
    "piece": "A move slides one piece along any path, which may turn corners.",
}
BLOCK_MOVES = (
    "A piece slides only over empty cells. Write a move as the piece's label, a colon, and U, D, "
    "L or R (up, down, left, right) for each cell that it goes, such as {example}."
)
BY_CELL = "Name a tile whose label repeats by its row and column, counted from 1: r2c3:U."


@dataclass(frozen=True)
class Task:
    """A puzzle for a model. Show it only the `prompt`, and give its reply to `Solver.score`.

    All of it is plain JSON: `Task(**dataclasses.asdict(task))` is the same task.
    """

    prompt: str = field(repr=False)
    state: str
    """The board or state, as text."""
    distance: int
    """The length of a shortest solution."""
    fields: dict[str, Any] = field(repr=False)
    """The puzzle and its goal, as keyword arguments of a solver."""


def task(space: Space, state: str, distance: int) -> Task:
    """Return a task whose prompt has the rules, a state, the goal and the form of the answer."""
    describe = _general if space.kind == "puzzle" else _sliding
    return Task("\n\n".join([*describe(space, state), ASK]), str(state), distance, space._puzzle())


def _grid(board: str, space: Space) -> str:
    rows = [row.split() if " " in board else list(row) for row in board.split("/") if row]
    if space.kind == "sliding" and "0" not in space.labels.values():
        rows = [["." if cell == "0" else cell for cell in row] for row in rows]
    width = max(len(cell) for row in rows for cell in row)
    return "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)


def _sliding(space: Space, board: str) -> list[str]:
    goal = space._described["goals"][0]
    legend = [f'This is a sliding puzzle. "{space.labels.get(0, ".")}" is an empty cell.']
    if -1 in space.labels:
        legend.append('"=" is a wall, which never moves.')
    if "?" in goal:
        legend.append('In the goal, "?" is a cell that may hold anything.')
    rules = [SLIDING_MOVES, PUSHES] if space.metric == "multi" else [SLIDING_MOVES]
    if space.kind == "blocks":
        label = space.labels[max(space.labels)]
        example = f"{label}:U" if space.metric == "single" else f"{label}:UU"
        rules = [PIECES[space._described["pieces"]], METRICS[space.metric]]
        rules.append(BLOCK_MOVES.format(example=example))
        if any("#" in action for action in space.actions):
            rules.append(BY_CELL)
    boards = [f"Board:\n{_grid(board, space)}", f"Goal:\n{_grid(goal, space)}"]
    return [" ".join(legend), *boards, " ".join(rules)]


def _general(space: Space, state: str) -> list[str]:
    described = space._described
    legend = [
        f"This puzzle has {space.shape[0]} cells, numbered from 1.",
        "A state lists the piece in each cell in turn.",
    ]
    rules = [
        "Each move below lists, for each cell in turn, the cell whose piece comes to it.",
        "Write the moves' names, with spaces between them.",
    ]
    if any("/" in goal for goal in described["goals"]):
        legend.append("Slashes only group the cells.")
    if any("?" in goal for goal in described["goals"]):
        legend.append('In a goal, "?" stands for anything.')
    if orientations := described.get("orientations"):
        legend.append("7:2 is the piece 7 in orientation 2, and 7 alone is in orientation 0.")
        legend.append(f"The cells have so many orientations: {' '.join(map(str, orientations))}.")
        rules.insert(1, "+1 adds 1 to that piece's orientation, modulo the cell's number of them.")
    moves = []
    for name, effect in zip(space.actions, described["effects"], strict=True):
        twists = effect["twists"] or [0] * len(effect["from"])
        sources = zip(effect["from"], twists, strict=True)
        cells = (f"{cell + 1}+{twist}" if twist else f"{cell + 1}" for cell, twist in sources)
        moves.append(f"{name}: {' '.join(cells)}")
    heading = "Goal:" if len(described["goals"]) == 1 else "Goals, of which any one will do:"
    goals = "\n".join([heading, *described["goals"]])
    return [" ".join(legend), f"State:\n{state}", goals, " ".join(rules), "\n".join(moves)]
