//! From a list of moves as people write it to one word a move.

use crate::base::error::Error;
use crate::base::words::quote;
use crate::puzzle::board::Board;
use crate::puzzle::moves::Notation;
use crate::puzzle::rules::Moves;
use crate::text::decode::{check_length, to_plain};

const MAX_BYTES: usize = 1 << 20;
const MAX_MOVES: usize = 100_000;

/// What may stand between moves, unless the puzzle's own names use it.
const SEPARATORS: &str = ",;|[](){}\"'`.-=>→⇒";

const DIRECTIONS: [(&str, &str, char); 4] =
    [("U", "UP", '↑'), ("D", "DOWN", '↓'), ("L", "LEFT", '←'), ("R", "RIGHT", '→')];

/// The moves in `text`. A word that names no move is kept, for the replay to refuse in its turn.
pub(super) fn split(text: &str, board: &Board, notation: Notation) -> Result<Vec<String>, Error> {
    check_length(text.len(), MAX_BYTES)?;
    let (text, names): (String, Vec<&str>) = match (notation, &board.rules.moves) {
        (Notation::Tile, Moves::Slide(_)) => {
            (text.to_owned(), board.rules.labels[1..].iter().map(String::as_str).collect())
        }
        (Notation::Tile, Moves::Permute(moves)) => {
            (text.to_owned(), moves.iter().map(|named| named.name.as_str()).collect())
        }
        _ => (directions_as_letters(text), DIRECTIONS.map(|(letter, ..)| letter).to_vec()),
    };

    let in_names: foldhash::HashSet<char> = names.iter().flat_map(|name| name.chars()).collect();
    let spaced: String = (text.chars())
        .filter_map(|c| if in_names.contains(&c) { Some(c) } else { to_plain(c) })
        .map(|c| if SEPARATORS.contains(c) && !in_names.contains(&c) { ' ' } else { c })
        .collect();
    let words: Vec<&str> = spaced.split_whitespace().collect();

    // Among separate tiles, `12` is a wrong tile and not the moves 1 and 2.
    let may_run_together =
        words.len() == 1 || notation != Notation::Tile || board.blank().is_none();
    let mut moves = Vec::new();
    for word in words {
        if may_run_together && !names.contains(&word) {
            moves.extend(separate(word, &names)?.into_iter().map(str::to_owned));
        } else {
            moves.push(word.to_owned());
        }
        if moves.len() > MAX_MOVES {
            return Err(Error::input(format!("a list has at most {MAX_MOVES} moves")));
        }
    }
    Ok(moves)
}

/// Turns `up`, `u` and `↑` into `U`. Between letters, `→` is a separator.
fn directions_as_letters(text: &str) -> String {
    let has_letters = text.contains(char::is_alphabetic);
    let mut text = text.to_uppercase();
    for (letter, word, arrow) in DIRECTIONS {
        text = text.replace(word, letter);
        if !has_letters {
            text = text.replace(arrow, letter);
        }
    }
    text
}

/// Cuts `word` into `names`. It stays whole if there is no way, and is an error if there are two.
fn separate<'a>(word: &'a str, names: &[&'a str]) -> Result<Vec<&'a str>, Error> {
    // `ways[i]` counts the ways to cut `word[i..]`, and `first[i]` starts one of them.
    let mut ways = vec![0_u8; word.len() + 1];
    let mut first = vec![""; word.len()];
    ways[word.len()] = 1;
    for (start, _) in word.char_indices().rev() {
        for name in names.iter().filter(|&name| word[start..].starts_with(name)) {
            if ways[start + name.len()] > 0 {
                ways[start] = ways[start].saturating_add(ways[start + name.len()]);
                first[start] = name;
            }
        }
    }
    match ways[0] {
        0 => Ok(vec![word]),
        1 => {
            let next =
                |&start: &usize| Some(start + first[start].len()).filter(|&s| s < word.len());
            Ok(std::iter::successors(Some(0), next).map(|start| first[start]).collect())
        }
        _ => Err(Error::input(format!(
            "{} can be read in more than one way; put spaces between the moves",
            quote(word)
        ))),
    }
}
