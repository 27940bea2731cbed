import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from oracle import HARDEST, distances, manhattan, slides, tiles_of

import hopsearch as hs

EXAMPLES = Path(__file__).parents[2] / "examples"
SMALL = distances((1, 2, 3, 4, 5, 0))


def command(*words):
    run = subprocess.run(
        [sys.executable, "-m", "hopsearch", *words, "--json"], capture_output=True, text=True
    )
    return [json.loads(line) for line in run.stdout.splitlines()]


def untimed(record):
    return {name: value for name, value in record.items() if "seconds" not in name and name != "ratio"}


def test_records_are_the_commands():
    board = "8 6 7/2 5 4/3 0 1"
    calls = [
        (["sliding", board, "--algo", "astar"], [hs.solve("sliding", board, algo="astar").to_dict()]),
        (["sliding", "123540"], [hs.solve("sliding", "123540").to_dict()]),
        (["sliding", "--all", "--limit", "1"], [hs.solve("sliding", all=True, limit=1).to_dict()]),
        (["census", "sliding:2x3"], [hs.census("sliding:2x3").to_dict()]),
        (["check", "sliding", "123405", "--moves", "5"], [hs.check("sliding", "123405", [5]).to_dict()]),
        (["compare", "sliding", "--algo", "bfs,astar"], hs.compare("sliding", algo=["bfs", "astar"])),
        (
            ["generate", "sliding:3x3", "--depth", "9", "--count", "3", "--seed", "1"],
            [board.to_dict() for board in hs.generate("sliding:3x3", depth=9, count=3, seed=1)],
        ),
    ]
    for words, records in calls:
        assert list(map(untimed, records)) == list(map(untimed, command(*words))), words


def test_every_2x3_board_has_the_oracles_length():
    for tiles, distance in SMALL.items():
        assert hs.solve("sliding", tiles).length == distance


@pytest.mark.parametrize(
    "board",
    [
        "4 1 2/5 0 3",
        [4, 1, 2, 5, 0, 3],
        ((4, 1, 2), (5, 0, 3)),
        list("412503"),
        np.array([[4, 1, 2], [5, 0, 3]], dtype=np.uint8),
        np.array([4.0, 1, 2, 5, 0, 3]),
        np.array([[4, 5], [1, 0], [2, 3]]).T,
        list(np.array([4, 1, 2, 5, 0, 3])),
        pd.DataFrame([[4, 1, 2], [5, 0, 3]]),
    ],
)
def test_a_board_in_any_form(board):
    assert hs.solve("sliding", board, max_depth=np.int64(9)).start == "4 1 2/5 0 3"
    assert len(hs.compare("sliding", board, algo="bfs")) == 1
    assert len(hs.compare("sliding", [board], algo="bfs")) == 1
    assert len(hs.compare("sliding", [board] * 3, algo="bfs")) == 3


def test_a_nested_board_keeps_its_shape():
    assert hs.solve("sliding", [[1, 2, 0, 3]]).puzzle == "sliding:1x4"
    assert hs.solve("sliding", [[1], [2], [0], [3]]).puzzle == "sliding:4x1"
    assert len(hs.compare("sliding", np.arange(16).reshape(4, 4), goal="blank-first", algo="bfs")) == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hs.solve("slidng"), "did you mean `sliding`"),
        (lambda: hs.solve([1, 2, 3, 0]), "puzzle comes first"),
        (lambda: hs.solve("missing.toml"), "missing.toml"),
        (lambda: hs.solve("sliding", [1, 1, 2, 0]), "1"),
        (lambda: hs.solve("sliding", [1, 2.5, 3, 0]), "2.5"),
        (lambda: hs.solve("sliding", [1, -2, 3, 0]), "-2"),
        (lambda: hs.solve("sliding", [[1, 2, 3], [0]]), "row"),
        (lambda: hs.solve("sliding", np.zeros((2, 2, 2))), "a tile"),
        (lambda: hs.solve("sliding", {1, 2, 3, 0}), "a board is"),
        (lambda: hs.solve("sliding", algo="astr"), "did you mean `astar`"),
        (lambda: hs.solve("sliding", algo="bfs", heuristic=manhattan), "takes no heuristic"),
        (lambda: hs.solve("sliding", algo="baestar", heuristic=manhattan), "only a built-in"),
        (lambda: hs.solve("sliding", heuristic=manhattan, all=True), "may overestimate"),
        (lambda: hs.solve("sliding", max_depth=-1), "max_depth"),
        (lambda: hs.solve("sliding", max_memory="lots"), "500M"),
        (lambda: hs.solve("sliding", threads=0), "threads"),
        (lambda: hs.generate("sliding:2x3", depth=21, count=2), "only 1"),
        (lambda: hs.compare("sliding", ["123450", "113450"]), "board 2"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_limits_give_results():
    assert hs.solve("sliding", HARDEST, algo="bfs", max_expanded=1e3).expanded == 1000
    stopped = hs.solve("grasshopper:12", algo="bfs", max_memory="2M")
    assert (stopped.status, stopped.length, stopped.moves) == ("stopped", None, None)
    assert hs.census("sliding:4x4", max_depth=3).counts == [1, 2, 4, 10]
    with pytest.warns(RuntimeWarning, match="time limit"):
        assert hs.generate("sliding:4x4", depth=40, timeout=0) == []


def test_an_own_heuristic_is_trusted_only_if_promised():
    built_in = hs.solve("sliding", HARDEST, algo="astar", heuristic="manhattan")
    own = hs.solve("sliding", HARDEST, heuristic=manhattan)
    assert (own.status, own.length, own.lower_bound, own.heuristic) == ("feasible", 31, 1, "manhattan")
    assert own.expanded == built_in.expanded
    for algo in ("astar", "idastar"):
        scaled = hs.solve(
            "sliding", HARDEST, algo=algo, heuristic=lambda t: manhattan(t) * 0.99, admissible=True
        )
        assert (scaled.status, scaled.length) == ("solved", 31)
    for algo in ("astar", "idastar", "greedy", "beam"):
        wild = hs.solve("sliding", "412503", algo=algo, heuristic=lambda t: 2 * manhattan(t) + 3)
        assert (wild.status, wild.path[-1]) == ("feasible", "1 2 3/4 5 0")


def test_tiles_of_a_puzzle_file():
    seen = []
    hs.solve(EXAMPLES / "frogs.toml", heuristic=lambda tiles: seen.append(tiles) or 0)
    assert seen[0] == ("W", "W", "W", 0, "B", "B", "B")


@pytest.mark.parametrize("answer", [-1, float("nan"), None, "3"])
def test_a_heuristic_must_return_a_number(answer):
    for call in (hs.solve, hs.compare, hs.audit):
        with pytest.raises(ValueError, match=f"returned .{answer!r}. for"):
            call("sliding", heuristic=lambda _: answer)


def test_an_exception_comes_out_as_itself():
    error, calls = KeyError("mine"), []

    def failing(tiles):
        calls.append(tiles)
        raise error

    for call in (hs.solve, hs.compare, hs.audit):
        with pytest.raises(KeyError) as raised:
            call("sliding", heuristic=failing)
        assert raised.value is error
    assert len(calls) == 3


def test_rows_go_into_pandas():
    boards = hs.generate("sliding:3x3", depth=[6, 12], count=4, seed=1)
    heuristics = {"built in": "manhattan", "mine": manhattan, "nothing": lambda _: 0}
    rows = hs.compare("sliding", boards, algo="astar", heuristic=heuristics, admissible=True, summary=True)
    table = pd.DataFrame(rows).set_index("heuristic")
    assert list(table.mean_length) == [9, 9, 9]
    assert table.mean_expanded["mine"] == table.mean_expanded["distance"] < table.mean_expanded["nothing"]
    assert list(pd.DataFrame(hs.solve("sliding", "412503", algo="astar", trace=True).trace).g) == [
        0,
        1,
        2,
        3,
        4,
    ]


def test_a_false_promise_is_found_out():
    with pytest.raises(ValueError, match="audit"):
        hs.compare(
            "sliding", HARDEST, algo=["bidir", "astar"], heuristic=lambda t: 9 * manhattan(t), admissible=True
        )


def test_an_audit_agrees_with_the_oracle():
    audit = hs.audit("sliding:2x3", manhattan)
    others = [tiles for tiles in SMALL if SMALL[tiles]]
    assert (audit.admissible, audit.consistent, audit.counterexample, audit.boards) == (True, True, None, 360)
    assert audit.mean_ratio == pytest.approx(np.mean([manhattan(t) / SMALL[t] for t in others]))
    assert hs.audit("sliding:2x3", "manhattan").mean_estimate == pytest.approx(audit.mean_estimate)

    def over(tiles):
        return manhattan(tiles) + 2.5 * (tiles[0] == 5)

    audit, wrong = hs.audit("sliding:2x3", over), [t for t in SMALL if over(t) > SMALL[t]]
    assert (audit.admissible, audit.consistent, audit.overestimates) == (False, False, len(wrong))
    assert tiles_of(audit.counterexample.board) in wrong
    assert audit.counterexample.distance == min(SMALL[t] for t in wrong)

    audit = hs.audit("sliding:2x3", lambda tiles: manhattan(tiles) * (tiles.index(0) % 2))
    found = audit.counterexample
    assert (audit.admissible, audit.consistent) == (True, False)
    assert tiles_of(found.neighbour) in slides(tiles_of(found.board))
    assert found.estimate > found.neighbour_estimate + 1


def test_an_audit_keeps_infinity():
    audit = hs.audit("sliding:2x2", lambda _: np.inf)
    assert (audit.counterexample.estimate, audit.mean_ratio) == (np.inf, np.inf)


def test_a_limited_audit_says_so():
    audit = hs.audit("sliding:4x4", lambda _: 0, max_depth=3)
    assert (audit.status, audit.admissible, audit.boards) == ("stopped", None, 17)
    assert "only the 17 boards" in audit.reason


def test_a_notebook_shows_users_text_as_text(tmp_path):
    file = tmp_path / "<b>.toml"
    file.write_text('start = "<i> &"\ngoal = "& <i>"\n[moves]\n"<u>" = [1, 0]')
    pages = [
        hs.solve(file)._repr_html_(),
        hs.compare(file, algo="astar", heuristic={"<s>": lambda _: 0})._repr_html_(),
    ]
    assert "&lt;i&gt;" in pages[0] and "&lt;u&gt;" in pages[0] and "&lt;s&gt;" in pages[1]
    assert not any(tag in page for tag in ("<b>", "<i>", "<u>", "<s>") for page in pages)


def test_results_can_be_pickled():
    for result in (hs.solve("sliding"), hs.generate("sliding")[0], hs.audit("sliding", lambda _: 1)):
        assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
