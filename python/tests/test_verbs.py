import json
import math
import pickle
import subprocess
import typing
import urllib.request

import numpy as np
import pytest

import taquin
from taquin_command import ENGINE

BOARD = "1 2 3/4 0 6/7 5 8"
ROWS = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
CARS = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"


@pytest.mark.parametrize(
    "board",
    [BOARD, ROWS, np.array(ROWS, np.uint8), np.array(ROWS, float).ravel(), taquin.Board(ROWS)],
)
def test_a_board_is_text_a_list_or_an_array(solver, board):
    found = solver.solve(board, goal="last", next=True)
    assert (found.length, found.moves, found.optimal, found.next_moves) == (2, "UL", True, ["U"])
    assert found.board == BOARD and found.board.array().tolist() == ROWS
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_dealt_board_keeps_its_goal_and_its_pieces(solver):
    for fields in [{"size": "3x3", "goal": "snail"}, {"board": CARS, "metric": "single"}]:
        reachable = "board" in fields
        dealt = solver.scramble(**fields, distance=(5, 6), each=1, reachable=reachable).boards
        assert [solver.solve(one.board).length for one in dealt] == [5, 6]
        assert solver.check(dealt[0].board).solvable


def test_each_verb(solver, tmp_path):
    assert solver.solve(CARS).length == 60
    assert solver.check("2 1/3 0").swap is not None
    assert solver.verify(BOARD, [5, 8]).optimal
    assert solver.improve(BOARD, list("UDUL"), move_style="tile").saved == 2
    assert solver.census(size="3x2").states == 360
    assert solver.search(BOARD, algorithm="bfs").length == 2
    assert solver.estimate(BOARD, heuristic="manhattan").manhattan == 2
    assert [row.length for row in solver.compare(BOARD, algorithm="bfs").rows] == [2]
    assert solver.convert(BOARD, to="flat").text.strip() == "1,2,3,4,0,6,7,5,8"
    solver.render(BOARD, format="png").save(tmp_path / "board.png")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
    assert solver.request("game/gauge", board=BOARD)["length"] == 2

    state = np.array([3, 2, 1, 4])
    assert solver.puzzle_solve("pancake:4", state).moves == "F3"
    assert solver.puzzle_solve("pancake:4", state, goal=[4, 1, 2, 3]).moves == "F4"
    assert solver.puzzle_verify("pancake:4", state, ["F3"]).optimal
    assert solver.puzzle_improve("pancake:4", state, "F2 F2 F3").length == 1
    assert solver.puzzle_apply("pancake:4", state, "F3").solved
    assert solver.puzzle_scramble("pancake:4", distance=3).states[0].length == 3
    assert solver.puzzle_info("pancake:25").states == math.factorial(25)
    assert "<svg" in solver.puzzle_render("pancake:4").text
    assert any(family.example.startswith("pancake") for family in solver.puzzle_list().puzzles)
    (tmp_path / "moves.json").write_text("[[1,2,0], [1,0,2]]", "utf-8-sig")
    assert solver.puzzle_census(tmp_path / "moves.json").states == 6

    last = math.factorial(2000) - 1
    assert solver.perm_rank(range(1999, -1, -1)).rank == last
    assert solver.perm_unrank(last, range(2000)).rank == last
    assert [p.rank for p in solver.perm_list("ABC", from_=4).permutations] == [4, 5]
    assert solver.perm_count("BANANA").states == 60
    assert solver.perm_info([1, 0, 2]).parity == "odd"


@pytest.fixture(scope="module")
def openapi():
    command = [ENGINE, "serve", "--listen=127.0.0.1:0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"{url}api/v1/openapi.json") as document:
                return json.load(document)
        finally:
            server.terminate()


def test_each_route_has_a_method_with_its_fields(openapi):
    def fields(content):
        schema = content["content"]["application/json"]["schema"]
        named = openapi["components"]["schemas"][schema["$ref"].split("/")[-1]]
        return set(named.get("properties", ()))

    wrong = {}
    for path, route in openapi["paths"].items():
        if "game" in path:
            continue
        name = path.removeprefix("/api/v1").strip("/").replace("/", "_")
        hints = typing.get_type_hints(getattr(taquin.Solver, name))
        answer = set(typing.get_type_hints(hints.pop("return"))) - {"json"}
        if "fields" in hints:
            hints |= typing.get_type_hints(typing.get_args(hints.pop("fields"))[0])
        taken = {field.removesuffix("_") for field in hints}
        given = {field for field in answer if not field.startswith("_")}
        missing = fields(route["post"]["responses"]["200"]) - given
        if differing := (fields(route["post"]["requestBody"]) ^ taken) | missing:
            wrong[name] = differing
    assert not wrong


def test_bad_input_has_the_message_of_the_command_line(solver):
    with pytest.raises(taquin.InputError) as caught:
        solver.solve("1 2 3/4 0 6/7 5 5")
    command = subprocess.run(
        [ENGINE, "solve", "1 2 3/4 0 6/7 5 5"], capture_output=True, text=True, check=False
    )
    assert caught.value.field == "board"
    assert str(caught.value).split(": ")[-1] in command.stdout + command.stderr
    assert pickle.loads(pickle.dumps(caught.value)).field == "board"
    for bad in [{"gaol": "last"}, {"time": float("nan")}, {"goal": object()}, {"metric": "x"}]:
        with pytest.raises(taquin.InputError):
            solver.solve(BOARD, **bad)
    with pytest.raises(taquin.InputError, match="--memory"):
        taquin.Solver(memory="plenty").solve(BOARD)
    with pytest.raises(taquin.LimitError):
        solver.table(size="4x4")


def test_boards_and_solutions_draw_themselves(solver):
    words = solver.solve("C A T/D _ O/S E G", goal="C A T/D O G/S E _")
    assert ">T<" in words.board._repr_svg_()
    assert ">M<" in taquin.Board(CARS)._repr_svg_()
    assert taquin.Board("nonsense")._repr_svg_() is None
    pancakes = solver.puzzle_solve("pancake:4", "3 2 1 4")
    assert ">4<" in pancakes.state._repr_svg_()
    for found in [words, pancakes, solver.solve(CARS), solver.solve(BOARD, move_style="blank")]:
        assert "data:image/svg+xml" in found._repr_html_()
