import gc
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import taquin

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs fork or signals")
BOARD = "1 2 3/4 0 6/7 5 8"


def endless(solver, started):
    """Run a batch that never ends, and call started once it is under way."""
    solver._progress = lambda *_: started()
    space = solver.space(size="8x8")
    space.distances(np.repeat(space.deal(seed=1).states, 100_000, axis=0), time=0.01)


def test_threads_get_their_own_answers_beside_a_long_call():
    solver, started = taquin.Solver(memory="128MiB"), threading.Event()
    space = solver.space(size="3x3")

    def work(distance):
        states = space.deal(distance=distance, each=1000).states
        lengths = [solver.solve(state).length for state in states[:20]]
        return {*lengths, *space.distances(states).tolist()}

    with ThreadPoolExecutor(9) as threads:
        long = threads.submit(endless, solver, started.set)
        started.wait()
        assert list(threads.map(work, range(1, 25))) == [{distance} for distance in range(1, 25)]
        solver.close()
        assert isinstance(long.exception(), taquin.Error)
    assert solver.solve(BOARD).length == 2


@posix
def test_interrupts_at_any_moment_leave_the_same_engine_usable(solver):
    space = solver.space(size="3x3")
    states, want = space.deal(distance=(1, 31), count=20_000, seed=1)
    engine, moments = solver._running(), random.Random(1)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(200):
            count = moments.choice([1, 20_000])
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, moments.uniform(1e-5, 3e-3))
                while True:
                    assert np.array_equal(space.label(states[:count]).distances, want[:count])
    finally:
        signal.signal(signal.SIGALRM, previous)
    assert solver.solve(BOARD).length == 2 and solver._running() is engine


OWNER = """
import os, signal, sys, taquin
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it as ignored
solver = taquin.Solver(memory="128MiB", progress=lambda *_: print("working", flush=True))
space = solver.space(size="8x8")
boards = space.deal().states.repeat(10_000, axis=0)
engine = solver._running()._process.pid
if os.fork() == 0:
    sys.stdin.read()
    os._exit(0)
print(engine, flush=True)
try:
    space.distances(boards, time=0.05)
except KeyboardInterrupt:
    print("then", solver.solve("1 2/0 3").moves, solver._running()._process.pid == engine)
"""


def start_owner(program):
    pipe = subprocess.PIPE
    command = [sys.executable, "-W", "ignore", "-c", program]
    owner = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, start_new_session=True)
    engine = int(owner.stdout.readline())
    assert owner.stdout.readline() == "working\n"
    return owner, engine


@posix
def test_ctrl_c_in_a_terminal_does_not_reach_the_engine():
    owner, _ = start_owner(OWNER.replace("os.fork() == 0", "False"))
    os.killpg(owner.pid, signal.SIGINT)
    assert owner.communicate()[0].endswith("then L True\n")


@pytest.mark.skipif(sys.platform != "linux", reason="it waits for a process that is no child")
def test_the_engine_ends_with_a_killed_owner_whose_child_lives_on():
    owner, engine = start_owner(OWNER)
    with owner, open(f"/proc/{engine}/stat", "rb", buffering=0) as stat:
        owner.kill()
        while True:
            try:
                if os.pread(stat.fileno(), 100, 0).split()[2] == b"Z":
                    break
            except ProcessLookupError:
                break
            threading.Event().wait(0.01)


def in_worker(solver, space):
    return space.distances(BOARD), solver.solve(BOARD).length, solver._running()._process.pid


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_worker_has_an_engine_of_its_own(solver, method):
    space = solver.space(size="3x3")
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as workers:
        *lengths, engine = workers.submit(in_worker, solver, space).result()
    assert lengths == [2, 2] and engine != in_worker(solver, space)[2]


@posix
def test_a_solver_that_is_inherited_by_a_fork_works_on_both_sides(solver):
    def child():
        sys.exit(sum(solver.solve(BOARD).length for _ in range(50)))

    solver.solve(BOARD)
    worker = multiprocessing.get_context("fork").Process(target=child)
    worker.start()
    assert all(solver.solve("1 2/0 3").length == 1 for _ in range(50))
    worker.join()
    assert worker.exitcode == 100


def test_a_killed_engine_fails_one_call():
    with taquin.Solver(memory="128MiB") as solver:
        with pytest.raises(taquin.EngineError):
            endless(solver, solver._running()._process.kill)
        assert solver.solve(BOARD).length == 2


def test_a_forgotten_solver_ends_its_engine():
    solver = taquin.Solver()
    process = solver._running()._process
    del solver
    gc.collect()
    assert process.wait() == 0
