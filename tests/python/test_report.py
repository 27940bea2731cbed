"""`report`, the charts, and the pruning of IDA*."""

import csv
import itertools
from xml.etree import ElementTree

import pytest

import hopsearch as hs

BOARDS = ["1 2 3/4 0 6/7 5 8", "4 1 3/7 2 6/0 5 8", "8 6 7/2 5 4/3 0 1"]
ONCE = {"runs": 1, "warmup": 0}


def texts(chart):
    return [(text.text or "").strip() for text in ElementTree.fromstring(chart).findall(".//{*}text")]


def test_a_report_of_the_runs_is_the_summary_of_the_comparison():
    methods = {"algo": "auto,bidir,astar", "threads": 1, **ONCE}
    runs = hs.compare("sliding", BOARDS, **methods)
    fields = ["algo", "heuristic", "boards", "mean_expanded", "median_expanded", "mean_length"]
    reported, summary = hs.report(runs), hs.compare("sliding", BOARDS, summary=True, **methods)
    assert [[row[name] for name in fields] for row in reported] == [
        [row[name] for name in fields] for row in summary
    ]
    assert "astar+conflict" in texts(runs.chart) and reported.chart._repr_svg_() == reported.chart
    assert r"\begin{tabular}" in reported.latex and "| bidir |" in reported.markdown


def test_another_programs_file_joins_the_runs(tmp_path):
    with open(tmp_path / "theirs.csv", "w", newline="") as file:
        rows = [["<b>mine", board.replace("/", " "), "solved", 7] for board in BOARDS]
        csv.writer(file).writerows([["algo", "start", "status", "expanded"], *rows])
    runs = hs.compare("sliding", BOARDS, algo="astar", **ONCE)
    rows = hs.report(runs, tmp_path / "theirs.csv", scatter=("astar", "<b>mine"))
    assert (rows[1]["boards"], rows[1]["mean_expanded"]) == (3, 7)
    assert "<b>mine" in texts(rows.chart) and "<b>" not in rows._repr_html_()
    with pytest.raises(ValueError, match="none of the chosen runs"):
        hs.report(runs, algo="bfs")


def test_a_function_and_the_same_built_in_heuristic_expand_alike():
    def gaps(stack):
        return sum(abs(upper - lower) > 1 for upper, lower in itertools.pairwise([*stack, len(stack) + 1]))

    stack, options = "3 7 1 9 5 2 8 4 6", {"algo": "idastar", "admissible": True, "threads": 1, **ONCE}
    for pruning in [None, "on", False]:
        built_in, own = hs.compare("pancake:9", stack, heuristic=["gap", gaps], pruning=pruning, **options)
        assert built_in["pruning"] == own["pruning"] == ("off" if pruning is False else "on")
        assert built_in["expanded"] == own["expanded"]
