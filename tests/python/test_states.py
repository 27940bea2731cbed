import itertools
import math
from dataclasses import dataclass

import pytest
from oracle import distances, manhattan, slides

import hopsearch as hs

START, GOAL = (4, 5, 0, 1, 2, 3), (1, 2, 3, 4, 5, 0)
INFORMED = {"heuristic": manhattan, "admissible": True}


@pytest.mark.parametrize(
    ("algo", "options"),
    [("bfs", {}), ("bidir", {"reversible": True}), ("iddfs", {}), ("astar", INFORMED), ("idastar", INFORMED)],
)
def test_exact_strategies_agree_with_the_oracle(algo, options):
    result = hs.search(START, slides, GOAL, algo=algo, **options)
    assert (result.status, result.length) == ("solved", distances(GOAL)[START])
    assert (result.path[0], result.path[-1]) == (START, GOAL)
    assert all(after in slides(before) for before, after in zip(result.path, result.path[1:], strict=False))


def test_counters_are_those_of_a_board():
    ours, boards = hs.search(START, slides, GOAL), hs.solve("sliding", START, algo="bfs")
    assert (ours.expanded, ours.generated, ours.levels) == (boards.expanded, boards.generated, boards.levels)


def test_other_paths_are_only_feasible():
    for options in (
        {"algo": "dfs"},
        {"heuristic": manhattan},
        {"algo": "idastar", "heuristic": lambda _: 1.5},
    ):
        result = hs.search(START, slides, GOAL, **options)
        assert (result.status, result.path[-1]) == ("feasible", GOAL)


def test_a_goal_may_be_a_test_and_moves_one_way():
    def onward(number):
        return [number + 1, number * 2]

    assert hs.search(1, onward, lambda number: number == 100).length == 8
    back = {"predecessors": lambda number: [number - 1] + [number // 2] * (number % 2 == 0)}
    assert hs.search(1, onward, 100, algo="bidir", **back).length == 8
    with pytest.raises(ValueError, match="predecessors"):
        hs.search(1, onward, 100, algo="bidir")
    assert hs.search(1, onward, 0, max_expanded=50).status == "stopped"
    assert "memory" in hs.search(1, onward, 0, max_memory="1M").reason
    assert hs.search(0, lambda number: [(number + 2) % 10], 1).status == "unsolvable"


def test_equal_hashes_are_not_equal_states():
    @dataclass(frozen=True)
    class Clash:
        number: int

        def __hash__(self):
            return 7

    assert hs.search(Clash(0), lambda state: [Clash(state.number + 1)], Clash(40)).length == 40
    assert hash(-1) == hash(-2)
    assert hs.search(0, lambda number: [number - 1], -2).length == 2


def test_exceptions_come_out_as_themselves():
    class Touchy:
        def __hash__(self):
            return 0

        def __eq__(self, other):
            raise ZeroDivisionError

    for start, successors, goal in [
        (1, lambda number: (0 // (5 - number) + number + 1 for _ in "a"), -1),
        (1, lambda number: [number + 1], lambda number: 1 // (5 - number) < 0),
        (Touchy(), lambda _: [Touchy()], 1),
    ]:
        with pytest.raises(ZeroDivisionError):
            hs.search(start, successors, goal)
    with pytest.raises(ValueError, match="hashable"):
        hs.search([1], list, [2])


@pytest.mark.parametrize("algo", ["astar", "idastar", "greedy", "beam"])
def test_a_goals_estimate_is_0(algo):
    graph, width = {0: [9, 1], 1: [2], 2: [9]}, {"width": 1} if algo == "beam" else {}
    result = hs.search(0, graph.get, 9, algo=algo, heuristic=lambda n: 5 * (n == 9), admissible=True, **width)
    assert result.path == [0, 9]


def test_what_is_endless_ends():
    def circle(number):
        return [(number + 1) % 5]

    options = {"algo": "idastar", "heuristic": lambda _: math.inf, "timeout": math.inf, "max_memory": 1e8}
    assert hs.search(0, circle, 7, admissible=True, **options).status == "unsolvable"
    assert "infinite estimate" in hs.search(0, circle, 3, **options).reason
    with pytest.raises(ValueError, match="successors"):
        hs.search(0, lambda _: itertools.repeat(1), -1)
