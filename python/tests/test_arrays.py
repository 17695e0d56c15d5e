import itertools

import numpy as np
import pytest
from conftest import breadth_first, slides

import taquin

ALL = np.array(list(itertools.permutations(range(9))))  # in lexicographic order


def test_table_ranks_and_distances_agree_with_a_plain_search(solver, eight):
    want = np.array([eight.get(cells, -1) for cells in itertools.permutations(range(9))])
    boards = ALL.reshape(-1, 3, 3)
    assert np.array_equal(solver.distances(boards), want)
    assert np.array_equal(solver.table(size="3x3"), want)
    assert np.array_equal(solver.rank(boards), np.arange(len(ALL)))
    assert np.array_equal(solver.unrank(np.arange(len(ALL)), 9), ALL)
    assert np.array_equal(solver.unrank([7], boards[0]), boards[7:8])
    assert solver.rank(boards[7], of=9) == solver.rank(ALL[7]) == 7


@pytest.mark.parametrize("count", [50, 20_000])  # by searches, and by the table
def test_best_moves_agree_with_a_plain_search(eight, count):
    boards = np.random.default_rng(1).choice(ALL, count)
    want = np.zeros((count, 4), bool)
    for i, cells in enumerate(map(tuple, boards.tolist())):
        for action, after in slides(cells, 3):
            want[i, action] = cells in eight and eight[after] < eight[cells]
    with taquin.Solver() as solver:
        assert np.array_equal(solver.best_moves(boards.reshape(-1, 3, 3)), want)


def test_any_shape_type_and_layout(solver):
    boards = solver.space(size="3x3").deal(distance=(1, 6), each=1).states
    want = np.arange(1, 7)
    texts = [str(text) for text in solver.space(size="3x3").format(boards)]
    floats, swapped = boards.astype(np.float32), boards.astype(">i2")
    for form in [boards.tolist(), boards.reshape(6, 9), np.asfortranarray(boards), floats, swapped]:
        assert np.array_equal(solver.distances(form), want)
    for form in [texts, np.array(texts, dtype=object)]:
        assert np.array_equal(solver.distances(form), want)
    assert np.array_equal(solver.distances(boards[::-2]), want[::-2])
    assert np.array_equal(solver.distances(boards.reshape(2, 3, 3, 3)), want.reshape(2, 3))
    assert solver.distances(boards[2]) == solver.distances(texts[2]) == 3
    assert solver.distances([]).shape == (0,)
    assert solver.best_moves(boards[:0]).shape == (0, 4)
    assert solver.distances([[[1, 2, 3], [4, 0, 5]]]).tolist() == [1]
    assert solver.distances([[[1, 0], [2, 3]]], goal="first").tolist() == [1]


@pytest.mark.parametrize(
    ("boards", "message"),
    [
        ([[[1, 2], [3, 0]], [[1, 1], [3, 0]]], "row 1"),
        ([[[1, 2], [3, 65536]]], "65536"),
        ([[[1, 2], [3, 0.5]]], "0.5"),
        ([[[1, 2], [3, float("nan")]]], "nan"),
        ([[[1, 2], [3]]], "differ in length"),
        ([[[1, 2], [3, None]]], "whole numbers"),
        (["1 2/3 0", "1 2 3/4 5 0"], "row 1"),
        ([1, 2, 3, 4, 5, 0], "size"),
    ],
)
def test_bad_arrays_are_refused(solver, boards, message):
    with pytest.raises(taquin.InputError, match=message):
        solver.distances(boards)


def test_each_text_keeps_its_own_puzzle(solver):
    levels = ["AA./B../B..", "AAB./..B./....", "AAB/..B/..B"]
    assert solver.distances(levels, pieces="cars").tolist() == [1, 2, -1]
    boards = [taquin.Board("1 0/2 3", goal="first"), taquin.Board("1 0/3 2", goal="last")]
    assert solver.distances(boards).tolist() == [1, 1] and solver.distances(boards[0]) == 1
    with pytest.raises(taquin.InputError, match="goal"):
        solver.best_moves(boards)
    with pytest.raises(taquin.InputError, match="its goal is"):
        solver.distances(["1 2/0 3", '{"board": "1 0/2 3", "goal": "0 1/2 3"}'])


def test_the_verbs_read_the_arrays_of_a_space(solver):
    walls = {"goal": "1 2 3/4 = 5/6 7 0"}
    blocks = {"goal": "? ? ?/? ? ?/? 1 1", "pieces": "blocks"}
    for fields, board in [(walls, None), (blocks, "1 1 ./2 3 ./= . .")]:
        (state,) = solver.space(board=board, **fields).deal(distance=2, seed=1).states
        assert solver.solve(state, **fields).length == 2
        assert solver.solve(taquin.Board(state, **fields)).length == 2


def test_bad_ranks_are_refused(solver):
    with pytest.raises(taquin.InputError, match="row 1"):
        solver.rank([[0, 1, 2], [0, 1, 1]])
    with pytest.raises(taquin.InputError, match="from 0 to 5"):
        solver.unrank([6], 3)
    with pytest.raises(taquin.InputError, match="63 bits"):
        solver.rank([range(25)])


def test_a_general_puzzle_agrees_with_a_plain_search(solver):
    stacks = list(itertools.permutations(range(1, 7)))
    want = breadth_first(stacks[0], lambda s: (s[:n][::-1] + s[n:] for n in range(2, 7)))
    assert solver.distances(stacks[:5], puzzle="pancake:6").tolist() == [
        want[s] for s in stacks[:5]
    ]
    assert solver.table(puzzle="pancake:6").tolist() == [want[s] for s in stacks]


def test_a_deal_is_that_of_scramble(solver):
    order = {"distance": "10-30", "count": 5, "seed": "a seed"}
    space, dealt = solver.space(size="4x4"), solver.scramble(size="4x4", **order).boards
    states, distances = space.deal(**order)
    assert space.format(states) == [one.board for one in dealt]
    assert distances.tolist() == space.distances(states).tolist() == [one.length for one in dealt]


def test_an_unproven_distance_is_no_distance():
    reports = []
    with taquin.Solver(threads=1, memory="64MiB", progress=lambda *r: reports.append(r)) as solver:
        space = solver.space(size="8x8")
        distances, best = space.label(space.deal(count=4, seed=1).states, time=0.2)
    assert distances.tolist() == [taquin.UNPROVEN] * 4 and not best.any()
    assert reports and all(0 < done <= total == 4 for done, total in reports)


def test_the_table_of_the_pocket_cube_has_the_published_counts(solver):
    space = solver.space(puzzle="cube222")
    table = space.table()
    counts = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]
    assert np.bincount(table[table >= 0]).tolist() == counts
    states, distances = space.deal(distance=(1, 6), each=3, seed=1)
    assert np.array_equal(table[space.rank(states)], distances)
    assert np.array_equal(space.unrank(space.rank(states)), states)
