from collections import deque

import pytest

import taquin


@pytest.fixture(scope="session")
def solver():
    with taquin.Solver(threads=2, memory="512MiB") as solver:
        yield solver


def slides(cells, width):
    """Yield each action of a board with one blank, with the board that it makes."""
    blank = cells.index(0)
    for action, (down, right) in enumerate([(1, 0), (0, 1), (0, -1), (-1, 0)]):
        row, column = blank // width + down, blank % width + right
        if 0 <= row < len(cells) // width and 0 <= column < width:
            after = list(cells)
            after[blank], after[row * width + column] = cells[row * width + column], 0
            yield action, tuple(after)


def breadth_first(goal, neighbours):
    distances, queue = {goal: 0}, deque([goal])
    while queue:
        state = queue.popleft()
        for after in neighbours(state):
            if after not in distances:
                distances[after] = distances[state] + 1
                queue.append(after)
    return distances


@pytest.fixture(scope="session")
def eight():
    """The distance of each solvable 3×3 board, by a plain search."""
    return breadth_first((*range(1, 9), 0), lambda cells: (c for _, c in slides(cells, 3)))
