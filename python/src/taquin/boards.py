"""Boards and states as text that draws itself in a notebook."""

import json
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from taquin._client import shared
from taquin.errors import Error

# The empty cell and the wall of a `Space`.
SIGNS = {0: ".", -1: "="}


def words(value: Any) -> str:
    """Return a list or an array as its items with spaces between them."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return " ".join(map(words, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def grid(board: Any, signs: Mapping[Any, str]) -> str | None:
    """Return rows as text, with signs in place of some numbers. Return None for any other form."""
    rows = np.asarray(board, dtype=object)
    if rows.ndim != 2:
        return None
    text = "/".join(words([signs.get(cell, cell) for cell in row]) for row in rows)
    return text if len(rows) > 1 else f"{text}/"


def has_signs(fields: Mapping[str, Any]) -> bool:
    """Tell whether an array needs SIGNS: as text, its 0 would be a block, or its -1 a blank."""
    goal = fields.get("goal")
    return fields.get("pieces") in ("blocks", "cars") or (isinstance(goal, str) and "=" in goal)


def draw(route: str, fields: Mapping[str, Any]) -> str | None:
    """Return an SVG, or None for what cannot be drawn, which a notebook then shows as text."""
    try:
        return str(shared()._running().call(route, fields)["answer"]["text"])
    except Error:
        return None


class Board(str):
    """A sliding board or a position of blocks, with its goal.

    It is a `str`, and is made from text, a list or an array. `fields` may have its `goal`,
    `size`, `pieces` and `metric`. A solver uses those unless a call gives its own.
    """

    fields: dict[str, Any]
    _labels: list[str] | None = None

    def __new__(cls, board: ArrayLike, **fields: Any) -> Self:
        """Write the board as text. Only a solver checks it."""
        if not isinstance(board, str):
            text = grid(board, SIGNS if has_signs(fields) else {})
            board = text or json.dumps(np.asarray(board, dtype=object).tolist())
        self = super().__new__(cls, board)
        self.fields = fields
        return self

    def array(self) -> NDArray[np.int16]:
        """Return the cells, in the shape (height, width). `Space` says what their numbers mean."""
        from taquin.space import Space

        return Space(shared(), {"board": self}).start

    def _svg(self, **more: Any) -> str | None:
        if self._labels is None:
            return draw("render", {"board": self, **self.fields, **more})
        labelled = json.dumps({"board": self, "goal": self.fields["goal"], "labels": self._labels})
        return draw("render", {"board": labelled, **more})

    def _repr_svg_(self) -> str | None:
        return self._svg()


class State(str):
    """A state of a general puzzle. `fields` has its `puzzle` or its `definition`."""

    fields: dict[str, Any]

    def __new__(cls, state: ArrayLike, **fields: Any) -> Self:
        """Write the state as text. Only a solver checks it."""
        self = super().__new__(cls, words(state))
        self.fields = fields
        return self

    def _svg(self, **more: Any) -> str | None:
        return draw("puzzle/render", {"state": self, **self.fields, **more})

    def _repr_svg_(self) -> str | None:
        return self._svg()
