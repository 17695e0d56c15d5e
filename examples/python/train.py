"""Train a small network on exact distances, and measure how far from shortest it plays.

Needs the taquin package. See docs/python.md.
"""

import numpy as np
from numpy.typing import NDArray

import taquin

Floats = NDArray[np.float32]
Boards = NDArray[np.int16]
HIDDEN, BATCH, UPDATES, RATE = 256, 128, 8000, 0.1
WIDTH, MOST_MOVES = 20, 100
random = np.random.default_rng(1)


def features(boards: Boards) -> Floats:
    """Return one input for each tile on each cell."""
    return np.eye(9, dtype=np.float32)[boards].reshape(len(boards), 81)


class Network:
    """Estimates a board's distance, with one hidden layer."""

    def __init__(self) -> None:
        self.first = random.normal(0, 0.3, (81, HIDDEN)).astype(np.float32)
        self.second = random.normal(0, 0.05, HIDDEN).astype(np.float32)

    def estimate(self, boards: Boards) -> Floats:
        """Return the estimates."""
        estimates: Floats = np.maximum(features(boards) @ self.first, 0) @ self.second
        return estimates

    def learn(self, boards: Boards, distances: Floats, rate: float) -> None:
        """Take a step of gradient descent on the squared error."""
        inputs = features(boards)
        hidden = np.maximum(inputs @ self.first, 0)
        slope = (hidden @ self.second - distances) * (rate / len(boards))
        self.first -= inputs.T @ (np.outer(slope, self.second) * (hidden > 0))
        self.second -= slope @ hidden / HIDDEN


def play(solver: taquin.Solver, space: taquin.Space, network: Network, board: Boards) -> float:
    """Return the length of a solution, or NaN. After each move only the best few boards go on."""
    beam, seen = board[np.newaxis], solver.rank([board])
    for length in range(1, MOST_MOVES + 1):
        after, _, solved = space.step(beam.repeat(4, axis=0), np.tile(range(4), len(beam)))
        if solved.any():
            return length
        ranks, places = np.unique(solver.rank(after), return_index=True)
        after = after[places[~np.isin(ranks, seen)]]
        beam = after[network.estimate(after).argsort()[:WIDTH]]
        seen = np.append(seen, solver.rank(beam))
    return np.nan


def main() -> None:
    """Learn from up to 2,000 boards at each distance, and play others."""
    with taquin.Solver() as solver:
        space = solver.space(size="3x3")
        boards, distances = space.deal(distance=(0, 31), each=2000, seed=1)
        network = Network()
        for update in range(UPDATES):
            batch = random.integers(len(boards), size=BATCH)
            labels = distances[batch].astype(np.float32)
            network.learn(boards[batch], labels, RATE * (1 - update / UPDATES))

        test = space.deal(count=200, seed=2).states
        test = test[~np.isin(solver.rank(test), solver.rank(boards))][:100]
        excess = [play(solver, space, network, board) for board in test] - space.distances(test)
        print(f"solved {np.isfinite(excess).sum()} of {len(test)} new boards", end=", ")
        print(f"{np.sum(excess == 0)} in the fewest moves; mean excess {np.nanmean(excess):.1f}")


if __name__ == "__main__":
    main()
