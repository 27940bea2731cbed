//! Reads and plays a student's answer, whose notation is usually not known in advance.
//!
//! An answer may be a list of moves in any notation, a list of boards, or a claim that there is no
//! solution. Each possible reading is played until one solves the board. If none does, the most
//! plausible reading is reported, so that the error describes what the student meant.

use std::sync::Arc;

use super::lexer::{MoveLexer, SEPARATORS};
use super::list::{MoveList, WrittenMove};
use super::numbering::without_step_numbers;
use super::replay::ReplayError;
use crate::base::error::{Error, ErrorKind};
use crate::board::puzzle::{Board, BoardInstance};
use crate::board::text::puzzle::Puzzle;
use crate::board::text::read::alphabet::Alphabet;
use crate::solver::{Form, Notation, Played, Style};
use crate::text::claims::claims_no_solution;
use crate::text::claims::split_claims;
use crate::text::escape::from_csv;
use crate::text::lines::check_length;
use crate::text::plain::{characters, plain_words, to_plain};

const MAX_MOVES: usize = 2_000_000;
const MAX_BYTES: usize = 16 << 20;

/// Ways to say that a board is already solved.
const NO_MOVE_PHRASES: [&str; 5] =
    ["none", "no moves", "already solved", "no moves needed", "it is already solved"];

/// One reading of an answer, and the result of playing it.
struct PlayedReading {
    style: Style,
    /// Whether every word is valid in this notation, even if some move is illegal on the board.
    fits_notation: bool,
    /// The number of moves, their cost and the final board, or the reason that the replay stopped.
    result: Result<(usize, f64, Board), ReplayError>,
}

/// Plays the answer `text` in `notation`, or in every notation if that is `None`. Returns the first
/// reading that solves the board, or else the one that ranks highest.
pub(crate) fn play_answer(
    instance: &BoardInstance,
    text: &str,
    notation: Option<Notation>,
) -> (Style, Played) {
    let puzzle = &Puzzle::of(&instance.start);
    let solves = |played: &Played| matches!(played, Played::Ended { end, .. } if instance.goal.matches(end.typed()));
    // A leading apostrophe may be there to stop a spreadsheet from running `+R` as a formula, or it
    // may be part of a move's name. The text is tried without it first.
    let unescaped = from_csv(text);
    let first = play(puzzle, instance, &unescaped, notation);
    let second =
        (!solves(&first.1) && unescaped != text).then(|| play(puzzle, instance, text, notation));
    second.filter(|(_, played)| solves(played)).unwrap_or(first)
}

fn play(
    puzzle: &Puzzle,
    instance: &BoardInstance,
    text: &str,
    notation: Option<Notation>,
) -> (Style, Played) {
    let BoardInstance { start, goal } = instance;
    let (lexer, default_notation) =
        (MoveLexer { board: start, max_moves: MAX_MOVES }, notation.unwrap_or_default());
    if let Err(error) = check_length(text.len(), MAX_BYTES) {
        return (Style::Moves(default_notation), Played::Refused { error, form: Form::Mixed });
    }
    let is_verbatim = default_notation == Notation::Tile && lexer.is_verbatim(text);
    let words_in_text = if is_verbatim { String::new() } else { plain_words(text) };
    let says_none =
        NO_MOVE_PHRASES.contains(&words_in_text.as_str()) && !text.contains(char::is_numeric);
    if !is_verbatim
        && (claims_no_solution(text)
            || words_in_text == "none" && says_none && !goal.matches(start))
    {
        return (Style::Claim, Played::Unsolvable);
    }
    let text = if says_none { "" } else { text };

    let solves =
        |reading: &PlayedReading| reading.result.as_ref().is_ok_and(|(.., end)| goal.matches(end));
    let mut best: Option<PlayedReading> = None;
    for reading in styles(start, &words_in_text, notation)
        .into_iter()
        .flat_map(|style| play_readings(puzzle, instance, text, style, default_notation))
    {
        let is_final = solves(&reading);
        if is_final || best.as_ref().is_none_or(|best| reading.rank() > best.rank()) {
            best = Some(reading);
        }
        if is_final {
            break;
        }
    }
    let PlayedReading { style, result, fits_notation } =
        best.expect("a notation has at least one reading");
    (
        style,
        result.map_or_else(
            |ReplayError { error, moves_made }| Played::Refused {
                error,
                form: match (fits_notation, moves_made) {
                    (true, _) => Form::Moves,
                    (false, 0) => Form::Prose,
                    _ => Form::Mixed,
                },
            },
            |(length, cost, end)| Played::Ended { length, cost, end: Arc::new(end) },
        ),
    )
}

/// The styles to try, in order. If an answer says what moves, as in "blank up" or "tile left", its
/// directions are read only in that sense.
fn styles(start: &Board, words_in_text: &str, notation: Option<Notation>) -> Vec<Style> {
    let says = |words: &[&str]| words_in_text.split(' ').any(|word| words.contains(&word));
    let (says_blank, says_tile) =
        (says(&["blank", "space", "empty", "gap"]), says(&["tile", "tiles"]));
    let is_possible = |&other: &Notation| match (notation, other) {
        (Some(only), _) => other == only,
        (None, Notation::Tile) => true,
        _ if start.check_notation(other).is_err() => false,
        (None, Notation::BlankDirection) => says_blank || !says_tile,
        (None, _) => says_tile || !says_blank,
    };
    let on_grid =
        start.check_notation(Notation::TileDirection).is_ok().then_some(Style::TileAndDirection);
    let moves = Notation::ALL.iter().copied().filter(is_possible).map(Style::Moves);
    let mut styles: Vec<Style> = moves.chain(on_grid).chain([Style::Boards]).collect();
    // Plain directions go last, because `5U` more often means "tile 5 up" than "up five times".
    styles.sort_by_key(|style| {
        matches!(style, Style::Moves(Notation::BlankDirection | Notation::TileDirection))
            && notation.is_none()
    });
    styles
}

/// Plays each reading of `text` in one `style`.
fn play_readings(
    puzzle: &Puzzle,
    instance: &BoardInstance,
    text: &str,
    style: Style,
    default_notation: Notation,
) -> Vec<PlayedReading> {
    let BoardInstance { start, goal } = instance;
    let lexer = MoveLexer { board: start, max_moves: MAX_MOVES };
    let (readings, notation) = match style {
        Style::Moves(notation) => (lexer.readings(text, notation), notation),
        Style::TileAndDirection => (lexer.with_directions(text), default_notation),
        _ => {
            return list_of_boards(puzzle, start, text)
                .map(|result| PlayedReading { style, fits_notation: true, result })
                .into_iter()
                .collect();
        }
    };
    let reading = |steps: MoveList| {
        let is_word = |step: WrittenMove| match style {
            Style::Moves(Notation::Tile) => lexer.is_verbatim(step.word),
            Style::Moves(_) => step.word.len() == 1 && "UDLR".contains(step.word),
            _ => true,
        };
        let result = start
            .follow(&steps, goal, notation, false)
            .map(|(mut end, cost)| (steps.len(), cost, end.swap_remove(0)));
        PlayedReading { style, fits_notation: result.is_ok() || steps.iter().all(is_word), result }
    };
    match readings {
        Ok(readings) => readings.into_iter().map(reading).collect(),
        Err(error) => {
            // A list that was read until it grew too long does fit this notation.
            let fits_notation = error == MoveList::too_long(MAX_MOVES);
            let moves_made = if fits_notation { MAX_MOVES } else { 0 };
            vec![PlayedReading {
                style,
                fits_notation,
                result: Err(ReplayError { error, moves_made }),
            }]
        }
    }
}

impl PlayedReading {
    /// Orders readings that do not solve the board, so that the most plausible is the greatest.
    /// What counts most is whether the words fit the notation. Next, a list of boards or of tiles
    /// with directions is preferred. Last comes how far the replay got.
    fn rank(&self) -> impl Ord + use<> {
        let progress = match &self.result {
            Ok((0, ..)) => (1, 0),
            Ok(_) => (2, 0),
            // The answer may be correct, but it is too ambiguous to follow.
            Err(failure) if failure.error.kind() == ErrorKind::Unsupported => (3, 0),
            Err(failure) => (1, failure.moves_made),
        };
        (
            self.fits_notation,
            matches!(self.style, Style::Boards | Style::TileAndDirection) && self.fits_notation,
            progress,
        )
    }
}

/// Reads `text` as the boards along a solution, with or without the start, and checks that each is
/// one move from the board before. Returns `None` unless `text` begins with a board.
fn list_of_boards(
    puzzle: &Puzzle,
    start: &Board,
    text: &str,
) -> Option<Result<(usize, f64, Board), ReplayError>> {
    let alphabet = Alphabet::of(&puzzle.family);
    let in_labels = |c: char| start.rules.labels.iter().any(|label| label.contains(c));
    let text: String = text
        .chars()
        .filter_map(|c| if c == '\n' || in_labels(c) { Some(c) } else { to_plain(c) })
        .collect();
    let text = split_claims(&text).0;
    let text = without_step_numbers(&text).unwrap_or_else(|| text.into());
    // Some programs print the size above each board.
    let is_row = |line: &str| line.split_whitespace().count() == start.columns();
    let (size, has_rows) =
        (start.columns().to_string(), start.columns() > 1 && text.lines().any(is_row));
    let lines = text.lines().filter(|line| !has_rows || line.trim() != size);
    let is_separator =
        |c: char| c.is_whitespace() || SEPARATORS.contains(c) && c != '.' && !in_labels(c);
    let is_filler = |word: &str| {
        word.is_empty()
            || ["->", "step", "move", "start", "goal", "then"]
                .contains(&word.to_lowercase().as_str())
    };
    let has_short_labels = start.rules.labels.iter().all(|label| label.chars().count() == 1);
    let words = lines
        .flat_map(|line| line.split(is_separator))
        .filter(|word| alphabet.is_symbol(word) || !is_filler(word));
    let mut symbols = words.flat_map(|word| {
        let is_one_cell = !has_short_labels && alphabet.is_symbol(word);
        is_one_cell.then_some(word).into_iter().chain(characters(if is_one_cell {
            ""
        } else {
            word
        }))
    });
    let mut next_board = || symbols.by_ref().take(start.cells.len()).collect::<Vec<_>>();
    let first = Some(next_board()).filter(|symbols| symbols.len() == start.cells.len())?;
    let written = std::iter::once(first).chain(std::iter::repeat_with(next_board));
    let read = |symbols: &[&str]| {
        let rows: Vec<String> = symbols.chunks(start.columns()).map(|row| row.join(" ")).collect();
        puzzle.board(&rows.join("/")).and_then(|board| match board.rules == start.rules {
            true => Ok(board),
            false => Err(Error::input("it lacks some cells")),
        })
    };
    let boards = written.take_while(|symbols| !symbols.is_empty()).map(|symbols| read(&symbols));
    let mut boards = boards.zip(1..).peekable();
    let first = boards.peek()?.0.as_ref().ok()?;
    if first == start {
        boards.next();
    }
    Some(boards.try_fold((0, 0.0, start.clone()), |(moves_made, cost, before), (board, number)| {
        let step = board.and_then(|board| {
            before
                .name_move(&board, Notation::Tile)
                .map(|_| (moves_made + 1, cost + before.move_cost(&board), board))
        });
        step.map_err(|error| ReplayError {
            error: error.within(&format!("at board {number}")),
            moves_made,
        })
    }))
}
