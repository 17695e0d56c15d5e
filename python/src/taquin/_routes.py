"""A method for each route of the engine."""

from collections.abc import Mapping
from typing import Any, TypeVar, Unpack

from numpy.typing import ArrayLike

from taquin import fields as f
from taquin import records as r
from taquin._client import Client

R = TypeVar("R", bound=r.Record)
StateLike = ArrayLike | Mapping[str, Any]


def _as_lists(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Put a lone algorithm, heuristic or weight in a list."""
    choices = ("algorithm", "heuristic", "weight")
    return {
        name: [value] if name in choices and isinstance(value, str | float | int) else value
        for name, value in fields.items()
    }


class Routes(Client):
    """The verbs. A board is text in any form that the command line reads, a list or an array."""

    def request(self, route: str, /, **fields: Any) -> dict[str, Any]:
        """Return the JSON of any route, such as "game/review". Of a stream it is the last line."""
        return self._ask(r.Record, route, fields).json

    def _ask(self, kind: type[R], route: str, fields: Mapping[str, Any], **more: Any) -> R:
        request = f.written(route, {**fields, **more})
        return kind(self._running().call(route, request)["answer"], request)

    def solve(self, board: ArrayLike | None = None, **fields: Unpack[f.Solve]) -> r.Solution:
        """Find a short solution, and prove it shortest where time allows.

        Up to 16 cells are searched until the proof, a larger board for 2 s, and blocks for 30 s.
        `time` and `optimal` change that. An unsolvable board is an answer, not an error.
        `next` adds the best first moves, and `all` every shortest solution.
        """
        return self._ask(r.Solution, "solve", fields, board=board)

    def check(self, board: ArrayLike | None = None, **fields: Unpack[f.Check]) -> r.Check:
        """Tell whether a board can reach its goal, and why. `explain` adds the working."""
        return self._ask(r.Check, "check", fields, board=board)

    def verify(
        self,
        board: ArrayLike | None = None,
        moves: f.Moves | None = None,
        **fields: Unpack[f.Verify],
    ) -> r.Verdict:
        """Replay moves, and compare them with the shortest solution.

        With `extract` they may be prose, of which the final answer counts. Without a
        `move_style` they are read in the one that suits them best.
        """
        return self._ask(r.Verdict, "verify", fields, board=board, moves=moves)

    def improve(
        self,
        board: ArrayLike | None = None,
        moves: f.Moves | None = None,
        **fields: Unpack[f.Improve],
    ) -> r.Improvement:
        """Shorten a solution, and show where it lost moves. `local` only replaces stretches."""
        return self._ask(r.Improvement, "improve", fields, board=board, moves=moves)

    def scramble(self, board: ArrayLike | None = None, **fields: Unpack[f.Scramble]) -> r.Scrambles:
        """Deal solvable boards of a `size` or a `goal`, at random or at a proven `distance`.

        A `board` shows a set of blocks. `Space.deal` gives boards as an array.
        """
        return self._ask(r.Scrambles, "scramble", fields, board=board)

    def census(self, board: ArrayLike | None = None, **fields: Unpack[f.Census]) -> r.Census:
        """Count the boards at each distance from a goal. Blocks need a `board`."""
        return self._ask(r.Census, "census", fields, board=board)

    def search(self, board: ArrayLike | None = None, **fields: Unpack[f.Search]) -> r.Trace:
        """Trace a textbook `algorithm` with a `heuristic`, for up to `max_nodes` (5,000)."""
        return self._ask(r.Trace, "search", fields, board=board)

    def estimate(self, board: ArrayLike | None = None, **fields: Unpack[f.Estimate]) -> r.Estimates:
        """Give the value of each standard heuristic, without a search."""
        return self._ask(r.Estimates, "estimate", _as_lists(fields), board=board)

    def compare(self, board: ArrayLike | None = None, **fields: Unpack[f.Compare]) -> r.Comparison:
        """Run several textbook searches, each for up to `time` (1 s), and count their work."""
        return self._ask(r.Comparison, "compare", _as_lists(fields), board=board)

    def convert(
        self,
        board: ArrayLike | None = None,
        moves: f.Moves | None = None,
        **fields: Unpack[f.Convert],
    ) -> r.Conversion:
        """Write a board in another program's format (`to`), or for another goal (`to_goal`)."""
        return self._ask(r.Conversion, "convert", fields, board=board, moves=moves)

    def render(
        self,
        board: ArrayLike | None = None,
        moves: f.Moves | None = None,
        **fields: Unpack[f.Render],
    ) -> r.Picture:
        """Draw a board, some moves, or with `solve` a solution."""
        return self._ask(r.Picture, "render", fields, board=board, moves=moves)

    def puzzle_solve(
        self,
        puzzle: f.Puzzle | None = None,
        state: StateLike | None = None,
        **fields: Unpack[f.PuzzleSolve],
    ) -> r.PuzzleSolution:
        """Solve a `state` or a `scramble` of a general puzzle, by default for up to 10 s."""
        return self._ask(r.PuzzleSolution, "puzzle/solve", fields, puzzle=puzzle, state=state)

    def puzzle_verify(
        self,
        puzzle: f.Puzzle | None = None,
        state: StateLike | None = None,
        moves: f.Moves | None = None,
        **fields: Unpack[f.PuzzleVerify],
    ) -> r.PuzzleVerdict:
        """Replay moves of a general puzzle, and compare them with the shortest solution."""
        given = {"puzzle": puzzle, "state": state, "moves": moves}
        return self._ask(r.PuzzleVerdict, "puzzle/verify", fields, **given)

    def puzzle_improve(
        self,
        puzzle: f.Puzzle | None = None,
        state: StateLike | None = None,
        moves: f.Moves | None = None,
        **fields: Unpack[f.PuzzleImprove],
    ) -> r.PuzzleImprovement:
        """Shorten a solution of a general puzzle, and show where it lost moves."""
        given = {"puzzle": puzzle, "state": state, "moves": moves}
        return self._ask(r.PuzzleImprovement, "puzzle/improve", fields, **given)

    def puzzle_scramble(
        self, puzzle: f.Puzzle | None = None, **fields: Unpack[f.PuzzleScramble]
    ) -> r.PuzzleScrambles:
        """Deal states at random, at a proven `distance`, or after a `walk` of random moves."""
        return self._ask(r.PuzzleScrambles, "puzzle/scramble", fields, puzzle=puzzle)

    def puzzle_census(
        self, puzzle: f.Puzzle | None = None, **fields: Unpack[f.PuzzleCensus]
    ) -> r.PuzzleCensus:
        """Count the states of a general puzzle at each distance from its start."""
        return self._ask(r.PuzzleCensus, "puzzle/census", fields, puzzle=puzzle)

    def puzzle_info(
        self, puzzle: f.Puzzle | None = None, **fields: Unpack[f.Measured]
    ) -> r.PuzzleInfo:
        """Count a general puzzle's states, orbits and symmetries, without a search."""
        return self._ask(r.PuzzleInfo, "puzzle/info", fields, puzzle=puzzle)

    def puzzle_apply(
        self,
        puzzle: f.Puzzle | None = None,
        state: StateLike | None = None,
        moves: f.Moves | None = None,
        *,
        definition: str | None = None,
    ) -> r.Applied:
        """Make some moves, by default from the start. Give the state, their cycles and order."""
        given = {"puzzle": puzzle, "state": state, "moves": moves, "definition": definition}
        return self._ask(r.Applied, "puzzle/apply", given)

    def puzzle_render(
        self,
        puzzle: f.Puzzle | None = None,
        state: StateLike | None = None,
        moves: f.Moves | None = None,
        **fields: Unpack[f.PuzzleRender],
    ) -> r.Picture:
        """Draw a state of a general puzzle, some moves, or with `solve` a solution."""
        given = {"puzzle": puzzle, "state": state, "moves": moves}
        return self._ask(r.Picture, "puzzle/render", fields, **given)

    def puzzle_list(self) -> r.Families:
        """List the built-in puzzles."""
        return self._ask(r.Families, "puzzle/list", {})

    def perm_rank(
        self, perm: ArrayLike, of: ArrayLike | None = None, **fields: Unpack[f.Ranking]
    ) -> r.Ranked:
        """Give the rank of one permutation of any symbols. `rank` takes arrays of many."""
        return self._ask(r.Ranked, "perm/rank", fields, perm=perm, of=of)

    def perm_unrank(
        self, rank: int, of: ArrayLike, take: int | None = None, **fields: Unpack[f.Ranking]
    ) -> r.Ranked:
        """Give the permutation of some symbols that has a rank. `unrank` takes arrays of many."""
        return self._ask(r.Ranked, "perm/unrank", fields, rank=rank, of=of, take=take)

    def perm_list(
        self, of: ArrayLike, take: int | None = None, **fields: Unpack[f.PermList]
    ) -> r.Permutations:
        """List up to `count` (1,000) permutations in order."""
        return self._ask(r.Permutations, "perm/list", fields, of=of, take=take)

    def perm_count(
        self, of: ArrayLike, take: int | None = None, **fields: Unpack[f.Numbering]
    ) -> r.PermCount:
        """Count the permutations of some symbols, or of `take` of them."""
        return self._ask(r.PermCount, "perm/count", fields, of=of, take=take)

    def perm_info(
        self, perm: ArrayLike, of: ArrayLike | None = None, **fields: Unpack[f.Spelled]
    ) -> r.PermInfo:
        """Give the parity, inversions, digits, cycles and inverse of a permutation."""
        return self._ask(r.PermInfo, "perm/info", fields, perm=perm, of=of)
