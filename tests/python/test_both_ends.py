"""Heuristics that take a target, and the searches from both ends that they serve."""

from itertools import pairwise

import pytest

import hopsearch as hs

STACK = "3 7 1 5 2 6 4"


def gaps(stack, target):
    place = {pancake: index for index, pancake in enumerate(target)}
    return sum(abs(a - b) > 1 for a, b in pairwise([*map(place.get, stack), len(target)]))


@pytest.mark.parametrize("algo", ["astar", "mm", "nbs", "baestar"])
def test_a_function_of_a_target_expands_what_the_built_in_one_does(algo):
    own = hs.solve("pancake", STACK, algo=algo, heuristic=gaps, consistent=True)
    built_in = hs.solve("pancake", STACK, algo=algo, heuristic="gap")
    assert (own.status, own.length, own.expanded) == ("solved", built_in.length, built_in.expanded)


def test_each_algorithm_needs_its_own_promise():
    assert hs.solve("pancake", STACK, algo="mm", heuristic=gaps).status == "feasible"
    assert hs.solve("pancake", STACK, algo="mm", heuristic=gaps, admissible=True).status == "solved"
    unproved = hs.solve("pancake", STACK, algo="baestar", heuristic=gaps, admissible=True)
    assert unproved.status == "feasible"
    assert "consistent" in unproved.reason
    with pytest.raises(ValueError, match="a state and a target"):
        hs.solve("pancake", STACK, algo="nbs", heuristic=lambda stack: 0)


def test_the_bound_and_the_audit_take_one_too():
    rows = hs.compare("pancake", STACK, algo="nbs", heuristic=["gap", gaps, "gap-2"], bound=True, runs=1)
    bounds = {row["heuristic"]: row["must_expand"] for row in rows}
    assert bounds["gap"] == bounds["gaps"] < bounds["gap-2"]
    assert hs.audit("pancake:5", gaps).consistent


@pytest.mark.parametrize("algo", ["astar", "mm", "nbs", "baestar"])
def test_one_way_moves_ask_for_the_cost_from_the_start(algo):
    """Going up takes a third as many moves as it would to come back down."""
    result = hs.search(
        0,
        lambda n: [n + 3, n - 1],
        29,
        predecessors=lambda n: [n - 3, n + 1],
        algo=algo,
        heuristic=lambda n, target: max((target - n) / 3, n - target),
        consistent=True,
    )
    assert (result.status, result.length) == ("solved", 11)


def test_a_search_from_one_end_is_given_its_goal_as_the_target():
    assert hs.search(0, lambda n: [n + 1], 5, heuristic=lambda n, target: abs(target - n)).expanded == 5
