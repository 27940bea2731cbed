"""The Python package against what a student would use in its place. It prints a Markdown table.

pip install . slidingpuzzle scipy networkx && cargo build --release
python benches/python.py target/release/search [ROADS.gr.gz QUERIES.csv]
"""

import csv
import gzip
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import networkx
import slidingpuzzle
from scipy.sparse.csgraph import dijkstra

import hopsearch as hs

Tiles = tuple[int, ...]
HARDEST, GOAL = (8, 6, 7, 2, 5, 4, 3, 0, 1), (1, 2, 3, 4, 5, 6, 7, 8, 0)
NEXT_TO = [[b for b in range(9) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1] for a in range(9)]


def slides(tiles: Tiles) -> Iterator[Tiles]:
    blank = tiles.index(0)
    for cell in NEXT_TO[blank]:
        after = list(tiles)
        after[blank], after[cell] = after[cell], 0
        yield tuple(after)


def plain_bfs() -> int:
    parents: dict[Tiles, Tiles | None] = {HARDEST: None}
    queue = deque([HARDEST])
    while GOAL not in parents:
        tiles = queue.popleft()
        for after in slides(tiles):
            if after not in parents:
                parents[after] = tiles
                queue.append(after)
    length, step = 0, parents[GOAL]
    while step:
        length, step = length + 1, parents[step]
    return length


def race(title: str, ours: Callable[[], object], theirs: Callable[[], object], rounds: int) -> None:
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds):
        answers = []
        for work, seconds in zip((ours, theirs), times, strict=True):
            started = time.perf_counter()
            answers.append(work())
            seconds.append(time.perf_counter() - started)
        assert answers[0] == answers[1], f"the answers differ: {title}"
    own, other = map(median, times)
    print(f"| {title} | {own:.3f} | {other:.3f} | {other / own:.2f}x |", flush=True)


def race_command(search: str, puzzle: str, algo: str) -> None:
    def command() -> bool:
        return subprocess.run([search, puzzle, "--algo", algo], capture_output=True).returncode == 0

    race(
        f"`{algo}`, {puzzle}; the command", lambda: hs.solve(puzzle, algo=algo).status == "solved", command, 3
    )


def race_on_roads(graph_file: str, query_file: str) -> None:
    """Each side has loaded the graph before it is timed. SciPy cannot stop at a goal."""
    roads = networkx.DiGraph()
    with gzip.open(graph_file, "rt") as lines:
        arcs = [tuple(map(int, line.split()[1:])) for line in lines if line.startswith("a ")]
    # The last of several arcs between two nodes is the one that is kept.
    roads.add_weighted_edges_from(sorted(arcs, key=lambda arc: -arc[2]))
    index = {node: number for number, node in enumerate(roads)}
    matrix = networkx.to_scipy_sparse_array(roads, dtype=float)
    with open(query_file, newline="") as rows:
        pairs = [(int(row[0]), int(row[1])) for row in csv.reader(rows) if row[0].isdigit()]
    pairs = [pair for pair in pairs if hs.solve(graph_file, pair[0], goal=pair[1]).status == "solved"]

    def ours(algo: str) -> Callable[[], object]:
        return lambda: [hs.solve(graph_file, start, goal=goal, algo=algo).cost for start, goal in pairs]

    for algo, name, cost in [
        ("ucs", "SciPy's", lambda start, goal: dijkstra(matrix, indices=index[start])[index[goal]]),
        ("ucs", "NetworkX's", lambda start, goal: networkx.dijkstra_path_length(roads, start, goal)),
        ("bidir-ucs", "NetworkX's", lambda *ends: networkx.bidirectional_dijkstra(roads, *ends)[0]),
    ]:
        theirs = partial(lambda cost: [cost(*pair) for pair in pairs], cost)
        race(f"`{algo}`, {len(pairs)} routes; {name}", ours(algo), theirs, 1)


def main(search: str, *road_files: str) -> None:
    print("| Work; against | Seconds | Theirs | Speed |\n|---|--:|--:|--:|")
    if road_files:
        race_on_roads(*road_files)
    race(
        "`hs.search`, the hardest 8-puzzle; a `deque` loop",
        lambda: hs.search(HARDEST, slides, GOAL).length,
        plain_bfs,
        7,
    )
    race_command(search, "grasshopper:11", "bfs")
    race_command(search, "grasshopper:12", "parallel-bidir")
    dealt = hs.generate("sliding:3x3", count=1000, seed=1)
    boards = [[list(map(int, row.split())) for row in board.split("/")] for board in dealt]
    race(
        "1,000 random 8-puzzles; slidingpuzzle's A*",
        lambda: [hs.solve("sliding", board).length for board in boards],
        lambda: [len(slidingpuzzle.search(slidingpuzzle.from_rows(*rows), "a*").solution) for rows in boards],
        1,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
