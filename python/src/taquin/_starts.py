"""The states at which episodes begin."""

import re

import numpy as np

from taquin import fields as f
from taquin.errors import InputError
from taquin.space import Space, States

# Each deal at a distance is twice as large as the last, up to so many states. A request then
# costs little for each reset, and at most half of the dealing is ever wasted.
MOST_AHEAD = 512


class _Stock:
    """The states in hand at one distance. `whole` means that the distance has no others."""

    def __init__(self, none: States) -> None:
        self.states, self.whole, self.ahead = none, False, 1


class Starts:
    """Deals states ahead of their use. They depend on the generator that is given, and no more."""

    def __init__(self, space: Space, distance: f.Distance | None) -> None:
        self._space = space
        self._stocks: dict[int | None, _Stock] = {}
        self._reached = 0  # the greatest distance that is known to have a state
        self.aim(distance)

    def aim(self, distance: f.Distance | None) -> None:
        """Set the distances. One that no state has is refused now, and not in a later reset."""
        self._span = None if distance is None else self._checked(distance)
        self.distance = distance

    def forget(self) -> None:
        """Drop the states in hand, which another seed has dealt."""
        self._stocks.clear()

    def draw(self, count: int, random: np.random.Generator) -> States:
        """Return so many states, none of which is solved."""
        if self._span is None:
            return self._take(None, count, random)
        low, high = self._span
        if low == high:
            return self._take(low, count, random)
        distances = random.integers(low, high + 1, count)
        states = np.empty((count, *self._space.shape), np.int16)
        for distance, wanted in zip(*np.unique(distances, return_counts=True), strict=True):
            states[distances == distance] = self._take(int(distance), int(wanted), random)
        return states

    def _checked(self, distance: f.Distance) -> tuple[int, int]:
        text = str(f.written("", {"distance": distance})["distance"])
        found = re.fullmatch(r"(\d+)(?:-(\d+))?", text)
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= low <= high:
            cause = f"give a number from 1, or a rising range such as (1, 20), not {distance!r}"
            raise InputError(f"distance: {cause}", "distance")
        if high > self._reached:
            self._space._deal({"distance": high, "seed": 0}, quiet=True)
            self._reached = high
        return low, high

    def _take(self, distance: int | None, count: int, random: np.random.Generator) -> States:
        if distance not in self._stocks:
            self._stocks[distance] = _Stock(np.empty((0, *self._space.shape), np.int16))
        stock = self._stocks[distance]
        while not stock.whole and len(stock.states) < count:
            self._refill(stock, distance, max(count, stock.ahead), int(random.integers(2**63)))
        if stock.whole:
            return stock.states[random.integers(len(stock.states), size=count)]
        taken, stock.states = stock.states[:count], stock.states[count:]
        return taken

    def _refill(self, stock: _Stock, distance: int | None, count: int, seed: int) -> None:
        if distance is None:
            dealt = self._space._deal({"count": count, "seed": seed}, quiet=True).states
            dealt = dealt[~self._space.step(dealt, -1).solved]
            if len(dealt) == 0 and count >= MOST_AHEAD:
                raise InputError("random states are all solved already; give a distance")
        else:
            order = {"distance": distance, "each": count, "seed": seed}
            dealt = self._space._deal(order, quiet=True).states
            stock.whole = len(dealt) < count
        stock.states = dealt if stock.whole else np.concatenate([stock.states, dealt])
        stock.ahead = min(2 * count, MOST_AHEAD)
