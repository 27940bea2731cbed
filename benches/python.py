"""The Python package against what a student would use in its place. It prints a Markdown table.

pip install . slidingpuzzle && cargo build --release && python benches/python.py target/release/search
"""

import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from statistics import median

import slidingpuzzle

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


def main(search: str) -> None:
    print("| Work; against | Seconds | Theirs | Speed |\n|---|--:|--:|--:|")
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
    main(sys.argv[1])
