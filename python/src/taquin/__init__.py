"""Shortest solutions and exact distances for sliding puzzles and their relatives.

    with taquin.Solver() as solver:
        solver.solve("1 2 3/4 0 6/7 5 8").moves    # 'UL'
        solver.distances(boards)                   # (n, height, width) gives (n,)

Importing the package registers taquin/Sliding-v0, taquin/Blocks-v0 and taquin/Puzzle-v0
with Gymnasium, if that is installed.
"""

from importlib.util import find_spec
from typing import NoReturn

from taquin import records
from taquin.boards import Board, State
from taquin.errors import EngineError, Error, InputError, LimitError
from taquin.scoring import Task
from taquin.solver import Solver
from taquin.space import UNPROVEN, UNSOLVABLE, Deal, Labels, Space, Step

__all__ = [
    "UNPROVEN",
    "UNSOLVABLE",
    "Board",
    "Deal",
    "EngineError",
    "Error",
    "InputError",
    "Labels",
    "LimitError",
    "Solver",
    "Space",
    "State",
    "Step",
    "Task",
    "records",
]


def _register_environments() -> None:
    import gymnasium

    def refuse(**_: object) -> NoReturn:
        raise Error(f"taquin needs Gymnasium 1.2 or later, not {gymnasium.__version__}")

    for name in ("Sliding", "Blocks", "Puzzle"):
        if not hasattr(gymnasium.vector, "AutoresetMode"):  # the rest of the package still works
            gymnasium.register(f"taquin/{name}-v0", entry_point=refuse)
            continue
        gymnasium.register(
            f"taquin/{name}-v0",
            entry_point=f"taquin.envs:{name}Env",
            vector_entry_point=f"taquin.envs:{name}VectorEnv",
            max_episode_steps=200,  # Klotski takes 116 single steps, and a 4×4 board up to 80
        )


if find_spec("gymnasium"):
    _register_environments()
