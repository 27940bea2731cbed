//! Puzzle files: the ways to write one, and an error at the line of each mistake.

use hopsearch::{Board, Puzzle};
use pathfinding::directed::bfs::bfs;

fn read(file: &str) -> Puzzle {
    Puzzle::from_toml("mine.toml", file.as_bytes()).unwrap()
}

#[test]
fn the_gallery_has_its_known_solutions() {
    let cards = "start = '* _ A/* * B'\ngoal = '? ? B/? ? A'\nblank = '_'\n\
                 slide.offsets = [[0, 1], [1, 0]]";
    for (file, moves) in [
        (include_str!("../../../examples/frogs.toml"), 10),
        (include_str!("../../../examples/knights.toml"), 13),
        (include_str!("../../../examples/one-way.toml"), 7),
        (include_str!("../../../examples/pancakes.toml"), 8),
        (include_str!("../../../examples/top-spin.toml"), 17),
        (cards, 17),
    ] {
        let puzzle = read(file);
        let start = puzzle.start().unwrap();
        let goal = puzzle.goal(&start, None).unwrap();
        let path = bfs(&start, Board::neighbours, |board| goal.matches(board)).unwrap();
        assert_eq!(path.len() - 1, moves, "{file}");
    }
}

#[test]
fn the_ways_to_write_a_start() {
    for start in
        ["'a b/c 0'", "'ab/c0'", "'a, b / c, 0'", "'''\na b\nc 0\n'''", "[['a', 'b'], ['c', 0]]"]
    {
        let file = format!("\u{feff}start = {start}\r\ngoal = {start}\r\nslide.steps = [1]");
        let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [file.as_bytes(), &utf16] {
            let board = Puzzle::from_toml("mine.toml", bytes).unwrap().start().unwrap();
            assert_eq!(board.to_string(), "a b/c 0");
        }
    }
}

#[test]
fn other_boards_need_the_labels_of_the_file() {
    let puzzle = read("start = 'red red/# 0'\nslide.steps = [1]");
    let error = |text: &str| puzzle.board(text).unwrap_err().to_string();
    assert_eq!(puzzle.board("# red 0 red").unwrap().to_string(), "# red/0 red");
    assert_eq!(puzzle.boards(b"# red\n0 red\nred 0\nred #").unwrap().flatten().count(), 2);
    assert!(error("red red/red 0").starts_with("`red` appears too often"));
    assert!(error("red red/blue 0").starts_with("`blue` is not one of the labels"));
    assert_eq!(error("red red 0"), "this has 3 cells, but mine.toml has 4");
    let no_goal = puzzle.goal(&puzzle.start().unwrap(), None).unwrap_err();
    assert!(no_goal.to_string().starts_with("mine.toml has no goal"));
}

#[test]
fn mistakes_below_the_start() {
    for (rest, message) in [
        ("gaol = '0 1 2'", "line 2: unknown key `gaol`"),
        ("[slide]\nstep = [1]", "line 3: unknown key `step`"),
        ("[slide]\nsteps = [1]\ngoal = '0 1 2'", "line 4: `goal` belongs at the top"),
        ("goal = “0 1 2”", "line 2: "),
        ("goal ＝ '0 1 2'", "U+FF1D"),
        ("goal = '0 1 3'\nslide.steps = [1]", "line 2: in the goal, `3` is not one of the labels"),
        ("goal = '1 1 ?'\nslide.steps = [1]", "line 2: in the goal, `1` appears too often"),
        ("blank = '_'\nslide.steps = [1]", "line 1: the start needs exactly one blank, `_`"),
        ("", "the file has no moves"),
        ("[slide]\nsteps = [1]\nedges = []", "line 2: give exactly one of"),
        ("[slide]\nsteps = [0]", "line 3: a step is 1 or more"),
        ("[slide]\nedges = []\nwrap = true", "line 4: `wrap` goes only with `steps`"),
        ("[slide]\noffsets = [[1, 2, 3]]", "line 3: an offset is rows and columns"),
        ("[slide]\nedges = [\n[0, 1],\n[1, 3],\n]", "line 5: there is no cell 3"),
        ("[slide]\nedges = [[1, 1]]", "line 3: an edge joins two different cells"),
        ("[slide]\nsteps = [1]\n[moves]\nA = [0, 1, 2]", "line 4: give `[slide]` or `[moves]`"),
        ("blank = '0'\n[moves]\nA = [0, 1, 2]", "line 2: a puzzle of `[moves]` has no blank"),
        ("[moves]", "line 2: `[moves]` lists 1 to 256 moves"),
        ("[moves]\nA = [1, 0]", "line 3: the move `A` has 2 cells, but the board has 3"),
        ("[moves]\nA = [1, 2, 0]\nB = [1, 1, 0]", "line 4: the move `B` is not a permutation"),
        ("[moves]\nA = [1, 2, 3]", "line 3: there is no cell 3; cells count from 0 to 2"),
        ("[moves]\n'A B' = [1, 2, 0]", "line 3: the move `A B` has a space"),
    ] {
        let file = format!("start = '1 2 0'\n{rest}");
        let error = Puzzle::from_toml("mine.toml", file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{file}\n{error}");
    }
}

#[test]
fn mistakes_in_the_start() {
    for (start, message) in [
        ("120", "line 1: a board goes in quotes"),
        ("''", "line 1: a board has 1 to 256 cells"),
        ("'1 2/0'", "line 1: row 2 has 1 cell but row 1 has 2"),
        ("'1 ? 0'", "line 1: only a goal may have `?`"),
        ("'0 1 0'", "line 1: the start needs exactly one blank"),
        ("\"\\u001b[31m 0\"", "has a control character"),
        (&format!("'0{}'", " a".repeat(256)), "line 1: a board has 1 to 256 cells"),
        (&"[".repeat(100_000), "line 1: "),
        (&" ".repeat(1 << 20), "larger than the limit of 1 MiB"),
    ] {
        let file = format!("start = {start}\nslide.steps = [1]");
        let error = Puzzle::from_toml("mine.toml", file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message) && !error.contains(char::is_control), "{error}");
    }
}

#[test]
fn a_pasted_file_may_have_a_fence_and_odd_spaces() {
    let pasted =
        "Here it is:\n```toml\nstart\u{a0}= '1\u{a0}2 0'\nslide.steps = [1]\n```\nGood luck";
    assert_eq!(read(pasted).start().unwrap().to_string(), "1 2 0");
    let error =
        Puzzle::from_toml("mine.toml", pasted.replace("[1]", "[0]").as_bytes()).unwrap_err();
    assert_eq!(error.line(), Some(4));
}
