//! Any board reads back from any layout, and no input makes a reader panic.

use hopsearch::{Board, Notation, Puzzle};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

type Rows = Vec<Vec<String>>;

const FROGS: &str = include_str!("../../../examples/frogs.toml");
const SAMPLES: [&str; 8] = [
    FROGS,
    include_str!("../../../examples/knights.toml"),
    include_str!("../../../examples/one-way.toml"),
    include_str!("../../fixtures/boards/count-line.txt"),
    include_str!("../../fixtures/boards/nested.json"),
    include_str!("../../fixtures/boards/numbered-blank-first.txt"),
    include_str!("../../fixtures/boards/spreadsheet.csv"),
    "Week 1\n3x3\n1. 123\n4.6\n758\nW W _/W B B B\n5 -> 8, W@2 UL",
];

fn join(rows: &Rows, between_cells: &str, between_rows: &str) -> String {
    rows.iter().map(|row| row.join(between_cells)).collect::<Vec<_>>().join(between_rows)
}

/// One to four random boards of one shape.
fn batch() -> impl Strategy<Value = Vec<Rows>> {
    let side = || prop_oneof![8 => 2..=5_usize, 1 => 2..=16_usize];
    (side(), side()).prop_flat_map(|(rows, columns)| {
        let tiles = Just((0..rows * columns).map(|tile| tile.to_string()).collect::<Vec<_>>());
        let rows = move |tiles: Vec<String>| tiles.chunks(columns).map(<[_]>::to_vec).collect();
        prop::collection::vec(tiles.prop_shuffle().prop_map(rows), 1..5)
    })
}

#[derive(Clone, Debug)]
struct Layout {
    blank: &'static str,
    between_cells: &'static str,
    /// Before, between and after the rows.
    around_rows: [&'static str; 3],
    /// Above each board. `{n}` is its number, and `{r}` and `{c}` are its rows and columns.
    heading: &'static str,
}

fn layout() -> impl Strategy<Value = Layout> {
    let around_rows = [
        ["", "\n", "\n"],
        ["", "\r\n", "\r\n\r\n"],
        ["", "/", "\n"],
        ["[[", "], [", "]]\n"],
        ["{{", "},\n {", "}};\n"],
        ["((", "),(", "))\n"],
    ];
    let parts = (
        select(&["0", "x", "X", "_", ".", "*"][..]),
        select(&[" ", "  ", "\t", ",", ", ", ";", "，"][..]),
        select(around_rows.to_vec()),
        select(&["", "{n}\n", "{n}: ", "Board {n}\n", "# {n}\n", "{r}x{c}\n", "{r} {c}\n"][..]),
    );
    parts.prop_map(|(blank, between_cells, around_rows, heading)| Layout {
        blank,
        between_cells,
        around_rows,
        heading,
    })
}

impl Layout {
    fn print(&self, number: usize, rows: &Rows) -> String {
        let mut rows = rows.clone();
        rows.iter_mut().flatten().filter(|cell| *cell == "0").for_each(|c| *c = self.blank.into());
        let heading = (self.heading.replace("{n}", &number.to_string()))
            .replace("{r}", &rows.len().to_string())
            .replace("{c}", &rows[0].len().to_string());
        let [before, between, after] = self.around_rows;
        format!("{heading}{before}{}{after}", join(&rows, self.between_cells, between))
    }
}

/// A valid input with a few stretches replaced by bytes that mean something to a reader.
fn mutated_sample() -> impl Strategy<Value = Vec<u8>> {
    let byte =
        prop_oneof![9 => select(&b"0123459 \t\n,;/|[](){}#?x_.:=\"-@WB"[..]), 1 => any::<u8>()];
    let edit = (any::<Index>(), 0..12_usize, prop::collection::vec(byte, 0..4));
    (select(&SAMPLES[..]), prop::collection::vec(edit, 1..6)).prop_map(|(sample, edits)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, length, replacement) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), replacement);
        }
        bytes
    })
}

fn any_input() -> impl Strategy<Value = Vec<u8>> {
    let piece =
        select(&["0", "1", "2", "3", "12", " ", "\t", "\n", ",", "/", "[", "]", "x", "é"][..]);
    let soup = prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat().into_bytes());
    prop_oneof![1 => any::<Vec<u8>>(), 3 => soup, 4 => mutated_sample()]
}

fn assert_reads_back(puzzle: &Puzzle, board: &Board) {
    assert_eq!(puzzle.board(&board.to_string()).as_ref(), Ok(board));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn boards_read_back_from_any_layout(batch in batch(), layout in layout()) {
        let file: String = (1..).zip(&batch).map(|(n, rows)| layout.print(n, rows)).collect();
        let wanted: Vec<_> = batch.iter().map(|rows| Ok(join(rows, " ", "/"))).collect();
        let sized = format!("sliding:{}x{}", batch[0].len(), batch[0][0].len());
        for name in ["sliding", &sized] {
            let puzzle: Puzzle = name.parse().unwrap();
            let boards = puzzle.boards(file.as_bytes()).unwrap();
            let read: Vec<_> = boards.map(|board| board.map(|board| board.to_string())).collect();
            prop_assert_eq!(&read, &wanted, "{}\n{}", name, file);
            let first = puzzle.board(&layout.print(1, &batch[0])).map(|board| board.to_string());
            prop_assert_eq!(&first, &wanted[0]);
        }
    }

    #[test]
    fn the_blank_may_be_any_empty_cell(batch in batch(), has_size: bool) {
        let heading = if has_size { "{r},{c}\n" } else { "" };
        let around_rows = ["", "\n", "\n"];
        let layout = Layout { blank: "", between_cells: ",", around_rows, heading };
        let file: String = (1..).zip(&batch).map(|(n, rows)| layout.print(n, rows)).collect();
        let boards = "sliding".parse::<Puzzle>().unwrap().boards(file.as_bytes()).unwrap();
        let read: Vec<_> = boards.map(|board| board.map(|board| board.to_string())).collect();
        let wanted: Vec<_> = batch.iter().map(|rows| Ok(join(rows, " ", "/"))).collect();
        prop_assert_eq!(read, wanted, "{}", file);
    }

    #[test]
    fn flat_boards_read_back_with_or_without_numbers(batch in batch(), is_numbered: bool) {
        let (rows, columns) = (batch[0].len(), batch[0][0].len());
        let number = |n: usize| if is_numbered { format!("{n} ") } else { String::new() };
        let line = |(n, rows): (usize, &Rows)| number(n) + &join(rows, " ", " ") + "\n";
        let file: String = (1..).zip(&batch).map(line).collect();
        let cells = rows * columns;
        for name in [format!("sliding:{rows}x{columns}"), format!("grasshopper:{cells}")] {
            let boards = name.parse::<Puzzle>().unwrap().boards(file.as_bytes()).unwrap();
            let read: Vec<_> = boards.map(|b| b.map(|b| b.to_string().replace('/', " "))).collect();
            let wanted: Vec<_> = batch.iter().map(|rows| Ok(join(rows, " ", " "))).collect();
            prop_assert_eq!(read, wanted, "{}\n{}", name, file);
        }
    }

    #[test]
    fn any_labels_read_back(
        labels in prop::collection::vec("[!-.0->@-~é，１🐸]{1,3}", 5),
        columns in select(&[1, 2, 3, 6_usize][..]),
    ) {
        let cells = [labels, vec!["blank".to_owned()]].concat();
        let rows: Vec<_> = cells.chunks(columns).collect();
        let rows = serde_json::json!(rows);
        let file = format!("start = {rows}\nblank = 'blank'\nslide.steps = [1]");
        let puzzle = Puzzle::from_toml("labels", file.as_bytes()).unwrap();
        let start = puzzle.start().unwrap();
        prop_assert!(start.labels().eq(&cells));
        assert_reads_back(&puzzle, &start);

        let next = start.neighbours().remove(0);
        let both: Vec<_> = puzzle.boards(format!("{start}\n{next}").as_bytes()).unwrap().collect();
        prop_assert_eq!(both, [Ok(start.clone()), Ok(next.clone())]);
        let name = start.name_move(&next, Notation::Tile).unwrap();
        let path = start.replay(&name, &next.clone().into(), Notation::Tile);
        prop_assert_eq!(path, Ok(vec![start, next]));
    }

    #[test]
    fn no_input_makes_a_reader_panic(bytes in any_input()) {
        let text = String::from_utf8_lossy(&bytes);
        let built_in = ["sliding", "sliding:3x1", "grasshopper"].map(str::parse);
        let files = [FROGS.as_bytes(), &bytes].map(|file| Puzzle::from_toml("file", file));
        for puzzle in built_in.into_iter().chain(files).chain([text.parse()]).flatten() {
            let start = puzzle.origin().unwrap();
            let boards = puzzle.boards(&bytes).into_iter().flatten();
            for board in boards.chain([puzzle.board(&text), Ok(start.clone())]).flatten() {
                // One row of four is a square to `sliding`, unless the puzzle has the shape.
                let sized = board.puzzle_name().parse().unwrap_or_else(|_| puzzle.clone());
                assert_reads_back(&sized, &board);
            }
            let goal = puzzle.goal(&start, Some(&text)).unwrap_or_else(|_| start.clone().into());
            for &notation in Notation::ALL {
                let _ = start.replay(&text, &goal, notation);
            }
        }
    }
}
