"""The keyword arguments of a solver's methods, which are the fields of the HTTP routes.

A field means what the flag of that name does on the command line. Times are in seconds.
"""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

from taquin.boards import SIGNS, Board, grid, has_signs, words
from taquin.errors import InputError

Moves = str | Sequence[str] | Sequence[int]
MoveStyle = Literal["tile", "blank", "numbers"]
Distance = int | str | tuple[int, int] | range
"""A number of moves, or a range: "20-30", (20, 30) and range(20, 31) are the same."""
Puzzle = str | os.PathLike[str]
"""A built-in puzzle's name, such as "pancake:10", or the path of a puzzle's file."""


class Target(TypedDict, total=False):
    """`goal` is "last", "first", "snail" or a board. `size` is such as "4x3", width first."""

    goal: ArrayLike | None
    size: str | None
    pieces: Literal["tiles", "blocks", "cars"] | None


class Counted(TypedDict, total=False):
    """`metric` says what one move is."""

    metric: Literal["single", "multi", "slide", "piece"] | None


class Posed(Target, total=False):
    """`scramble` gives the board as the moves that make it. The answer repeats `id`."""

    scramble: Moves | None
    move_style: MoveStyle | None
    id: Any


class Timed(TypedDict, total=False):
    """`time` limits the work."""

    time: float | None


class Effort(Timed, total=False):
    """`optimal` searches until the proof, or until the time is over."""

    optimal: bool


class Listing(Effort, total=False):
    """`all` lists up to `limit` solutions, and `next` the best first moves."""

    all: bool
    slack: int
    limit: int
    next: bool
    repeatable: bool


class Dealing(Timed, total=False):
    """`count` states are dealt, or `each` at every distance of a range."""

    distance: Distance | None
    count: int | None
    each: int | None
    seed: int | str | None


class Extent(Timed, total=False):
    """A census stops after `depth`, and lists up to `hardest` of the farthest states."""

    depth: int | None
    hardest: int


class Look(Effort, total=False):
    """An SVG or a GIF plays the moves, or with `solve` a solution. A `strip` shows each move."""

    format: Literal["svg", "png", "gif"]
    solve: bool
    strip: bool
    columns: int
    tile_size: int
    step: float


class Solve(Posed, Counted, Listing, total=False):
    """The fields of `solve`."""


class Check(Posed, total=False):
    """The fields of `check`."""

    explain: bool


class Verify(Posed, Counted, Effort, total=False):
    """The fields of `verify`."""

    extract: bool
    splits: Literal["rows", "fringes"]


class Improve(Posed, Counted, Timed, total=False):
    """The fields of `improve`."""

    local: bool


class Scramble(Target, Counted, Dealing, total=False):
    """The fields of `scramble`."""

    move_style: MoveStyle | None
    as_moves: bool
    generator: str
    reachable: bool


class Census(Target, Counted, Extent, total=False):
    """The fields of `census`."""


class Search(Target, total=False):
    """The fields of `search`."""

    scramble: Moves | None
    move_style: MoveStyle | None
    move_order: str
    algorithm: str
    heuristic: str
    weight: float
    max_nodes: int
    count_only: bool


class Estimate(Posed, total=False):
    """The fields of `estimate`."""

    heuristic: str | Sequence[str]


class Compare(Estimate, Timed, total=False):
    """The fields of `compare`."""

    algorithm: str | Sequence[str]
    weight: float | Sequence[float]
    move_order: str


class Convert(Posed, Counted, Effort, total=False):
    """The fields of `convert`."""

    to: str
    to_goal: ArrayLike
    to_moves: MoveStyle
    numbers: bool


class Render(Target, Counted, Look, total=False):
    """The fields of `render`."""

    scramble: Moves | None
    move_style: MoveStyle | None


class Measured(TypedDict, total=False):
    """`definition` is the text of a puzzle's file. `using` lists the only moves allowed."""

    definition: str | None
    quarter: bool
    one_way: bool
    upright: bool
    using: Moves | None


class Aimed(Measured, total=False):
    """`goal` replaces the puzzle's own goals, and up to `wrong` cells may differ from it."""

    goal: ArrayLike | Mapping[str, Any] | None
    wrong: int


class PosedState(Aimed, total=False):
    """`scramble` gives the state as the moves that make it. The answer repeats `id`."""

    scramble: Moves | None
    id: Any


class PuzzleSolve(PosedState, Listing, total=False):
    """The fields of `puzzle_solve`."""

    fix: Moves
    explain: bool


class PuzzleVerify(PosedState, Effort, total=False):
    """The fields of `puzzle_verify`."""

    extract: bool


class PuzzleImprove(PosedState, Timed, total=False):
    """The fields of `puzzle_improve`."""

    local: bool


class PuzzleScramble(Measured, Dealing, total=False):
    """The fields of `puzzle_scramble`."""

    walk: int
    as_moves: bool


class PuzzleCensus(Measured, Extent, total=False):
    """The fields of `puzzle_census`."""

    explain: bool


class PuzzleRender(PosedState, Look, total=False):
    """The fields of `puzzle_render`."""

    width: int


class Spelled(TypedDict, total=False):
    """Each of the `characters` may be a symbol, and `of` may give the symbols' order."""

    characters: bool
    keep_order: bool


class Numbering(Spelled, total=False):
    """Only the `even` permutations may be numbered, or each `combination`."""

    even: bool
    combination: bool


class Ranking(Numbering, total=False):
    """The fields of `perm_rank` and `perm_unrank`."""

    one_based: bool
    explain: bool


class PermList(Numbering, total=False):
    """The fields of `perm_list`. `from_` is the rank to start at."""

    one_based: bool
    from_: int
    count: int


class Spaced(Target, Counted, Measured, total=False):
    """The fields that give a puzzle of any kind: a `size` or a `goal`, a `board`, or a `puzzle`."""

    board: ArrayLike | None
    puzzle: Puzzle | None
    state: ArrayLike | None
    wrong: int


def _range(distance: Any) -> Any:
    if isinstance(distance, range) and distance.step == 1:
        return f"{distance.start}-{distance.stop - 1}"
    if isinstance(distance, tuple | list):
        return "-".join(map(str, distance))
    return distance


def _digits(rank: Any) -> Any:
    return str(Decimal(rank)) if isinstance(rank, int) else rank  # str refuses the longest


def _pieces(state: Any) -> Any:
    return state if isinstance(state, Mapping) else words(state)  # a KPattern is an object


_WRITERS: dict[str, Callable[[Any], Any]] = {
    "size": str,
    "distance": _range,
    "rank": _digits,
    "from": _digits,
    "state": _pieces,
    **dict.fromkeys(("moves", "scramble", "using", "fix"), words),
}
_WITHOUT_METRIC = ("check", "search", "estimate", "compare")


def written(route: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields as the engine takes them. None stands for a field that is left out."""
    request = {}
    board = fields.get("board")
    if isinstance(board, Board):
        request.update(board.fields)
        if route in _WITHOUT_METRIC:
            request.pop("metric", None)
    for name, value in fields.items():
        if value is not None:
            name = name.removesuffix("_")
            request[name] = _WRITERS[name](value) if name in _WRITERS else value
    if _is_file(request.get("puzzle")):
        data = Path(request.pop("puzzle")).read_bytes()
        try:
            request["definition"] = data.decode(json.detect_encoding(data))
        except UnicodeError as error:
            raise InputError(f"puzzle: {error}", "puzzle") from None
    if is_general(request):
        if "goal" in request:
            request["goal"] = _pieces(request["goal"])
    elif has_signs(request):
        for name in request.keys() & {"board", "goal"}:
            request[name] = grid(request[name], SIGNS) or request[name]
    return request


def _is_file(puzzle: Any) -> bool:
    """Tell a file from a built-in name, which has neither a dot nor a slash."""
    is_path = isinstance(puzzle, str) and ("." in puzzle or "/" in puzzle)
    return isinstance(puzzle, os.PathLike) or (is_path and os.path.isfile(puzzle))


def tells_size(goal: Any) -> bool:
    """Tell whether a goal is a board, and not a name such as "last"."""
    return goal is not None and not (isinstance(goal, str) and goal.isalpha())


def is_general(fields: Mapping[str, Any]) -> bool:
    """Tell whether some fields give a general puzzle."""
    return "puzzle" in fields or "definition" in fields
