"""The solver."""

import math
from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from taquin import fields as f
from taquin import records, scoring
from taquin._routes import Routes
from taquin.errors import InputError, LimitError
from taquin.scoring import Task
from taquin.space import (
    UNPROVEN,
    UNSOLVABLE,
    Distances,
    Mask,
    Space,
    States,
    as_array,
    is_text,
    whole_numbers,
)


class Solver(Routes):
    """Solves puzzles of every kind, in one process that keeps its tables. Make one, and keep it.

    Threads may share a solver. One that is forked or pickled starts a process of its own.
    Ctrl-C stops a search, and leaves the solver usable. Bad input raises `InputError`.

    Args:
        threads: the most cores to use; by default all.
        memory: the cap, as bytes or such as "2GiB"; by default a quarter of the machine's.
        progress: whether long batches show their progress on standard error, or a function of
            (done, total) to call. By default a terminal or a notebook shows it.
    """

    def space(self, **fields: Unpack[f.Spaced]) -> Space:
        """Return one puzzle, for work on arrays of its states.

        Give a `size` or a `goal` for sliding boards, a `board` with its `pieces` for blocks,
        or a `puzzle` or its `definition`.
        """
        return Space(self, fields)

    def distances(
        self, boards: ArrayLike, *, time: float | None = None, **fields: Unpack[f.Spaced]
    ) -> Distances:
        """Return the distance of each board: (n, height, width) gives (n,). -1 is unsolvable.

        The boards may also be texts, and blocks may then each have a layout of their own.
        See `Space.distances`, and `space` for other puzzles.
        """
        texts = _own_puzzles(boards, fields)
        if texts and (_differ(texts) or self._space_of(texts[:1], fields).kind == "blocks"):
            each = [self._distance(text, {**fields, "time": time}) for text in texts]
            return np.array(each, np.int32).reshape(np.shape(boards))[()]
        return self._space_of(boards, fields).distances(boards, time=time)

    def best_moves(self, boards: ArrayLike, **fields: Unpack[f.Spaced]) -> Mask:
        """Return for each board a mask of the moves that begin a shortest solution.

        (n, height, width) gives (n, 4): a tile slides up, left, right or down.
        """
        return self._space_of(boards, fields).best_moves(boards)

    def table(self, **fields: Unpack[f.Spaced]) -> NDArray[np.int16]:
        """Return the distance of every board of a small puzzle, by its `rank`. -1 is unsolvable.

        For pieces with orientations, use `Space.rank`.
        """
        return Space(self, fields).table()

    def rank(self, boards: ArrayLike, of: ArrayLike | None = None) -> NDArray[np.int64]:
        """Return the place of each board or permutation in lexicographic order, from 0.

        The first axis counts them. All must be arrangements of `of`, which is by default the
        first. Numbers may repeat. For ranks beyond 63 bits, use `perm_rank`.
        """
        cells = whole_numbers(boards, np.int16, "boards")
        if of is None and cells.size == 0:
            return np.zeros(0, np.int64)
        if of is None:
            of = cells[0] if cells.ndim > 1 else np.atleast_1d(cells)
        symbols = _symbols(of)
        axes = range(cells.ndim)
        leading = [cells.shape[:n] for n in axes if math.prod(cells.shape[n:]) == symbols.size]
        if not leading:
            raise InputError(f"boards: the shape {cells.shape} has no rows of {symbols.size}")
        answer = self._batch("arrays/rank", {"of": symbols.ravel()}, states=cells.ravel())
        ranks: NDArray[np.int64] = answer["ranks"].reshape(leading[-1])[()]
        return ranks

    def unrank(self, ranks: ArrayLike, of: ArrayLike) -> States:
        """Return the arrangement of `of` that has each rank, in its shape. 9 is range(9)."""
        numbers, symbols = whole_numbers(ranks, np.int64, "ranks"), _symbols(of)
        answer = self._batch("arrays/unrank", {"of": symbols.ravel()}, ranks=numbers.ravel())
        states: States = answer["states"]
        return states.reshape(numbers.shape + symbols.shape)

    def tasks(
        self,
        *,
        distance: f.Distance,
        count: int | None = None,
        each: int | None = None,
        seed: int | str | None = None,
        **fields: Unpack[f.Spaced],
    ) -> list[Task]:
        """Deal `count` tasks for a language model, or `each` at every proven `distance`.

        The other arguments give the puzzle, as for `space`. With a `size` and no `board`, blocks
        and cars are new levels, as `scramble` makes them.
        """
        order: f.Dealing = {"distance": distance, "count": count, "each": each, "seed": seed}
        if fields.get("pieces") in ("blocks", "cars") and not _gives_puzzle(fields):
            levels = self._ask(records.Scrambles, "scramble", {**fields, **order}).boards
            return [
                scoring.task(Space(self, {"board": level.board}), level.board, level.length or 0)
                for level in levels
            ]
        space = Space(self, fields)
        states, distances = space.deal(**order)
        dealt = zip(space.format(states), distances.tolist(), strict=True)
        return [scoring.task(space, state, length) for state, length in dealt]

    def score(self, task: Task, reply: str | None, *, time: float | None = None) -> records.Score:
        """Judge a reply in prose. The result's `credit` is from 0 to 1, and 1 for any solution.

        A reply that is wrong, illegal or without moves is a low score, not an error.
        """
        judging = {"moves": reply or "", "extract": True, "optimal": True, "time": time}
        fields = {**task.fields, **judging}
        if f.is_general(task.fields):
            return self._ask(records.PuzzleVerdict, "puzzle/verify", fields, state=task.state)
        return self._ask(records.Verdict, "verify", fields, board=task.state, move_style="tile")

    def _space_of(self, boards: ArrayLike, fields: Mapping[str, Any]) -> Space:
        """Return the space that the fields give, with what they leave to the boards."""
        if texts := _own_puzzles(boards, fields):
            if _differ(texts) and fields.get("goal") is None:
                raise InputError("boards: they differ in their goals or their pieces", "boards")
            return Space(self, {**fields, "board": texts[0]})
        if _gives_puzzle(fields) or fields.get("size") or f.tells_size(fields.get("goal")):
            return Space(self, fields)
        return Space(self, {**fields, "size": _size(as_array(boards, "boards"))})

    def _distance(self, board: str, fields: Mapping[str, Any]) -> int:
        found = self._ask(records.Solution, "solve", fields, board=board, optimal=True)
        if found.solvable is False:
            return UNSOLVABLE
        if found.optimal and found.length is not None:
            return found.length
        if fields["time"] is None:
            raise LimitError(f"{board}: the search stopped before its proof ({found.stopped})")
        return UNPROVEN


def _gives_puzzle(fields: Mapping[str, Any]) -> bool:
    return any(fields.get(name) is not None for name in ("board", "puzzle", "definition"))


def _own_puzzles(boards: ArrayLike, fields: Mapping[str, Any]) -> list[str]:
    """Return the boards if they are texts that must tell their puzzle. A `Board` stays one."""
    if _gives_puzzle(fields) or not is_text(as_array(boards, "boards")):
        return []
    return [boards] if isinstance(boards, str) else list(np.asarray(boards, dtype=object).flat)


def _differ(texts: list[str]) -> bool:
    first = getattr(texts[0], "fields", {})
    return any(getattr(text, "fields", {}) != first for text in texts)


def _size(boards: NDArray[Any]) -> str:
    """Return the size of boards that have each tile once."""
    if boards.shape == (0,):
        return "2x2"  # for no boards, any size will do
    cells = boards.shape[-1] if boards.ndim else 0
    side = math.isqrt(cells)
    is_flat = boards.ndim == 1 or (boards.ndim == 2 and (boards.size == 0 or boards.max() < cells))
    if is_flat and side > 1 and side * side == cells:
        return f"{side}x{side}"
    if is_flat or boards.ndim == 0:
        raise InputError(f"boards: the shape {boards.shape} tells no size; give one", "size")
    return f"{boards.shape[-1]}x{boards.shape[-2]}"


def _symbols(of: ArrayLike) -> States:
    symbols = whole_numbers(of, np.int16, "of")
    return symbols if symbols.ndim else np.arange(int(symbols), dtype=np.int16)
