import dataclasses
import json
import re

import pytest

import taquin

PUZZLES = [
    {"size": "3x3"},
    {"goal": "C A T/D O G/S E _"},
    {"board": "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"},
    {"board": "1 1 2/3 0 0", "goal": "0 0 1/1 2 3", "pieces": "tiles"},
    {"puzzle": "pancake:6"},
    {"puzzle": "cube222", "quarter": True},
]


@pytest.mark.parametrize("fields", PUZZLES)
def test_credit_goes_by_the_distance_that_remains(solver, fields):
    tasks = solver.tasks(distance=(3, 4), each=1, seed=1, **fields)
    assert [task.distance for task in tasks] == [3, 4]
    task = taquin.Task(**json.loads(json.dumps(dataclasses.asdict(tasks[1]))))
    if "puzzle" in fields:
        moves = solver.puzzle_solve(state=task.state, **task.fields).moves.split()
    else:
        found = solver.solve(task.state, **task.fields)
        moves = found.moves.split() if found.pieces else list(found.moves)
    for made in range(5):
        score = solver.score(task, f"Let me think.\n<answer>{' '.join(moves[:made])}</answer>")
        assert (score.credit, score.remaining, score.solves) == (made / 4, 4 - made, made == 4)
    for reply in ["", "I give up.", "\x00 ((( \ud83d", "<answer>Q9 Q9</answer>"]:
        assert solver.score(task, reply).credit == 0


def test_moves_that_fail_after_the_goal_get_less_than_a_solution(solver):
    task = taquin.Task("", "1 2 3/4 0 6/7 5 8", 2, {})
    assert solver.score(task, "<answer>U L L</answer>").credit == 0.5
    assert solver.score(task, "<answer>D D</answer>").credit == 0


def test_the_prompt_alone_tells_how_to_solve_a_general_puzzle(solver):
    (task,) = solver.tasks(puzzle="loopover:3x3", distance=1, seed=1)
    state = re.search(r"State:\n(.*)", task.prompt)[1].replace("/", " ").split()
    goal = re.search(r"Goal:\n(.*)", task.prompt)[1].replace("/", " ").split()
    moves = re.findall(r"^(\S+): ([\d ]+)$", task.prompt, re.MULTILINE)
    (name,) = (name for name, cells in moves if [state[int(c) - 1] for c in cells.split()] == goal)
    assert solver.score(task, f"<answer>{name}</answer>").optimal


def test_new_levels_of_cars_are_tasks(solver):
    tasks = solver.tasks(pieces="cars", size="5x5", distance=4, count=2, seed=1)
    assert len(tasks) == 2
    for task in tasks:
        moves = solver.solve(task.state, **task.fields).moves
        assert solver.score(task, f"I think **{moves}**.").credit == 1 and task.distance == 4
        assert solver.score(task, None).credit == 0
