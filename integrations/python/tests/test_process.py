"""Threads, other processes and the interpreter's end."""

import gc
import multiprocessing
import pickle
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest
import scipy.sparse.linalg

import baton_sparse
from support import assert_close, general, poisson, random


@contextmanager
def running_beside(work):
    done = threading.Event()

    def repeat():
        while not done.wait(1e-4):
            work()

    with ThreadPoolExecutor(1) as pool:
        loop = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
        loop.result()


def test_threads_share_an_operator(side):
    a = side.matrix(poisson(30))
    m = baton_sparse.ic(a, fill=0)
    sides = [side.array(random(900, seed=seed)) for seed in range(40)]
    expected = [side.host(m @ b) for b in sides]
    with running_beside(lambda: (m.update(a), m.factors(), repr(m))), ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda b: side.host(m @ b), sides))
    assert_close(np.array(found), np.array(expected))


def test_a_solve_releases_the_gil():
    m, b = baton_sparse.ic(poisson(200), fill=0), np.asfortranarray(random((40000, 10)))
    ticks, interval = [], sys.getswitchinterval()
    sys.setswitchinterval(100)  # so the other thread runs only if this one lets go
    try:
        with running_beside(lambda: ticks.append(None)):
            before = len(ticks)
            for _ in range(1000):
                m.solve(b)
                if len(ticks) > before:
                    break
            assert len(ticks) > before
    finally:
        sys.setswitchinterval(interval)


def test_a_pickled_copy_solves_and_updates(side):
    a, later, b = general(), general(seed=2), side.array(random(36))
    m = baton_sparse.ilu(side.matrix(a), fill=1, ordering="rcm", merge="off")
    copy = pickle.loads(pickle.dumps(m))
    assert_close(side.host(copy @ b), side.host(m @ b))
    for each in (m, copy):
        each.update(side.matrix(later))
    assert copy.info.ordering == "rcm"
    assert_close(side.host(copy @ b), side.host(m @ b))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_gets_every_kind(method):
    a, b = poisson(6), random(36)
    operators = [
        baton_sparse.ic(a, fill=0),
        baton_sparse.triangular(a, lower=False, unit_diagonal=True),
        baton_sparse.from_superlu(scipy.sparse.linalg.splu(general().tocsc())),
    ]
    with multiprocessing.get_context(method).Pool(1) as pool:
        for m in operators:
            assert_close(pool.apply_async(m.solve, (b,)).get(60), m @ b)


def test_a_fork_while_another_thread_solves():
    m, b = baton_sparse.ic(poisson(200), fill=0), random((40000, 8))
    expected = m @ b
    with running_beside(lambda: m @ b):
        for _ in range(8):
            child = multiprocessing.get_context("fork").Process(
                target=lambda: assert_close(m @ b, expected), daemon=True
            )
            child.start()
            child.join(30)
            assert child.exitcode == 0


def test_an_operator_keeps_no_matrix_and_is_freed_without_the_collector():
    a = general()
    gc.disable()
    try:
        m = baton_sparse.ilu(a)
        watched = [weakref.ref(thing) for thing in (a.data, m._handle)]
        del a
        assert watched[0]() is None
        del m
        assert watched[1]() is None
    finally:
        gc.enable()


AT_EXIT = """
import atexit, pickle, sys, threading
atexit.register(lambda: print(len(m @ b)))
m, b = pickle.load(sys.stdin.buffer)
def work():
    while True:
        m @ b
if m.device == "cpu":  # a GPU's runtime does not allow launches while it shuts down
    threading.Thread(target=work, daemon=True).start()
"""


def assert_exits_cleanly(a, b):
    given = pickle.dumps((baton_sparse.ic(a, fill=0), b))
    run = subprocess.run(
        [sys.executable, "-c", AT_EXIT], input=given, capture_output=True, timeout=60
    )
    assert (run.returncode, run.stdout, run.stderr) == (0, b"10000\n", b"")


def test_exit_during_a_solve():
    assert_exits_cleanly(poisson(100), random(10000))


def test_exit_with_work_on_a_gpu(cupy_side):
    assert_exits_cleanly(cupy_side.matrix(poisson(100)), cupy_side.array(random(10000)))
