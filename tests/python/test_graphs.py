"""Graphs and maps from Python: as files, as tuples and as dicts."""

import warnings

import networkx
import pytest

import hopsearch as hs

ROADS = [("A", "New B", 1), ("New B", "#C", 1.5), ("A", "#C", 4), ("#C", "end", 1)]
NESTED = {"A": {"New B": 1, "#C": {"weight": 4}}, "New B": {"#C": 1.5}, "#C": {"end": 1}, "alone": {}}


@pytest.mark.parametrize("edges", [ROADS, iter(ROADS), NESTED])
def test_edges_may_be_tuples_or_dicts(edges):
    solution = hs.solve(edges, "end", goal="A")
    assert (solution.cost, solution.path) == (3.5, ["end", "#C", "New B", "A"])
    assert "New B" in solution._repr_html_()


def test_direction_and_nodes_of_any_type():
    assert hs.solve(NESTED, "end", goal="A", directed=True).status == "unsolvable"
    assert hs.solve(NESTED, "A", goal="alone").status == "unsolvable"
    assert hs.solve({1: [2], 2: [3]}, 1, goal=3).length == 2
    assert hs.compare([((0, 0), (0, 1))], (0, 0), goal=(0, 1), algo="bfs")[0]["length"] == 1
    with pytest.raises(ValueError, match="nearest name is `New B`"):
        hs.solve(ROADS, "Nwe B", goal="A")
    with pytest.raises(ValueError, match="negative"):
        hs.solve([(1, 2, -1)], 1, goal=2)


def test_every_task_takes_a_graph():
    assert hs.census(ROADS, "A").counts == [1, 2, 1]
    assert hs.check(ROADS, "A", ["A", "#C", "end"], goal="end").verdict == "valid"
    assert all(
        hs.solve(ROADS, pair, goal=pair.goal, algo="bfs").length == 2 for pair in hs.generate(ROADS, depth=2)
    )
    rows = hs.compare(ROADS, [("A", "end"), ("end", "#C")], algo="ucs", runs=1)
    assert [row["cost"] for row in rows] == [3.5, 1]
    table = {"A": 3, "New B": 9, "#C": 1, "end": 0}
    assert not hs.audit(ROADS, "table", estimates=table).admissible
    assert hs.solve(ROADS, "A", algo="astar", estimates=table).status == "feasible"
    assert hs.solve(ROADS, "A", goal="end", heuristic=table.__getitem__).cost == 5


def test_a_map_has_cells_and_is_read_again_when_it_changes(tmp_path):
    maze = tmp_path / "maze.txt"
    maze.write_text("S#G\n...\n")
    assert hs.solve(f"map:{maze}").cost == 4
    assert hs.solve(f"map:{maze}", (0, 1), goal=(2, 0), heuristic=lambda cell: 2 - cell[0]).length == 3
    maze.write_text("My maze\nS#G\n.9.\n")
    with pytest.warns(UserWarning, match="skipped 1 line"):
        assert hs.solve(f"map:{maze}").cost == 12
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert hs.solve(f"map:{maze}").cost == 12


def test_a_networkx_graph_keeps_its_direction_and_its_lone_nodes():
    roads = networkx.DiGraph()
    roads.add_weighted_edges_from(ROADS)
    roads.add_node("alone")
    assert hs.solve(roads, "A", goal="end").cost == networkx.dijkstra_path_length(roads, "A", "end")
    assert hs.solve(roads, "end", goal="A").status == "unsolvable"
    assert hs.solve(roads.to_undirected(), "end", goal="A").cost == 3.5
    assert hs.solve(roads, "A", goal="alone").status == "unsolvable"
