"""Gymnasium environments, which reset to a proven distance.

    gymnasium.make("taquin/Sliding-v0", size="4x4", distance=20)
    gymnasium.make_vec("taquin/Puzzle-v0", num_envs=256, puzzle="pancake:8", exact=True)

Observations and actions are those of a `Space`. An illegal action moves nothing, and counts as a
step. `info` has `action_mask` and `is_success`.

Each environment takes the fields of `Solver.space`, and these:

    distance  Each episode begins so far from the goal: a number, or a range such as (1, 20), in
              which each distance is equally likely. By default it begins at a random state.
              `reset(options={"distance": 8})` or the attribute changes it from then on.
    exact     Add to `info` the `distance`, and the mask `best_actions`.
    reward    "step" is -1 for each step, "solved" is 1 at the goal, and "progress" is the fall
              in the exact distance.
    solver    By default, the environments of a process share one.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, get_args

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from taquin import fields as f
from taquin._client import shared
from taquin._starts import Starts
from taquin.boards import Board, State
from taquin.errors import InputError
from taquin.solver import Solver
from taquin.space import Mask, Space, States, whole_numbers

Reward = Literal["step", "solved", "progress"]
Info = dict[str, Any]
STAY = -1
RENDER_MODES = ["ansi", "rgb_array"]

SLIDING = {"size": "3x3"}
KLOTSKI = {
    "board": "BAAC/BAAC/DEEF/DGHF/I..J",
    "goal": "????/????/????/?AA?/?AA?",
    "pieces": "blocks",
}
PANCAKES = {"puzzle": "pancake:8"}


class _Episodes:
    """What single and vectorised environments share: some episodes that go on side by side."""

    _default: ClassVar[Mapping[str, str]]
    space: Space
    """The puzzle, with the names of its actions."""

    def _open(
        self,
        distance: f.Distance | None,
        exact: bool,
        reward: Reward,
        render_mode: str | None,
        solver: Solver | None,
        fields: Mapping[str, Any],
    ) -> tuple[gymnasium.spaces.Box, gymnasium.Space[np.int64]]:
        """Open the puzzle, and return the spaces of one episode's observations and actions."""
        if reward not in get_args(Reward):
            raise InputError(f"reward must be step, solved or progress, not {reward!r}", "reward")
        if render_mode not in (None, *RENDER_MODES):
            cause = f"render_mode must be ansi or rgb_array, not {render_mode!r}"
            raise InputError(cause, "render_mode")
        is_given = fields.keys() & {"size", "board", "puzzle", "definition"}
        if not is_given and not ("size" in self._default and f.tells_size(fields.get("goal"))):
            fields = {**self._default, **fields}
        self.space = Space(solver or shared(), fields)
        self._starts = Starts(self.space, distance)
        self._exact, self._reward = exact, reward
        self._states: States | None = None
        numbers = [*self.space.labels]
        if orientations := self.space._described.get("orientations"):
            numbers += [0, max(orientations) - 1]
        observations = gymnasium.spaces.Box(min(numbers), max(numbers), self.space.shape, np.int16)
        return observations, gymnasium.spaces.Discrete(len(self.space.actions))

    @property
    def distance(self) -> f.Distance | None:
        """How far from the goal the next episodes begin."""
        return self._starts.distance

    @distance.setter
    def distance(self, distance: f.Distance | None) -> None:
        self._starts.aim(distance)

    def _begin(
        self, count: int, random: np.random.Generator, seed: int | None, options: Info | None
    ) -> Info:
        """Begin all the episodes."""
        options = dict(options or {})
        if "distance" in options:
            self.distance = options.pop("distance")
        if seed is not None:
            self._starts.forget()
        start = options.pop("state", None)
        if options:
            raise InputError(f"the options are distance and state, not {', '.join(options)}")
        if start is None:
            states = self._starts.draw(count, random)
        else:
            cells, leading = self.space._cells(start)
            if leading not in ((), (count,)):
                raise InputError(f"state: give one, or {count}, and not {leading}", "state")
            given = cells.reshape(leading + self.space.shape)
            states = np.broadcast_to(given, (count, *self.space.shape))
        return self._move(states, np.full(count, STAY, np.int32))

    def _current(self) -> States:
        if self._states is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._states

    def _checked(self, actions: ArrayLike) -> NDArray[np.int32]:
        numbers = whole_numbers(actions, np.int32, "actions")
        count, most = len(self._current()), len(self.space.actions) - 1
        if numbers.size != count or numbers.min() < 0 or numbers.max() > most:
            raise InputError(f"give {count} of the actions 0 to {most}, not {numbers}", "actions")
        return numbers.flatten()

    def _move(self, states: States, actions: NDArray[np.int32]) -> Info:
        """Make the actions in one request, and return what `info` says of the new states."""
        measured = self._exact or self._reward == "progress"
        answer = self.space._ask(
            states, actions, quiet=True, legal=True, distances=measured, best=self._exact
        )
        self._states, self._legal = answer["states"], answer["legal"]
        self._distances = answer.get("distances")
        info = {"action_mask": self._legal.astype(np.int8), "is_success": answer["solved"]}
        if self._exact:
            info["distance"] = answer["distances"].copy()
            info["best_actions"] = answer["best"].view(np.int8)
        return info

    def _step(self, states: States, actions: NDArray[np.int32]) -> tuple[NDArray[np.float64], Info]:
        before: Any = self._distances
        info = self._move(states, actions)
        if self._reward == "progress":
            return (before - self._distances).astype(np.float64), info
        if self._reward == "solved":
            return info["is_success"].astype(np.float64), info
        return np.full(len(actions), -1.0), info

    def _frames(self, mode: str) -> Sequence[str | NDArray[np.uint8]]:
        if mode == "rgb_array":
            return [self.space.picture(state) for state in self._current()]
        return [text.replace("/", "\n") + "\n" for text in self.space.format(self._current())]


class Env(_Episodes, gymnasium.Env[States, np.int64]):
    """One episode at a time. The module describes the arguments."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        *,
        distance: f.Distance | None = None,
        exact: bool = False,
        reward: Reward = "step",
        render_mode: str | None = None,
        solver: Solver | None = None,
        **fields: Any,
    ) -> None:
        spaces = self._open(distance, exact, reward, render_mode, solver, fields)
        self.observation_space, self.action_space = spaces
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[States, Info]:
        """Begin an episode. `options` may have a `distance`, or the `state` to begin at."""
        super().reset(seed=seed)
        info = self._begin(1, self.np_random, seed, options)
        return self._current()[0].copy(), _first(info)

    def step(self, action: np.int64 | int) -> tuple[States, float, bool, bool, Info]:
        """Make one action. The episode ends at the goal."""
        rewards, info = self._step(self._current(), self._checked(action))
        info = _first(info)
        return self._current()[0].copy(), float(rewards[0]), info["is_success"], False, info

    def action_masks(self) -> Mask:
        """Return the mask of the legal actions, as sb3-contrib asks for it."""
        self._current()
        legal: Mask = self._legal[0].copy()
        return legal

    @property
    def board(self) -> Board | State:
        """The state as text, which a notebook draws."""
        return self.space.format(self._current())[0]

    def render(self) -> Any:
        """Return the state as lines of text, or for "rgb_array" as a picture."""
        return self._frames(self.render_mode)[0] if self.render_mode else None


def _first(info: Info) -> Info:
    return {name: rows[0] if rows.ndim > 1 else rows[0].item() for name, rows in info.items()}


class Vector(_Episodes, VectorEnv[States, NDArray[np.int64], NDArray[Any]]):
    """Many episodes, in one request for each step. One that has ended begins anew a step later."""

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        distance: f.Distance | None = None,
        exact: bool = False,
        reward: Reward = "step",
        render_mode: str | None = None,
        solver: Solver | None = None,
        **fields: Any,
    ) -> None:
        if num_envs < 1:
            raise InputError("num_envs must be 1 or more", "num_envs")
        spaces = self._open(distance, exact, reward, render_mode, solver, fields)
        self.single_observation_space, self.single_action_space = spaces
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.max_episode_steps = max_episode_steps
        self._steps, self._ended = np.zeros(num_envs, np.int64), np.zeros(num_envs, np.bool_)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[States, Info]:
        """Begin every episode. `options` may have a `distance`, or the `state` to begin at."""
        super().reset(seed=seed)
        info = self._begin(self.num_envs, self.np_random, seed, options)
        self._steps[:], self._ended[:] = 0, False
        return self._current().copy(), self._present(info)

    def step(self, actions: ArrayLike) -> tuple[States, NDArray[Any], Mask, Mask, Info]:
        """Make an action in each episode, except in those that begin anew."""
        numbers, states = self._checked(actions), self._current().copy()
        fresh = np.flatnonzero(self._ended)
        if len(fresh):
            states[fresh], numbers[fresh] = self._starts.draw(len(fresh), self.np_random), STAY
        rewards, info = self._step(states, numbers)
        self._steps += 1
        self._steps[fresh], rewards[fresh] = 0, 0
        terminated = info["is_success"].copy()
        truncated = self._steps >= (self.max_episode_steps or np.inf)
        self._ended = terminated | truncated
        return self._current().copy(), rewards, terminated, truncated, self._present(info)

    def action_masks(self) -> Mask:
        """Return the masks of the legal actions."""
        self._current()
        legal: Mask = self._legal.copy()
        return legal

    def render(self) -> Any:
        """Return each state as lines of text, or for "rgb_array" as a picture."""
        return tuple(self._frames(self.render_mode)) if self.render_mode else None

    def _present(self, info: Info) -> Info:
        """Add the masks by which Gymnasium tells which episodes have each entry: all do."""
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}


class SlidingEnv(Env):
    """taquin/Sliding-v0: boards with one blank, by default 3×3."""

    _default = SLIDING


class BlocksEnv(Env):
    """taquin/Blocks-v0: the positions that a `board` of blocks reaches, by default Klotski."""

    _default = KLOTSKI


class PuzzleEnv(Env):
    """taquin/Puzzle-v0: a general `puzzle`, by default pancake:8."""

    _default = PANCAKES


class SlidingVectorEnv(Vector):
    """Many of `SlidingEnv`."""

    _default = SLIDING


class BlocksVectorEnv(Vector):
    """Many of `BlocksEnv`."""

    _default = KLOTSKI


class PuzzleVectorEnv(Vector):
    """Many of `PuzzleEnv`."""

    _default = PANCAKES
