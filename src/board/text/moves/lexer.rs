//! Splits the text of a move list, such as `5, 8, 6` or `L2 U` (left twice, then up), into single moves.
//!
//! Some texts can be split in more than one way, so the lexer returns every possible *reading*, and
//! the caller plays them to see which solves the board. The lexer never corrects an answer. A word
//! that is not a move stays in the list, and is reported when the moves are played.

use std::borrow::Cow;

use super::list::{MoveList, WrittenMove};
use super::numbering::{without_bare_count, without_step_numbers};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::board::puzzle::Board;
use crate::board::puzzle::rules::{MAX_CELLS, Moves, NamedMove};
use crate::solver::Notation;
use crate::text::claims::split_claims;
use crate::text::plain::to_plain;

/// Characters that may separate moves, unless the puzzle's own labels or move names contain them.
pub(super) const SEPARATORS: &str = ",;:|/[](){}\"'`.-–—=>→⇒•";
/// Words that are ignored, as in "move tile 5, then 8".
const FILLERS: &str = "move moves moved slide slides tile tiles blank space empty gap then and \
    the to into with swap step steps solution answer path my is in total solved done \
    optimal finally";

/// For each direction: its letter; its word, compass point and compass initial; and its arrows.
const DIRECTIONS: [(&str, [&str; 3], &str); 4] = [
    ("U", ["UP", "NORTH", "N"], "↑⬆^"),
    ("D", ["DOWN", "SOUTH", "S"], "↓⬇V"),
    ("L", ["LEFT", "WEST", "W"], "←⬅<"),
    ("R", ["RIGHT", "EAST", "E"], "→➡>"),
];

/// Splits move lists for the puzzle that `board` belongs to. A list may have at most `max_moves`
/// moves.
#[derive(Clone, Copy)]
pub(super) struct MoveLexer<'a> {
    pub board: &'a Board,
    pub max_moves: usize,
}

impl MoveLexer<'_> {
    /// Whether `text` is a list exactly as this program prints one: tile labels or move names,
    /// separated by spaces.
    pub fn is_verbatim(self, text: &str) -> bool {
        let names = self.names();
        let is_name = |word: &str| {
            names.contains(&word)
                || word.rsplit_once('@').is_some_and(|(label, cell)| {
                    names.contains(&label) && cell.parse::<u8>().is_ok()
                })
        };
        text.split_whitespace().all(is_name)
    }

    /// The possible readings of `text` in `notation`, with the most likely first. There is always
    /// at least one.
    pub fn readings(self, text: &str, notation: Notation) -> Result<Vec<MoveList>, Error> {
        match notation {
            Notation::Tile if self.is_verbatim(text) && !text.contains('\n') => {
                let mut steps = MoveList::new(self.max_moves);
                text.split_whitespace()
                    .try_for_each(|word| steps.push(WrittenMove::new(word), 1))?;
                Ok(vec![steps])
            }
            Notation::Tile if self.is_verbatim(text) => {
                let on_one_line = |text: &str| self.readings(&text.replace('\n', " "), notation);
                let mut readings = on_one_line(text)?;
                if let Some((moves, count)) = without_bare_count(text) {
                    readings.extend(
                        on_one_line(moves)?.into_iter().filter(|steps| steps.len() == count),
                    );
                }
                Ok(readings)
            }
            Notation::Tile => self.readings_with(text, |text| Ok(vec![self.by_name(text)?])),
            _ => self.readings_with(text, |text| {
                let text = with_letters_for_signs(text);
                [false, true]
                    .into_iter()
                    .map(|detached_counts| self.by_direction(&text, detached_counts))
                    .collect()
            }),
        }
    }

    /// The possible readings of `text` as tiles with directions, such as `5U 8L`. There may be
    /// none.
    pub fn with_directions(self, text: &str) -> Result<Vec<MoveList>, Error> {
        self.readings_with(text, |text| Ok(Vec::from_iter(self.by_tile_and_direction(text))))
    }

    /// Runs `tokenize` on up to three versions of `text`: without step numbers, without a final
    /// count such as `(2)`, and with both left in, since those numbers could be tiles. A count in
    /// words, such as `2 moves`, is always removed.
    fn readings_with(
        self,
        text: &str,
        tokenize: impl Fn(&str) -> Result<Vec<MoveList>, Error>,
    ) -> Result<Vec<MoveList>, Error> {
        let names = self.names();
        let in_names = |c: char| names.iter().any(|name| name.contains(c));
        let plain = |c: char| if c.is_ascii() || in_names(c) { Some(c) } else { to_plain(c) };
        let text: Cow<str> =
            if text.is_ascii() { text.into() } else { text.chars().filter_map(plain).collect() };
        let text = &*split_claims(&text).0;
        let mut readings = Vec::new();
        if let Some(unnumbered) = without_step_numbers(text) {
            readings.extend(tokenize(&unnumbered)?);
        }
        if let Some((moves, count)) = without_bare_count(text) {
            readings.extend(tokenize(moves)?.into_iter().filter(|steps| steps.len() == count));
        }
        readings.extend(tokenize(text)?);
        readings.dedup();
        Ok(readings)
    }

    /// The words that name a move: the tiles' labels, or the names of a puzzle file's moves.
    fn names(&self) -> Vec<&str> {
        match &self.board.rules.moves {
            Moves::Slide(_) => self.board.rules.labels[1..].iter().map(String::as_str).collect(),
            Moves::Permute(moves) => moves.iter().map(|named| named.name.as_str()).collect(),
        }
    }

    /// Reads `text` as tile labels or move names. A named move may have a repeat count, as in `R2`.
    fn by_name(self, text: &str) -> Result<MoveList, Error> {
        let (names, has_blank) = (self.names(), self.board.rules.has_blank());
        let is_one_word = name_words(text, &names, has_blank).nth(1).is_none();
        let mut steps = MoveList::new(self.max_moves);
        for word in name_words(text, &names, has_blank) {
            // A list that is just `12` may be the moves 1 and 2. But among other tiles, as in
            // `5 12 8`, it is one tile, even if the board has no such tile.
            let may_run_together = (is_one_word || !has_blank) && !names.contains(&word);
            if may_run_together && let Some(mut parts) = split_into_names(word, &names)? {
                parts.try_for_each(|part| steps.push(WrittenMove::new(part), 1))?;
                continue;
            }
            let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
            let repeated = [stem, stem.strip_suffix(['^', '*', 'x']).unwrap_or(stem)]
                .into_iter()
                .find(|stem| may_run_together && !has_blank && names.contains(stem));
            match (repeated, word[stem.len()..].parse()) {
                (Some(name), Ok(count @ 1..)) => match self.power(name, count) {
                    Some(power) => steps.push(WrittenMove::new(power), 1)?,
                    None => steps.push(WrittenMove::new(name), count)?,
                },
                _ => steps.push(WrittenMove::new(word), 1)?,
            }
        }
        Ok(steps)
    }

    /// The puzzle's own name for making the move `name` `count` times, such as `U'` for `U3`. It
    /// must begin with `name`, since another move may have the same effect by chance.
    fn power(&self, name: &str, count: usize) -> Option<&str> {
        let Moves::Permute(moves) = &self.board.rules.moves else { return None };
        let base = moves.iter().find(|named| named.name == name).filter(|_| count <= MAX_CELLS)?;
        let source = |cell| (0..count).fold(cell, |cell, _| usize::from(base.sources[cell]));
        let is_power = |named: &&NamedMove| {
            named.name.starts_with(name)
                && named
                    .sources
                    .iter()
                    .enumerate()
                    .all(|(cell, &from)| source(cell) == usize::from(from))
        };
        moves.iter().find(is_power).map(|named| named.name.as_str())
    }

    /// Reads `text` as directions. A repeat count must be attached to its direction, as in `L2` or
    /// `2L`. If `detached_counts` is set, it may also be a separate word, as in `left 2`.
    fn by_direction(self, text: &str, detached_counts: bool) -> Result<MoveList, Error> {
        let mut steps = MoveList::new(self.max_moves);
        let mut push = |word: &str| match counted_directions(word, self.max_moves) {
            Some(directions) => directions.into_iter().try_for_each(|(way, count)| {
                steps.push(WrittenMove::new(DIRECTIONS[usize::from(way)].0), count as usize)
            }),
            None => steps.push(WrittenMove::new(word), 1),
        };
        let mut words = direction_words(text, &[]);
        if detached_counts {
            push(words.flat_map(|word| [word, "\t"]).collect::<String>().trim_end())?;
        } else {
            words.try_for_each(push)?;
        }
        Ok(steps)
    }

    /// Reads `text` as pairs of a tile and a direction, in either order. Returns `None` unless all
    /// of the text is such pairs.
    fn by_tile_and_direction(self, text: &str) -> Option<MoveList> {
        let (names, text) = (self.names(), with_letters_for_signs(text));
        let mut segments = direction_words(&text, &names).flat_map(|word| {
            let is_name = names.contains(&word);
            is_name.then_some(word).into_iter().chain(segments(if is_name { "" } else { word }))
        });
        let mut steps = MoveList::new(self.max_moves);
        while let Some(first) = segments.next() {
            let second = segments.next()?;
            let (word, way) = match direction_of(second) {
                Some(way) if names.contains(&first) || is_number(first) => (first, way),
                _ if names.contains(&second) => (second, direction_of(first)?),
                _ => return None,
            };
            steps.push(WrittenMove { word, direction: Some(way) }, 1).ok()?;
        }
        Some(steps).filter(|steps| steps.len() > 0)
    }
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_filler(word: &str, names: &[&str]) -> bool {
    const LENGTHS: std::ops::RangeInclusive<usize> = 2..=8;
    let is_filler_word = || FILLERS.split(' ').any(|filler| filler.eq_ignore_ascii_case(word));
    (word.chars().all(is_separator) || LENGTHS.contains(&word.len()) && is_filler_word())
        && !names.contains(&word)
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric() && SEPARATORS.contains(character)
}

/// Splits a list of tiles or named moves into words, and drops the fillers.
fn name_words<'a>(text: &'a str, names: &[&str], has_blank: bool) -> impl Iterator<Item = &'a str> {
    // `R'` and `-R` are different moves from `R`, even if the puzzle does not have them, so `'` and
    // `-` must not be dropped from named moves.
    let is_kept =
        move |c: char| names.iter().any(|name| name.contains(c)) || !has_blank && "'-".contains(c);
    let separators: Vec<char> = SEPARATORS.chars().filter(|&c| !is_kept(c)).collect();
    let has_hyphenated_names = names.iter().any(|name| name.contains('-'));
    let words = text.split(move |c: char| {
        c.is_whitespace() || !c.is_ascii_alphanumeric() && separators.contains(&c)
    });
    let parts = words.flat_map(move |word| {
        let unquoted = word.strip_prefix('\'').and_then(|word| word.strip_suffix('\''));
        let word = unquoted.filter(|_| !names.contains(&word)).unwrap_or(word);
        let is_whole = has_hyphenated_names || word.starts_with('-');
        word.split(move |c| c == '-' && !is_whole)
    });
    parts.filter(|word| !is_filler(word, names))
}

/// Replaces the arrows in a list of directions with letters, and its separators with spaces, so
/// `↑,←` becomes `U L`. In a list that also has letters, as in `U → L`, `→` and `>` are separators
/// and not moves.
fn with_letters_for_signs(text: &str) -> String {
    let text = text.replace("->", " ").replace("=>", " ");
    let is_signs = !text.contains(|c: char| c.is_alphabetic() && !"vVx".contains(c));
    let has_ascii_signs = is_signs && !text.contains(char::is_numeric);
    let letter = |c: char| {
        let is_sign = if c.is_ascii() { has_ascii_signs } else { is_signs || c != '→' };
        let has_sign = |(.., signs): &&(_, _, &str)| signs.contains(c.to_ascii_uppercase());
        is_sign.then(|| DIRECTIONS.iter().find(has_sign)).flatten().map(|(letter, ..)| *letter)
    };
    let mut spaced = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| c != '\u{fe0f}') {
        match letter(c) {
            Some(letter) => spaced.push_str(letter),
            None => spaced.push(if is_separator(c) { ' ' } else { c }),
        }
    }
    spaced
}

/// Splits the result of [`with_letters_for_signs`] into words, and drops the fillers.
fn direction_words<'a>(text: &'a str, names: &[&str]) -> impl Iterator<Item = &'a str> {
    text.split_whitespace().filter(|word| !is_filler(word, names))
}

/// Splits `word` at whitespace and wherever digits meet other characters: `L12U` gives `L`, `12`
/// and `U`.
fn segments(word: &str) -> impl Iterator<Item = &str> {
    let runs = word.as_bytes().chunk_by(|a, b| {
        a.is_ascii_digit() == b.is_ascii_digit()
            && !a.is_ascii_whitespace()
            && !b.is_ascii_whitespace()
    });
    runs.filter_map(|run| str::from_utf8(run).ok()).filter(|run| !run.trim().is_empty())
}

/// The letter of the direction that `word` names, such as `U` for `up` or `north`.
fn direction_of(word: &str) -> Option<&'static str> {
    let is_named = |(letter, words, _): &&(&str, [&str; 3], &str)| {
        words.iter().chain([letter]).any(|name| word.eq_ignore_ascii_case(name))
    };
    DIRECTIONS.iter().find(is_named).map(|(letter, ..)| *letter)
}

/// Parses a word such as `ULDR`, `down`, `L2U2`, `2L` or `Lx2`. Returns each direction's index in
/// [`DIRECTIONS`] and its repeat count, or `None` if the word is not directions. Parsing stops as
/// soon as there are more than `max_moves` directions.
fn counted_directions(word: &str, max_moves: usize) -> Option<Vec<(u8, u32)>> {
    let is_count_first = segments(word).next().is_some_and(is_number);
    let (mut directions, mut pending_count) = (Vec::new(), None);
    let mut was_number = false;
    for segment in segments(word) {
        let follows_number = std::mem::replace(&mut was_number, is_number(segment));
        if is_number(segment) {
            let count: u64 = segment.parse().ok().filter(|&count| count > 0)?;
            let count = count.try_into().unwrap_or(u32::MAX);
            match directions.last_mut() {
                _ if is_count_first => pending_count.replace(count).is_none().then_some(())?,
                Some((_, times)) if !follows_number => *times = count,
                _ => return None,
            }
            continue;
        }
        let letters = segment.trim_matches(['x', 'X', '*', '^']);
        let is_times = letters.eq_ignore_ascii_case("times");
        for letter in letters_of(letters, max_moves).or(is_times.then(Vec::new))? {
            directions.push((letter, pending_count.take().unwrap_or(1)));
            if directions.len() > max_moves {
                return Some(directions);
            }
        }
    }
    (pending_count.is_none() && (word.is_empty() || !directions.is_empty())).then_some(directions)
}

/// Parses directions that are written without separators, such as `ULDR` or `upleft`, into indexes
/// in [`DIRECTIONS`]. Compass directions, as in `NWS`, cannot be mixed with the others. Parsing
/// stops as soon as there are more than `max_moves` directions.
fn letters_of(word: &str, max_moves: usize) -> Option<Vec<u8>> {
    [false, true].into_iter().find_map(|by_compass| {
        let (mut letters, mut rest) = (Vec::new(), word.as_bytes());
        while !rest.is_empty() && letters.len() <= max_moves {
            let begins = |name: &&str| {
                rest.get(..name.len())
                    .is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
            };
            let (place, name) = (0..).zip(&DIRECTIONS).find_map(
                |(place, &(letter, [word, point, initial], _))| {
                    let names = if by_compass { [point, initial] } else { [word, letter] };
                    Some((place, names.into_iter().find(begins)?))
                },
            )?;
            letters.push(place);
            rest = &rest[name.len()..];
        }
        Some(letters)
    })
}

/// Splits `word` into a sequence of `names`, such as `586` into `5`, `8` and `6`. Returns `None` if
/// that is impossible, and an error if it can be done in more than one way.
fn split_into_names<'a>(
    word: &'a str,
    names: &'a [&str],
) -> Result<Option<impl Iterator<Item = &'a str>>, Error> {
    // Dynamic programming: `ways[i]` is the number of ways to split the word from byte `i` on.
    let mut ways = vec![0_u8; word.len() + 1];
    ways[word.len()] = 1;
    let names_at = move |start: usize| {
        let rest = &word.as_bytes()[start..];
        names.iter().filter(move |name| {
            name.as_bytes().first() == rest.first() && rest.starts_with(name.as_bytes())
        })
    };
    for start in (0..word.len()).rev() {
        ways[start] =
            names_at(start).map(|name| ways[start + name.len()]).fold(0, u8::saturating_add);
    }
    if ways[0] > 1 {
        return Err(Error::input(format!(
            "{} can be read in more than one way; put spaces between the moves",
            quote(word)
        )));
    }
    let mut start = 0;
    Ok((ways[0] == 1).then(|| {
        std::iter::from_fn(move || {
            let name = names_at(start).find(|name| ways[start + name.len()] > 0)?;
            start += name.len();
            Some(*name)
        })
    }))
}
