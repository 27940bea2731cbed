import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from oracle import HARDEST

import hopsearch as hs

FIFTEEN = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"


def parallel_length(_):
    return hs.solve("grasshopper:9", algo="parallel").length


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_do_not_hang_after_their_parent_has_searched(method):
    assert parallel_length(0) == 20
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(parallel_length, range(4)).get(120) == [20] * 4


def test_threads_share_tables_that_are_loaded_once(tmp_path):
    def length(_):
        return hs.solve("sliding", FIFTEEN, goal="blank-first", heuristic="pdb", cache_dir=tmp_path).length

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(length, range(8))) == [45] * 8
    tables = list(tmp_path.iterdir())
    assert tables
    for table in tables:
        table.unlink()
    assert (length(0), list(tmp_path.iterdir())) == (45, [])
    assert hs.solve("sliding", HARDEST, algo="astar", max_memory="5M").length == 31


def test_an_own_heuristic_runs_on_the_callers_thread_and_may_search():
    threads = set()

    def exact(tiles):
        threads.add(threading.current_thread())
        return hs.solve("sliding", tiles).length

    assert hs.solve("sliding", heuristic=exact, algo="idastar", admissible=True).expanded == 21
    assert threads == {threading.current_thread()}


@pytest.mark.parametrize(
    "call",
    [
        "hs.solve('grasshopper:20', algo='idastar')",
        "hs.solve('grasshopper:20', algo='idastar', heuristic=lambda _: 0)",
        "hs.compare('grasshopper:20', algo='idastar', heuristic=['zero', len], timeout='1h')",
        "hs.compare('sliding', algo='astar', heuristic=lambda _: threading.Event().wait())",
        "hs.search(0, lambda n: [n + 1, n - 1, n], None, algo='iddfs')",
    ],
)
def test_ctrl_c_ends_a_search_that_lets_other_threads_run(call):
    script = f"import hopsearch as hs, threading\nthreading.Timer(0.3, print, ['running']).start()\n{call}"
    words = [sys.executable, "-u", "-c", script]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "running\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")
        finally:
            child.kill()


@pytest.mark.parametrize("call", ["audit('sliding:4x4', lambda _: 0)", "search(0, lambda n: [n + 1], -1)"])
def test_a_daemon_thread_in_a_callback_lets_python_exit(call):
    thread = f"threading.Thread(target=lambda: hs.{call}, daemon=True)"
    script = f"import hopsearch as hs, threading, time\n{thread}.start()\ntime.sleep(0.1)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (run.returncode, run.stderr) == (0, b"")


def test_the_command_is_installed_with_its_exit_codes():
    search = Path(sys.executable).with_name("search")
    for words, code in [("--algo bidir grasshopper", 0), ("sliding 123540", 1), ("sliding 11", 2)]:
        assert subprocess.run([search, *words.split()], capture_output=True).returncode == code
