"""Use taquin from Python: load a labelled set into NumPy, and ask for exact distances.

Needs NumPy, and the taquin command on the PATH.
"""

import json
import subprocess
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Tiles = NDArray[np.int16]


class Answer(NamedTuple):
    """The distance of a board, or None if it is unsolvable, and its best first moves."""

    distance: int | None
    next_moves: list[str]


class Oracle:
    """Keeps one taquin process open, so that its tables are loaded only once."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            ["taquin", "solve", "--goal=last", "--optimal", "--next", "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, board: Tiles) -> Answer:
        """Solve a board, given as rows of tiles with 0 for the blank."""
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        print(json.dumps({"board": board.tolist()}), file=stdin, flush=True)
        result = json.loads(stdout.readline())
        if "error" in result:
            raise ValueError(result["error"])
        if result["stopped"]:
            raise RuntimeError(f"no proof: stopped by {result['stopped']}")
        return Answer(result["length"], result["next_moves"] or [])

    def close(self) -> None:
        """End the process."""
        self._process.communicate()


def labelled_set(size: str, distances: str, each: int, seed: int) -> tuple[Tiles, Tiles]:
    """Deal boards of shape (count, height, width), and their proven distances."""
    command = ["taquin", "scramble", "--json", f"--size={size}", f"--seed={seed}"]
    command += [f"--distance={distances}", f"--each={each}"]
    rows = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
    boards = [[line.split() for line in row["board"].split("/")] for row in rows]
    lengths = [row["length"] for row in rows]
    return np.array(boards, dtype=np.int16), np.array(lengths, dtype=np.int16)


def main() -> None:
    """Load a small set, and ask the oracle about each of its boards."""
    boards, distances = labelled_set("4x4", "5-40", each=10, seed=1)
    print(f"boards {boards.shape}, mean distance {distances.mean():.1f}")
    oracle = Oracle()
    try:
        answers = np.array([oracle.ask(board).distance for board in boards])
        print(f"the oracle agrees on {np.sum(answers == distances)} of {len(boards)}")
        print(oracle.ask(np.array([[8, 6, 7], [2, 5, 4], [3, 0, 1]])))
        print(oracle.ask(np.array([[2, 1], [3, 0]])))
    finally:
        oracle.close()


if __name__ == "__main__":
    main()
