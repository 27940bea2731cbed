"""Moves with costs, on boards and on the caller's own states."""

import pytest

import hopsearch as hs

ROADS = {"a": {"b": 0.1, "d": 1.0}, "b": {"c": 0.2}, "c": {"d": 0.3}, "d": {}}


def toll(town, after):
    return ROADS[town][after]


def into(town):
    return [before for before in ROADS if town in ROADS[before]]


@pytest.mark.parametrize("algo", ["auto", "ucs", "bidir-ucs", "astar", "idastar"])
def test_decimal_costs_add_up_exactly(algo):
    found = hs.search("a", ROADS.get, "d", cost=toll, predecessors=into, algo=algo)
    assert (found.status, found.path, found.cost) == ("solved", ["a", "b", "c", "d"], 0.6)


def test_bfs_is_only_feasible_and_an_estimate_keeps_its_fraction():
    found = hs.search("a", ROADS.get, "d", cost=toll, algo="bfs")
    assert (found.status, found.cost) == ("feasible", 1) and "cheapest" in found.reason
    estimates = {"a": 0.6, "b": 0.5, "c": 0.3, "d": 0}
    found = hs.search("a", ROADS.get, "d", cost=toll, heuristic=estimates.get, admissible=True)
    assert (found.status, found.cost) == ("solved", 0.6)


def test_actions_name_the_moves_and_a_trace_holds_the_states():
    def actions(number):
        return [("walk", number + 1, 1), ("crawl", number + 1, 3), ("double", number * 2, 1.5)]

    found = hs.search(1, goal=6, actions=actions, trace=True)
    assert (found.moves, found.cost) == (["walk", "walk", "double"], 3.5)
    assert [(step["state"], step["parent"], step["g"]) for step in found.trace[:2]] == [
        (1, None, 0),
        (2, 1, 1),
    ]


def test_a_path_that_contradicts_the_promise_is_only_feasible():
    found = hs.search(0, lambda n: [n + 1], 3, heuristic=lambda n: 2 * (3 - n), admissible=True)
    assert found.status == "feasible" and "not admissible" in found.reason


@pytest.mark.parametrize("cost", [-1, float("nan"), float("inf"), "far", None])
def test_a_bad_cost_is_refused(cost):
    with pytest.raises(ValueError, match="a cost must be"):
        hs.search("a", ROADS.get, "d", cost=lambda *_: cost)


def test_boards_take_a_rule_and_a_tile_called_zero_is_not_the_blank(tmp_path):
    assert hs.solve("sliding", "2 3 6/1 0 7/4 8 5", cost="tile").cost == 63
    assert hs.audit("sliding:2x3", lambda tiles: 9.5 * (tiles[-1] != 0), cost="tile").admissible is False
    file, seen = tmp_path / "zero.toml", []
    file.write_text("start = '_ 0 1'\ngoal = '0 1 _'\nblank = '_'\nslide.steps = [1]")
    hs.solve(file, heuristic=lambda tiles: seen.append(tiles) or 0)
    assert seen[0] == (0, "0", 1)
