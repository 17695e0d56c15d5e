"""Measures the figures of docs/performance.md on one thread, as both processes' processor time.

It reads the engine's time from /proc, and so needs Linux.
"""

import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import numpy as np

import taquin


def seconds(solver: taquin.Solver, work: Callable[[], object]) -> float:
    """Return the processor time that some work takes."""

    def now() -> float:
        threads = Path(f"/proc/{solver._running()._process.pid}/task").glob("*/schedstat")
        return time.process_time() + sum(int(t.read_text().split()[0]) for t in threads) / 1e9

    before = now()
    work()
    return now() - before


def environment(solver: taquin.Solver, count: int, steps: int) -> None:
    """Play the best action, so that an episode ends, and another is dealt, every 21 steps."""
    env = gymnasium.make_vec("taquin/Sliding-v0", count, distance=20, exact=True, solver=solver)
    _, info = env.reset(seed=1)
    for _ in range(steps):
        *_, info = env.step(info["best_actions"].argmax(axis=1))


def main() -> None:
    """Print the figures."""
    with taquin.Solver(threads=1) as solver:
        texts = [str(dealt.board) for dealt in solver.scramble(size="3x3", count=5000).boards]
        took = seconds(solver, lambda: [solver.solve(text).length for text in texts])
        print(f"one 3x3 solve: {took / len(texts) * 1e6:.0f} µs")

        boards = np.random.default_rng(1).permuted(np.tile(np.arange(9), (10**6, 1)), axis=1)
        took = seconds(solver, lambda: solver.distances(boards.reshape(-1, 3, 3)))
        print(f"a million 3x3 distances: {took:.2f} s")

        fifteens = solver.space(size="4x4").deal(count=1000, seed=1).states
        solver.distances(fifteens)  # which loads the tables
        took = seconds(solver, lambda: solver.distances(fifteens))
        print(f"a thousand 4x4 distances: {took:.2f} s")

        took = seconds(solver, lambda: environment(solver, 256, 2000))
        print(f"256 environments of 3x3: {256 * 2000 / took:,.0f} steps a second")


if __name__ == "__main__":
    main()
