"""Many states at once, as NumPy arrays."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from taquin import fields as f
from taquin._client import Client
from taquin.boards import Board, State
from taquin.errors import InputError

UNSOLVABLE = -1
"""The distance of a state that cannot reach the goal."""
UNPROVEN = -2
"""In place of a distance that was not proven: the time ran out, or none was asked for."""

States = NDArray[np.int16]
Distances = NDArray[np.int32]
Mask = NDArray[np.bool_]
Whole = TypeVar("Whole", np.int16, np.int32, np.int64)


class Deal(NamedTuple):
    """Dealt states, and their distances."""

    states: States
    distances: Distances


class Labels(NamedTuple):
    """The distance of each state, and a mask of the actions that begin a shortest solution."""

    distances: Distances
    best: Mask


class Step(NamedTuple):
    """The states after their actions, whether those were legal, and whether they are solved."""

    states: States
    moved: Mask
    solved: Mask


def as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    """Return values as an array."""
    try:
        return np.asarray(values)
    except ValueError:
        raise InputError(f"{name}: the rows differ in length", name) from None


def whole_numbers(values: ArrayLike, kind: type[Whole], name: str) -> NDArray[Whole]:
    """Return values as an array of a type, unless that would change any."""
    given = as_array(values, name)
    if given.dtype == kind:
        return given
    if given.dtype.kind not in "iuf":
        raise InputError(f"{name} must be whole numbers, not {given.dtype.name}", name)
    with np.errstate(invalid="ignore"):
        numbers = given.astype(kind)
    changed = numbers != given
    if changed.any():
        wrong, most = given[changed][0], np.iinfo(kind).max
        raise InputError(f"{name} must be whole numbers up to {most}, not {wrong}", name)
    return numbers


class Space:
    """The states of one puzzle as arrays, and its moves as numbered actions. See `Solver.space`.

    A sliding board has the shape (height, width), with 0 for an empty cell and -1 for a wall.
    A general puzzle has the shape (cells,), or (cells, 2) if its pieces have orientations.

    The methods take one state or many, in any leading shape, and answer in that shape. A state
    may also be flat, or text.
    """

    kind: str
    """"sliding", "blocks" or "puzzle"."""
    metric: str
    shape: tuple[int, ...]
    """That of one state."""
    actions: list[str]
    """The name of each action."""
    labels: dict[int, str]
    """The name of each piece's number. Pieces that are named by numbers keep those."""
    start: States
    """The board that was given, or else a solved one."""

    def __init__(self, client: Client, fields: Mapping[str, Any]) -> None:
        self._client = client
        self._fields = f.written("arrays/space", fields)
        self._described: dict[str, Any] = self._call("space")["answer"]
        self.kind, self.metric = self._described["kind"], self._described["metric"]
        self.shape, self.actions = tuple(self._described["shape"]), self._described["actions"]
        self.labels = dict(sorted((int(n), name) for n, name in self._described["labels"].items()))
        self.start = np.array(self._described["start"], np.int16).reshape(self.shape)

    def __repr__(self) -> str:
        return f"<Space {self.kind}, shape {self.shape}, {len(self.actions)} actions>"

    def distances(self, states: ArrayLike, *, time: float | None = None) -> Distances:
        """Return the length of each state's shortest solution, or -1 if it has none.

        Each is searched until the proof. If `time` ends a state's search first, it gets -2.
        """
        distances: Distances = self._ask(states, distances=True, time=time)["distances"]
        return distances

    def label(self, states: ArrayLike, *, time: float | None = None) -> Labels:
        """Return the distances, and for each state a mask of the actions that lower that."""
        answer = self._ask(states, best=True, time=time)
        return Labels(answer["distances"], answer["best"])

    def best_moves(self, states: ArrayLike) -> Mask:
        """Return for each state a mask of the actions that begin a shortest solution."""
        return self.label(states).best

    def legal_moves(self, states: ArrayLike) -> Mask:
        """Return for each state a mask of the actions that can be made."""
        legal: Mask = self._ask(states, legal=True)["legal"]
        return legal

    def step(self, states: ArrayLike, actions: ArrayLike) -> Step:
        """Make one action in each state. An illegal one, or -1, leaves the state as it is."""
        answer = self._ask(states, actions)
        return Step(answer["states"], answer["moved"], answer["solved"])

    def deal(self, **fields: Unpack[f.Dealing]) -> Deal:
        """Deal `count` states, or `each` at every distance, as `scramble` does for the `seed`.

        With a `distance` they are distinct, and their distances are proven. Without one they are
        drawn at random, and their distances are -2. Blocks are positions that the board reaches.
        """
        return self._deal(fields)

    def table(self) -> NDArray[np.int16]:
        """Return the distance of every arrangement of the cells, by its `rank`."""
        table: NDArray[np.int16] = self._call("table")["table"]
        return table

    def rank(self, states: ArrayLike) -> NDArray[np.int64]:
        """Return the place of each state in the `table`.

        That is its `Solver.rank`. Orientations follow the rank of the pieces as further digits.
        """
        cells, leading = self._cells(states)
        ranks: NDArray[np.int64] = self._call("table/rank", states=cells)["ranks"]
        return ranks.reshape(leading)[()]

    def unrank(self, ranks: ArrayLike) -> States:
        """Return the state at each place of the `table`."""
        numbers = whole_numbers(ranks, np.int64, "ranks")
        states: States = self._call("table/unrank", ranks=numbers.ravel())["states"]
        return states.reshape(numbers.shape + self.shape)

    def picture(self, state: ArrayLike, *, tile_size: int | None = None) -> NDArray[np.uint8]:
        """Return the picture of one state, in the shape (height, width, 3)."""
        texts = self.format(state)
        if len(texts) != 1:
            raise InputError(f"state: give one, not {len(texts)}", "state")
        route, name = ("puzzle/render", "state") if self.kind == "puzzle" else ("render", "board")
        fields = {name: texts[0], **self._puzzle(), "format": "png", "tile_size": tile_size}
        call = self._client._running().call
        drawn = call("arrays/pixels", call(route, f.written(route, fields))["answer"])
        pixels: NDArray[np.uint8] = drawn["pixels"]
        return pixels.reshape(*drawn["answer"], 3)

    def parse(self, texts: ArrayLike) -> States:
        """Return the state of a text, or those of a list of texts."""
        given = as_array(texts, "texts")
        states: States = self._call("parse", {"texts": given.ravel()})["states"]
        return states.reshape(given.shape + self.shape)

    def format(self, states: ArrayLike) -> list[Board] | list[State]:
        """Return a flat list of the states as text, which a notebook draws."""
        cells, _ = self._cells(states)
        texts = self._call("format", states=cells)["answer"]
        if self.kind == "puzzle":
            return [State(text, **self._puzzle()) for text in texts]
        return [Board(text, **self._puzzle()) for text in texts]

    def _puzzle(self) -> dict[str, Any]:
        """Return the fields that a request about one of the states needs."""
        if self.kind == "puzzle":
            return {name: value for name, value in self._fields.items() if name != "state"}
        fields = {"goal": self._described["goals"][0], "metric": self.metric}
        return fields | {"pieces": self._described.get("pieces", "tiles")}

    def _call(
        self,
        route: str,
        request: Mapping[str, Any] | None = None,
        quiet: bool = False,
        **arrays: NDArray[Any],
    ) -> dict[str, Any]:
        request = {"space": self._fields, **(request or {})}
        return self._client._batch(f"arrays/{route}", request, quiet, **arrays)

    def _deal(self, fields: Mapping[str, Any], quiet: bool = False) -> Deal:
        answer = self._call("deal", f.written("arrays/deal", fields), quiet)
        return Deal(answer["states"].reshape(-1, *self.shape), answer["distances"])

    def _cells(self, states: ArrayLike) -> tuple[States, tuple[int, ...]]:
        """Return the cells of all the states in a row, and the states' leading shape."""
        given = as_array(states, "states")
        if is_text(given):
            given = self.parse(given)
        cells = whole_numbers(given, np.int16, "states")
        for own in (self.shape, (math.prod(self.shape),)):
            if cells.shape[-len(own) :] == own:
                return cells.ravel(), cells.shape[: -len(own)]
        if cells.shape == (0,):
            return cells, (0,)
        raise InputError(f"states: {cells.shape} does not end in {self.shape}, a state's shape")

    def _ask(
        self, states: ArrayLike, actions: ArrayLike | None = None, quiet: bool = False, **asked: Any
    ) -> dict[str, Any]:
        """Return the arrays that are asked for, each with the leading shape of the states."""
        cells, leading = self._cells(states)
        arrays: dict[str, NDArray[Any]] = {"states": cells}
        if actions is not None:
            numbers = whole_numbers(actions, np.int32, "actions")
            if numbers.shape not in (leading, ()):
                raise InputError(f"actions: the shape is {numbers.shape}, and not {leading}")
            arrays["actions"] = (
                numbers.ravel() if numbers.ndim else np.full(leading, numbers).ravel()
            )
        answer = self._call("ask", asked, quiet, **arrays)
        mask = (len(self.actions),)
        trailing = {"states": self.shape, "legal": mask, "best": mask}
        names = (array["name"] for array in answer["arrays"])
        return {name: answer[name].reshape(leading + trailing.get(name, ()))[()] for name in names}


def is_text(values: NDArray[Any]) -> bool:
    """Tell whether an array holds text. A column of pandas has that as objects."""
    return values.size > 0 and isinstance(values.flat[0], str)
