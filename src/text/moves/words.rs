//! From a list of moves to one step a move. A word that names no move is kept, for the replay to
//! refuse in its turn: nothing here mends an answer.

use super::trimmings::{without_bare_count, without_count, without_step_numbers};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::puzzle::rules::Moves;
use crate::puzzle::{Board, Notation};
use crate::text::decode::to_plain;
use crate::text::roles::is_among;

/// What may stand between moves, unless the puzzle's own names use it.
pub(super) const SEPARATORS: &str = ",;:|/[](){}\"'`.-–—=>→⇒•";
/// Words around moves that are none.
const FILLERS: &str = "move moves moved slide slides tile tiles blank space empty gap then and the to into with swap step steps solution answer path my is in total solved done optimal finally";

/// Each direction's letter, its words and its signs.
const DIRECTIONS: [(&str, [&str; 3], &str); 4] = [
    ("U", ["UP", "NORTH", "N"], "↑⬆^"),
    ("D", ["DOWN", "SOUTH", "S"], "↓⬇V"),
    ("L", ["LEFT", "WEST", "W"], "←⬅<"),
    ("R", ["RIGHT", "EAST", "E"], "→➡>"),
];

/// One move as it was written.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Step {
    pub word: String,
    /// The way that a named tile goes, as in `5U`.
    pub direction: Option<&'static str>,
}

/// Reads lists for the puzzle of `board`, of at most `most` moves.
#[derive(Clone, Copy)]
pub(super) struct Cutter<'a> {
    pub board: &'a Board,
    pub most: usize,
}

impl Cutter<'_> {
    /// The list as this program prints one: the moves' own names, parted by spaces.
    pub fn verbatim(self, text: &str) -> Option<Vec<Step>> {
        let names = self.names();
        let is_name = |word: &str| {
            names.contains(&word)
                || word.rsplit_once('@').is_some_and(|(label, cell)| {
                    names.contains(&label) && cell.parse::<u8>().is_ok()
                })
        };
        let words = text.split_whitespace();
        (words.clone().all(is_name) && words.clone().nth(self.most).is_none())
            .then(|| words.map(Step::new).collect())
    }

    /// The ways to read `text` in `notation`, the plainest first. There is at least one.
    pub fn readings(self, text: &str, notation: Notation) -> Result<Vec<Vec<Step>>, Error> {
        match (notation, self.verbatim(text)) {
            (Notation::Tile, Some(steps)) => Ok(vec![steps]),
            (Notation::Tile, None) => self.each_way(text, |text| Ok(vec![self.by_name(text)?])),
            _ => self.each_way(text, |text| {
                [false, true].map(|loose| self.by_direction(text, loose)).into_iter().collect()
            }),
        }
    }

    /// The same for tiles that each have their direction. There may be none.
    pub fn with_directions(self, text: &str) -> Result<Vec<Vec<Step>>, Error> {
        let names = self.names();
        self.each_way(text, |text| {
            let words = direction_words(text, &names);
            let atoms: Vec<&str> = words
                .iter()
                .flat_map(|word| {
                    if names.contains(&word.as_str()) { vec![word.as_str()] } else { atoms(word) }
                })
                .collect();
            let step = |pair: &[&str]| match *pair {
                [tile, way]
                    if direction_of(way).is_some()
                        && (names.contains(&tile) || is_number(tile)) =>
                {
                    Some(Step { word: tile.into(), direction: direction_of(way) })
                }
                [way, tile] if names.contains(&tile) => {
                    Some(Step { word: tile.into(), direction: Some(direction_of(way)?) })
                }
                _ => None,
            };
            Ok(atoms
                .chunks(2)
                .map(step)
                .collect::<Option<Vec<_>>>()
                .filter(|steps| (1..=self.most).contains(&steps.len()))
                .into_iter()
                .collect())
        })
    }

    /// Cuts `text` with each of its trimmings taken off, and as it stands.
    fn each_way(
        self,
        text: &str,
        cut: impl Fn(&str) -> Result<Vec<Vec<Step>>, Error>,
    ) -> Result<Vec<Vec<Step>>, Error> {
        let names = self.names();
        let in_names = |c: char| names.iter().any(|name| name.contains(c));
        let text: String = text
            .chars()
            .filter_map(|c| if c.is_ascii() || in_names(c) { Some(c) } else { to_plain(c) })
            .collect();
        let text = without_count(&text);
        let mut readings = Vec::new();
        if let Some(unnumbered) = without_step_numbers(text) {
            readings.extend(cut(&unnumbered)?);
        }
        if let Some((moves, count)) = without_bare_count(text) {
            readings.extend(cut(moves)?.into_iter().filter(|steps| steps.len() == count));
        }
        readings.extend(cut(text)?);
        readings.dedup();
        Ok(readings)
    }

    fn names(&self) -> Vec<&str> {
        match &self.board.rules.moves {
            Moves::Slide(_) => self.board.rules.labels[1..].iter().map(String::as_str).collect(),
            Moves::Permute(moves) => moves.iter().map(|named| named.name.as_str()).collect(),
        }
    }

    fn by_name(self, text: &str) -> Result<Vec<Step>, Error> {
        let (names, has_blank) = (self.names(), self.board.rules.has_blank());
        let words = name_words(text, &names, has_blank);
        let mut steps = Vec::new();
        for word in &words {
            // Among separate tiles, `12` is a wrong tile and not the moves 1 and 2.
            let may_run_together =
                (words.len() == 1 || !has_blank) && !names.contains(&word.as_str());
            let parts =
                if may_run_together { separate(word, &names)? } else { vec![word.as_str()] };
            let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
            let repeated = [stem, stem.strip_suffix(['^', '*', 'x']).unwrap_or(stem)]
                .into_iter()
                .find(|stem| names.contains(stem));
            match (&parts[..], repeated, word[stem.len()..].parse()) {
                ([_], Some(name), Ok(count @ 1..)) if may_run_together && !has_blank => {
                    self.push(&mut steps, name, count)?
                }
                _ => parts.into_iter().try_for_each(|part| self.push(&mut steps, part, 1))?,
            }
        }
        Ok(steps)
    }

    /// A count stands in the word of its direction, as in `L2` and `2L`, or if `loose` beside it.
    fn by_direction(self, text: &str, loose: bool) -> Result<Vec<Step>, Error> {
        let mut words = direction_words(text, &[]);
        if loose {
            words = vec![words.join("\t")];
        }
        let mut steps = Vec::new();
        for word in &words {
            for (direction, count) in counted_directions(word).unwrap_or_else(|| vec![(word, 1)]) {
                self.push(&mut steps, direction, count)?;
            }
        }
        Ok(steps.into_iter().filter(|step| !step.word.is_empty()).collect())
    }

    fn push(self, steps: &mut Vec<Step>, word: &str, count: usize) -> Result<(), Error> {
        if count > self.most - steps.len() {
            return Err(Error::input(format!("a list has at most {} moves", self.most)));
        }
        steps.extend(std::iter::repeat_n(Step::new(word), count));
        Ok(())
    }
}

impl Step {
    fn new(word: &str) -> Self {
        Self { word: word.into(), direction: None }
    }
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_filler(word: &str, names: &[&str]) -> bool {
    !names.contains(&word)
        && (is_among(&word.to_lowercase(), FILLERS) || word.chars().all(|c| SEPARATORS.contains(c)))
}

/// The words of a list of tiles or named moves.
fn name_words(text: &str, names: &[&str], has_blank: bool) -> Vec<String> {
    // `R'` and `-R` are other moves than `R`, whether or not the puzzle has them.
    let is_kept =
        |c: char| names.iter().any(|name| name.contains(c)) || !has_blank && "'-".contains(c);
    let is_separator = |c: char| c.is_whitespace() || SEPARATORS.contains(c) && !is_kept(c);
    let mut words = Vec::new();
    for word in text.split(is_separator) {
        let unquoted = word.strip_prefix('\'').and_then(|word| word.strip_suffix('\''));
        match unquoted.unwrap_or(word) {
            _ if names.contains(&word) => words.push(word),
            word if word.starts_with('-')
                || names.contains(&word)
                || names.iter().any(|name| name.contains('-')) =>
            {
                words.push(word)
            }
            word => words.extend(word.split('-')),
        }
    }
    words.into_iter().filter(|word| !is_filler(word, names)).map(String::from).collect()
}

/// The words of a list of directions, with signs turned into letters. Between letters or other
/// words, `→` and `>` are separators.
fn direction_words(text: &str, names: &[&str]) -> Vec<String> {
    let text = text.replace("->", " ").replace("=>", " ");
    let is_signs = !text.contains(|c: char| c.is_alphabetic() && !"vVx".contains(c));
    let letter = |c: char| {
        let is_sign = if c.is_ascii() {
            is_signs && !text.contains(char::is_numeric)
        } else {
            is_signs || c != '→'
        };
        DIRECTIONS
            .iter()
            .find(|(.., signs)| is_sign && signs.contains(c.to_ascii_uppercase()))
            .map(|(letter, ..)| *letter)
    };
    let mut spaced = String::new();
    for c in text.chars().filter(|&c| c != '\u{fe0f}') {
        match letter(c) {
            Some(letter) => spaced.push_str(letter),
            None => spaced.push(if SEPARATORS.contains(c) { ' ' } else { c }),
        }
    }
    spaced.split_whitespace().filter(|word| !is_filler(word, names)).map(String::from).collect()
}

/// The runs of digits and of other characters in `word`.
fn atoms(word: &str) -> Vec<&str> {
    let runs = word.as_bytes().chunk_by(|a, b| {
        a.is_ascii_digit() == b.is_ascii_digit()
            && !a.is_ascii_whitespace()
            && !b.is_ascii_whitespace()
    });
    runs.filter_map(|run| str::from_utf8(run).ok()).filter(|run| !run.trim().is_empty()).collect()
}

/// The letter of a word for one direction.
fn direction_of(word: &str) -> Option<&'static str> {
    let is_named = |(letter, words, _): &&(&str, [&str; 3], &str)| {
        words.iter().chain([letter]).any(|name| word.eq_ignore_ascii_case(name))
    };
    DIRECTIONS.iter().find(is_named).map(|(letter, ..)| *letter)
}

/// The directions of a word such as `ULDR`, `down`, `L2U2`, `2L` or `Lx2`, each with its count.
fn counted_directions(word: &str) -> Option<Vec<(&str, usize)>> {
    let atoms = atoms(word);
    let is_count_first = atoms.first().is_some_and(|atom| is_number(atom));
    let (mut directions, mut waiting): (Vec<(&str, usize)>, _) = (Vec::new(), None);
    for atom in atoms {
        if is_number(atom) {
            let count = atom.parse().ok().filter(|&count| count > 0)?;
            match directions.last_mut() {
                _ if is_count_first => waiting.replace(count).is_none().then_some(())?,
                Some((_, times @ 1)) => *times = count,
                _ => return None,
            }
            continue;
        }
        let letters = atom.trim_matches(['x', 'X', '*', '^']).to_uppercase();
        for letter in letters_of(&letters).or((letters == "TIMES").then(Vec::new))? {
            directions.push((letter, waiting.take().unwrap_or(1)));
        }
    }
    (waiting.is_none() && (word.is_empty() || !directions.is_empty())).then_some(directions)
}

/// The directions that run together in `word`: all by the compass, or none.
fn letters_of(word: &str) -> Option<Vec<&'static str>> {
    [false, true].into_iter().find_map(|by_compass| {
        let (mut letters, mut rest) = (Vec::new(), word);
        while !rest.is_empty() {
            let (letter, after) =
                DIRECTIONS.iter().find_map(|&(letter, [word, point, initial], _)| {
                    let names = if by_compass { [point, initial] } else { [word, letter] };
                    Some((letter, names.iter().find_map(|name| rest.strip_prefix(name))?))
                })?;
            letters.push(letter);
            rest = after;
        }
        Some(letters)
    })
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
