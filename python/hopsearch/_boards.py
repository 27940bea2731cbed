"""The public functions on puzzle boards. Each passes its arguments to the engine under their own names."""

import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from ._arguments import (
    BoardLike,
    Heuristic,
    Puzzle,
    PuzzleLike,
    Size,
    Time,
    items_of,
    split_heuristics,
)
from ._graphs import Edges, NodeTable, puzzle_of
from ._records import Audit, Census, Dealt, Mark, Solution
from ._reports import Rows, pair_text, rows_of


def _run(task: str, arguments: dict[str, Any]) -> Any:
    options = dict(arguments)
    puzzle = puzzle_of(options.pop("puzzle"))
    if task == "compare":
        _split_boards(puzzle, options)
    for name in ("start", "goal"):
        options[name] = puzzle.text(options.get(name))
    for name in ("moves", "scramble"):
        if (moves := items_of(options.get(name))) is not None:
            options[name] = puzzle.words(moves)
    if isinstance(options.get("pruning"), bool):
        options["pruning"] = "on" if options["pruning"] else "off"
    built_in, own = split_heuristics(options.get("heuristic"))
    if task != "compare" and len(built_in) + len(own) > 1:
        raise ValueError(f"{task} takes one heuristic; compare takes several")
    options["heuristic"] = built_in if task == "compare" else next(iter(built_in), None)
    return puzzle.run(task, own, **options)


def _split_boards(puzzle: Puzzle, options: dict[str, Any]) -> None:
    """Replace the option `boards` with one start, or with many starts and any goals of their own."""
    boards = options.pop("boards")
    items = items_of(boards)
    if items is None or not puzzle.many_boards(items):
        options["start"] = boards if items is None or isinstance(boards, tuple) else items
        return
    if options["scramble"] is not None:
        raise ValueError("give boards or a scramble, not both")
    queries = [puzzle.start_and_goal(item) for item in items]
    options["boards"] = [puzzle.text(start) for start, _ in queries]
    options["goals"] = [puzzle.text(goal) for _, goal in queries if goal is not None]
    options["is_many"] = True
    if 0 < len(options["goals"]) < len(queries):
        raise ValueError("give every query a goal of its own, or none")


def solve(
    puzzle: PuzzleLike | Edges,
    start: BoardLike | int | None = None,
    *,
    goal: BoardLike | int | None = None,
    cost: str | None = None,
    scramble: str | Iterable[str | int] | None = None,
    algo: str = "auto",
    heuristic: Heuristic | None = None,
    admissible: bool = False,
    consistent: bool = False,
    weight: float | None = None,
    width: int | None = None,
    pruning: str | bool | None = None,
    order: str | None = None,
    goal_test: str | None = None,
    ties: str | None = None,
    tree: bool = False,
    trace: bool = False,
    all: bool = False,
    limit: int = 1000,
    notation: str = "tile",
    threads: int | None = None,
    no_simd: bool = False,
    cache_dir: str | PathLike[str] | None = None,
    encoding: str | None = None,
    directed: bool = False,
    neighbours: int | None = None,
    diagonal_cost: float | None = None,
    estimates: NodeTable | None = None,
    coordinates: NodeTable | None = None,
    max_memory: Size | None = None,
    timeout: Time | None = None,
    max_depth: int | None = None,
    max_expanded: int | None = None,
) -> Solution:
    """Find a shortest solution, or prove that there is none.

    `puzzle` is "sliding", "sliding:RxC", "grasshopper", "grasshopper:N", "pancake:N" or a .toml file. A
    board is a string, a flat or nested sequence, or an array. `cost` is "tile", "flip" or "unit"; if moves
    have costs, the solution is a cheapest one.

    `puzzle` may also be "graph:FILE", "map:FILE", or edges: tuples of two nodes and perhaps a cost, or a
    dict of dicts. Edges are two-way unless `directed`. A start or a goal is then a node, or a cell (x, y).

    `heuristic` is a built-in heuristic's name, or a custom heuristic: a function of a node's name, a cell,
    or a flat tuple of tiles with 0 for the blank. A path found with a custom heuristic has the status
    "feasible" (not proved shortest), unless `admissible` promises that the function never overestimates.
    A function of a state and a target also serves mm, nbs and, if it is promised to be `consistent`, baestar.

    With `trace`, the result lists each expansion. With `all`, it lists the first `limit` shortest solutions.
    """
    return Solution(_run("solve", locals()))


def census(
    puzzle: PuzzleLike | Edges,
    start: BoardLike | int | None = None,
    *,
    scramble: str | Iterable[str | int] | None = None,
    algo: str = "auto",
    threads: int | None = None,
    no_simd: bool = False,
    encoding: str | None = None,
    directed: bool = False,
    neighbours: int | None = None,
    diagonal_cost: float | None = None,
    max_memory: Size | None = None,
    timeout: Time | None = None,
    max_depth: int | None = None,
) -> Census:
    """Count the boards at each depth from `start`. For sliding tiles, the default is the solved board."""
    return Census(_run("census", locals()))


def generate(
    puzzle: PuzzleLike | Edges,
    *,
    depth: int | Iterable[int] | None = None,
    count: int = 1,
    repeats: bool = False,
    seed: int | None = None,
    goal: BoardLike | int | None = None,
    cost: str | None = None,
    threads: int | None = None,
    cache_dir: str | PathLike[str] | None = None,
    encoding: str | None = None,
    directed: bool = False,
    neighbours: int | None = None,
    diagonal_cost: float | None = None,
    max_memory: Size | None = None,
    timeout: Time | None = None,
) -> list[Dealt]:
    """Deal `count` distinct solvable boards, at any depth or at each `depth`.

    With `repeats`, boards are dealt again if too few exist. A seed deals the same boards as it does in the
    command. If a limit stops the deal, this issues a RuntimeWarning and returns fewer boards.
    """
    rows, warning = _run("generate", locals())
    if warning:
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    boards = [Dealt(row["start"]) for row in rows]
    for board, row in zip(boards, rows, strict=True):
        vars(board).update(row)
    return boards


def compare(
    puzzle: PuzzleLike | Edges,
    boards: BoardLike | Iterable[BoardLike] | int | None = None,
    *,
    goal: BoardLike | int | None = None,
    cost: str | None = None,
    scramble: str | Iterable[str | int] | None = None,
    algo: str | Iterable[str] | None = None,
    heuristic: Heuristic | Iterable[Heuristic] | Mapping[str, Heuristic] | None = None,
    admissible: bool = False,
    consistent: bool = False,
    threads: int | Iterable[int] | None = None,
    weight: float | Iterable[float] | None = None,
    width: int | Iterable[int] | None = None,
    pruning: str | bool | Iterable[str] | None = None,
    order: str | None = None,
    goal_test: str | None = None,
    ties: str | None = None,
    tree: bool = False,
    runs: int | None = None,
    warmup: int | None = None,
    bound: bool = False,
    summary: bool = False,
    by_length: bool = False,
    scatter: str | tuple[str, str] | None = None,
    notation: str = "tile",
    cache_dir: str | PathLike[str] | None = None,
    encoding: str | None = None,
    directed: bool = False,
    neighbours: int | None = None,
    diagonal_cost: float | None = None,
    estimates: NodeTable | None = None,
    coordinates: NodeTable | None = None,
    max_memory: Size | None = None,
    timeout: Time | None = None,
    max_depth: int | None = None,
    max_expanded: int | None = None,
) -> Rows:
    """Run each method on one board or many, and return a dict for each run.

    With `summary` there is instead a dict for each method, and with `by_length` one for each method and
    shortest length. Heuristics may be names and functions, as in `solve`; pass a mapping to give the
    functions names. By default each method has one `warmup` and three timed `runs`, of at most five
    seconds each.
    """
    scatter = pair_text(scatter)
    return rows_of(_run("compare", locals()))


def check(
    puzzle: PuzzleLike | Edges,
    start: BoardLike | int | None = None,
    moves: str | Iterable[str | int] | None = None,
    *,
    goal: BoardLike | int | None = None,
    cost: str | None = None,
    scramble: str | Iterable[str | int] | None = None,
    notation: str | None = None,
    threads: int | None = None,
    cache_dir: str | PathLike[str] | None = None,
    encoding: str | None = None,
    directed: bool = False,
    neighbours: int | None = None,
    diagonal_cost: float | None = None,
    max_memory: Size | None = None,
    timeout: Time | None = None,
) -> Mark:
    """Grade the answer `moves`. Any notation that solves the board counts, unless `notation` names one."""
    if moves is None:
        raise ValueError("give the moves to check")
    return Mark(_run("check", locals()))


def audit(
    puzzle: PuzzleLike | Edges,
    heuristic: Heuristic,
    *,
    goal: BoardLike | int | None = None,
    cost: str | None = None,
    cache_dir: str | PathLike[str] | None = None,
    encoding: str | None = None,
    directed: bool = False,
    neighbours: int | None = None,
    diagonal_cost: float | None = None,
    estimates: NodeTable | None = None,
    coordinates: NodeTable | None = None,
    max_memory: Size | None = None,
    timeout: Time | None = None,
    max_depth: int | None = None,
    max_expanded: int | None = 2_000_000,
) -> Audit:
    """Check a heuristic against the true distance of every board, nearest the goal first.

    A heuristic is admissible if it never overestimates. It is consistent if it is 0 at the goal and no
    move lowers it by more than it costs. If a limit ends the audit early, a property with no counterexample
    so far is reported as None, not True.
    """
    if not (callable(heuristic) or isinstance(heuristic, str)):
        raise ValueError("give a heuristic to audit: a function, or a name")
    return Audit(_run("audit", locals()))
