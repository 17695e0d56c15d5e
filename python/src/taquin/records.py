"""What a solver's methods return. The attributes are the fields of the command line's JSON.

What is not known, or was not asked for, is None. Counts and ranks are `int`, however large.
"""

import base64
import html
import os
import reprlib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, ClassVar, Literal

from taquin.boards import Board, State

Stop = Literal["time", "memory", "interrupt"]

# A notebook plays solutions of up to so many moves.
MOST_PLAYED = 1000

_short = reprlib.Repr()
_short.maxstring = _short.maxother = _short.maxlong = _short.maxlist = 200


class Record:
    """An answer. `json` has its fields as the command line writes them."""

    json: dict[str, Any]
    _shown: ClassVar[tuple[str, ...]] = ()  # by repr; by default all
    _counts: ClassVar[tuple[str, ...]] = ()  # which JSON has as text
    _lists: ClassVar[Mapping[str, type["Record"]]] = {}

    def __init__(self, answer: dict[str, Any], request: Mapping[str, Any]) -> None:
        self.__dict__.update(answer)
        self.json = answer
        for name in self._counts:
            if answer.get(name) is not None:
                setattr(self, name, int(Decimal(answer[name])))  # int refuses the longest text
        for name, kind in self._lists.items():
            setattr(self, name, [kind(item, request) for item in answer.get(name) or ()])

    def __repr__(self) -> str:
        fields = (f"{name}={_short.repr(getattr(self, name))}" for name in self._shown or self.json)
        return f"{type(self).__name__}({', '.join(fields)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.json == other.json


class OfBoard(Record):
    """An answer about a sliding board or blocks. `labels` names each tile, if it had a name."""

    id: Any = None
    board: Board
    goal: str
    pieces: str | None = None
    labels: list[str] | None = None
    hint: str | None = None

    def __init__(self, answer: dict[str, Any], request: Mapping[str, Any]) -> None:
        super().__init__(answer, request)
        if "board" in answer:
            self.board = self._board(answer["board"])

    def _board(self, text: str) -> Board:
        board = Board(text, goal=self.goal) if self.goal else Board(text)
        board._labels = self.labels
        if self.pieces:
            board.fields.update(pieces=self.pieces, metric=self.json.get("metric"))
        return board


class OfState(Record):
    """An answer about a state of a general puzzle."""

    id: Any = None
    puzzle: str
    one_way: bool = False
    state: State

    def __init__(self, answer: dict[str, Any], request: Mapping[str, Any]) -> None:
        super().__init__(answer, request)
        source = {key: request[key] for key in ("puzzle", "definition", "goal") if key in request}
        self.state = State(answer["state"], **source)


class Outcome(Record):
    """What a search found.

    `moves` is a solution of `length` moves, and none is shorter than `lower_bound`. `optimal`
    means that the two are equal. `stopped` names the limit that ended the search early.
    """

    metric: str
    solvable: bool | None
    length: int | None
    lower_bound: int | None
    optimal: bool
    moves: str
    stopped: Stop | None
    nodes: int
    seconds: float
    reason: str | None = None
    error_chance: float | None = None
    proof_seconds: float | None = None
    solutions: list[str] | None = None
    all_listed: bool | None = None
    next_moves: list[str] | None = None
    _shown: ClassVar[tuple[str, ...]] = ("solvable", "length", "lower_bound", "optimal", "moves")

    def _played(self, start: Board | State, **manner: Any) -> str | None:
        if (self.length or 0) > MOST_PLAYED:
            return None
        svg = start._svg(moves=self.moves, **manner)
        if svg is None:
            return None
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        return (
            f'<img alt="{html.escape(start)}" src="{source}"><pre>{html.escape(repr(self))}</pre>'
        )


class Solution(OfBoard, Outcome):
    """The answer of `solve`. A notebook plays it."""

    move_style: str | None = None

    def _repr_html_(self) -> str | None:
        return self._played(self.board, move_style=self.move_style)


class PuzzleSolution(OfState, Outcome):
    """The answer of `puzzle_solve`. `goal` is the state in which the moves end."""

    goal: str | None
    restricted_moves: str | None = None
    explain: list[dict[str, Any]] | None = None

    def _repr_html_(self) -> str | None:
        return self._played(self.state)


class Losses(Outcome):
    """Where a solution lost moves, counted from 1: `stretches` have a shorter way."""

    solves: bool
    original_length: int
    saved: int
    saved_locally: int
    stretches: list[dict[str, Any]]
    wasted: list[int] | None
    _shown = ("original_length", "length", "lower_bound", "optimal", "moves")


class Improvement(Solution, Losses):
    """The answer of `improve`."""


class PuzzleImprovement(PuzzleSolution, Losses):
    """The answer of `puzzle_improve`."""


class Score(Record):
    """A judgement of someone's moves.

    `excess` counts the moves beyond `optimal_length`, and `remaining` is the distance after the
    last legal move. `reason` says why the moves are no solution. `splits` judges each stage.
    """

    metric: str
    solvable: bool | None
    solves: bool
    length: int | None
    lower_bound: int | None
    optimal_length: int | None
    excess: int | None
    optimal: bool
    remaining: int | None
    illegal_at: int | None
    stopped: Stop | None
    error_chance: float | None = None
    reason: str | None = None
    extracted: str | None = None
    splits: list[dict[str, Any]] | None = None
    _shown = ("solves", "length", "optimal_length", "remaining", "credit", "reason")

    @property
    def credit(self) -> float | None:
        """1 for a solution, and otherwise the share of the distance that the legal moves cover.

        That is 1 - remaining / optimal_length, but at least 0. Moves that reach the goal and
        then fail count as one short. It is None if a distance that it needs is not proven.
        """
        if self.solves:
            return 1.0
        if self.solvable is False or self.optimal_length == 0:
            return 0.0
        if self.remaining is None or self.optimal_length is None:
            return None
        return max(0.0, 1 - max(1, self.remaining) / self.optimal_length)


class Verdict(OfBoard, Score):
    """The answer of `verify`."""

    move_style: str | None = None


class PuzzleVerdict(OfState, Score):
    """The answer of `puzzle_verify`. `end` is the state after the legal moves."""

    end: str


class Check(OfBoard):
    """The answer of `check`. Exchanging the two tiles of `swap` makes the board solvable."""

    goal_given: bool = False
    solvable: bool
    reason: str
    board_partition: str | None
    goal_partition: str | None
    swap: list[int] | None
    explanation: str | None = None
    _shown = ("solvable", "reason")


class Scramble(OfBoard):
    """A dealt board. `length` is its proven distance, if it was dealt at one."""

    metric: str | None = None
    length: int | None
    moves: str
    move_style: str | None = None
    scramble: str | None = None
    seed: str
    generator: str
    _shown = ("board", "length", "moves")


class Scrambles(Record):
    """The answer of `scramble`."""

    boards: list[Scramble]
    stopped: Stop | None
    _lists: ClassVar = {"boards": Scramble}


class PuzzleScramble(OfState):
    """A dealt state. `length` is its proven distance, if it was dealt at one."""

    metric: str
    walk: str | None = None
    scramble: str | None = None
    length: int | None = None
    moves: str | None = None
    seed: str
    _shown = ("state", "length", "moves")


class PuzzleScrambles(Record):
    """The answer of `puzzle_scramble`."""

    states: list[PuzzleScramble]
    stopped: Stop | None
    _lists: ClassVar = {"states": PuzzleScramble}


class Tally(Record):
    """A census: `depths` has the number of states at each distance, and `states` their sum."""

    metric: str
    states: int
    max_depth: int
    depths: list[int]
    hardest: list[str] | None = None
    stopped: Stop | None = None
    _counts = ("states",)


class Census(OfBoard, Tally):
    """The answer of `census`. Only one of blocks has a `board`.

    Where the boards are too many to count, `found` has the bounds of those in `hardest`.
    """

    size: str
    found: list[dict[str, Any]] | None = None
    from_board: bool = False


class PuzzleCensus(Tally):
    """The answer of `puzzle_census`."""

    puzzle: str
    one_way: bool = False
    start: str
    explain: list[dict[str, Any]] | None = None


class Statistics(OfBoard):
    """The work of a textbook search."""

    algorithm: str
    heuristic: str | None
    weight: float | None
    move_order: str
    expanded: int
    generated: int
    peak_frontier: int
    max_depth: int
    start_h: int | None
    branching_factor: float | None


class Trace(Solution, Statistics):
    """The answer of `search`. `tree` has each node, oldest first."""

    tree: list[dict[str, Any]]
    ends: list[int]
    generated_before: list[int]
    _shown = ("algorithm", "heuristic", "length", "expanded", "generated", "stopped")


class Compared(Statistics):
    """One search of a comparison."""

    method: str
    solvable: bool
    move_style: str
    length: int | None
    optimal: bool
    optimal_length: int | None
    stopped: Stop | None
    seconds: float
    _shown = ("method", "length", "expanded", "generated", "stopped")


class Comparison(Record):
    """The answer of `compare`."""

    rows: list[Compared]
    _lists: ClassVar = {"rows": Compared}


class Estimates(OfBoard):
    """The answer of `estimate`: the value of each heuristic that takes the board."""

    misplaced: int | None
    manhattan: int | None
    linear_conflict: int | None
    walking: int | None
    pdb: int | None


class Conversion(OfBoard):
    """The answer of `convert`. `text` is the file in the format `to`."""

    metric: str | None = None
    moves: str | None = None
    move_style: str | None = None
    text: str | None = None
    domain: str | None = None


class Picture(Record):
    """The answer of `render` and `puzzle_render`. A notebook shows it."""

    format: str
    text: str | None = None
    base64: str | None = None
    _shown = ("format",)

    @property
    def data(self) -> bytes:
        """The picture's file."""
        return self.text.encode() if self.text else base64.b64decode(self.base64 or "")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture's file."""
        Path(path).write_bytes(self.data)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str | None]:
        if self.text:
            return {"image/svg+xml": self.text}
        return {"text/html": f'<img src="data:image/{self.format};base64,{self.base64}">'}


class PuzzleInfo(Record):
    """The answer of `puzzle_info`. `states` counts those that the start reaches."""

    puzzle: str
    metric: str
    one_way: bool = False
    cells: int
    move_names: list[str]
    start: str
    orbits: list[list[str]]
    fixed: list[str]
    group_order: int
    error_chance: float | None = None
    arrangements: int
    states: int | None
    reason: str
    goals: int
    reachable_goals: int | None
    rotations: int
    symmetries: int
    more_symmetries: bool
    symmetry_generators: list[str]
    _counts = ("group_order", "arrangements", "states")


class Applied(OfState):
    """The answer of `puzzle_apply`. `order` repeats of the moves bring every piece back."""

    cycles: str
    order: int
    solved: bool
    _counts = ("order",)


class Family(Record):
    """A built-in puzzle, or several that differ in size."""

    name: str
    example: str
    summary: str


class Families(Record):
    """The answer of `puzzle_list`."""

    puzzles: list[Family]
    _lists: ClassVar = {"puzzles": Family}


class Noted(Record):
    """An answer about permutations. `notes` say what was assumed of the symbols."""

    notes: list[str] | None = None


class Ranked(Noted):
    """A permutation with its rank."""

    permutation: str
    rank: int
    explanation: str | None = None
    _counts = ("rank",)


class Permutations(Noted):
    """The answer of `perm_list`."""

    permutations: list[Ranked]
    all_listed: bool
    _lists: ClassVar = {"permutations": Ranked}


class PermCount(Noted):
    """The answer of `perm_count`."""

    states: int
    _counts = ("states",)


class PermInfo(Noted):
    """The answer of `perm_info`."""

    permutation: str
    parity: str
    inversions: int
    digits: list[int]
    cycles: list[str]
    inverse: str
