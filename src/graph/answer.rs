//! Reads and plays a written route: the nodes along it or, on a map, its cells or its directions.

use super::grid::{DIRECTIONS, GridMap};
use super::network::{Links, Network};
use super::query::Query;
use crate::base::error::Error;
use crate::base::report::Side;
use crate::base::words::quote;
use crate::solver::{Form, Played, Style};
use crate::text::claims::{claims_no_solution, split_claims};
use crate::text::plain::to_plain;
use crate::text::vocabulary::is_among;

const MAX_MOVES: usize = 2_000_000;

/// Words that may stand between the moves.
const FILLERS: &str = "to then and via from go move step route path";

/// The words for up, left, right and down, with the longest of each first.
const DIRECTION_WORDS: [&str; 4] =
    ["north up ↑ n u", "west left ← w l", "east right → e r", "south down ↓ s d"];

/// The direction and the cost of the step from one cell to another, if there is such a step.
pub(super) fn step_on_map(map: &GridMap, from: u32, to: u32) -> Option<(&'static str, f64)> {
    let &(name, dx, dy) =
        DIRECTIONS.iter().find(|&&(_, dx, dy)| map.layout.step(from, dx, dy) == Some(to))?;
    let length = if dx * dy == 0 { 1.0 } else { map.diagonal? };
    Some((name, length * f64::from(map.layout.terrain[to as usize].cost())))
}

/// The cost of the edge from one node to another, if there is one.
pub(super) fn edge_cost(network: &Network, from: u32, to: u32) -> Option<f64> {
    if let Some(map) = network.map() {
        return step_on_map(map, from, to).map(|(_, cost)| cost);
    }
    let mut found = None;
    network.each_arc(Side::Forward, from, |other, ticks| {
        found = found.or((other == to).then_some(ticks))
    });
    found.map(|ticks| network.costs.amount(ticks))
}

/// A route as far as it has been followed.
struct Walk<'a> {
    network: &'a Network,
    here: u32,
    length: usize,
    cost: f64,
}

pub(super) fn play(query: &Query, answer: &str) -> (Style, Played) {
    let plain: String =
        answer.chars().filter_map(|c| if c == '\n' { Some(c) } else { to_plain(c) }).collect();
    let follow = |text: &str| {
        let mut walk = Walk { network: query.network(), here: query.start, length: 0, cost: 0.0 };
        let has_directions = text
            .split(|c: char| !c.is_alphabetic())
            .any(|word| !word.is_empty() && !is_filler(word));
        let (style, result) = match walk.network.map() {
            None => (Style::Nodes, walk.along_names(text)),
            Some(map) if has_directions || !text.contains(char::is_numeric) => {
                (Style::Directions, walk.in_directions(map, text))
            }
            Some(map) => (Style::Nodes, walk.along_cells(map, text)),
        };
        (style, result, walk)
    };
    // A node may be called `cost`, so the text is first tried just as it is.
    let whole = Some(follow(answer))
        .filter(|(_, result, walk)| result.is_ok() && query.goals.contains(&walk.here));
    match whole.unwrap_or_else(|| follow(&split_claims(&plain).0)) {
        (style, Ok(()), Walk { here, length, cost, .. }) => {
            (style, Played::Ended { length, cost, end: query.node(here) })
        }
        (_, _, Walk { length: 0, .. }) if claims_no_solution(answer) => {
            (Style::Claim, Played::Unsolvable)
        }
        (style, Err(fault), Walk { length, .. }) => {
            let error = Error::input(format!("move {}: {fault}", length + 1));
            (
                style,
                Played::Refused {
                    error,
                    form: if length == 0 { Form::Prose } else { Form::Moves },
                },
            )
        }
    }
}

fn is_filler(word: &str) -> bool {
    is_among(&word.to_lowercase(), FILLERS)
}

impl Walk<'_> {
    fn go_to(&mut self, node: u32) -> Result<(), String> {
        let no_edge = || {
            format!(
                "no move leads from {} to {}",
                self.network.name(self.here),
                self.network.name(node)
            )
        };
        self.cost += edge_cost(self.network, self.here, node).ok_or_else(no_edge)?;
        (self.here, self.length) = (node, self.length + 1);
        if self.length > MAX_MOVES {
            Err(format!("a route has at most {MAX_MOVES} moves"))
        } else {
            Ok(())
        }
    }

    /// Follows names, with anything but letters and digits between them. A name may itself have
    /// spaces and commas, so the longest one that fits is taken.
    fn along_names(&mut self, mut text: &str) -> Result<(), String> {
        /// The most words and marks that are tried as one name.
        const LONGEST_NAME: usize = 24;
        let Links::Lists(_, names) = &self.network.links else {
            unreachable!("only a graph has names")
        };
        while let Some(first) = text.chars().next() {
            let mut near = Vec::from_iter((self.length == 0).then_some(self.here));
            let ends =
                text.char_indices().skip(1).filter(|(_, c)| !c.is_alphanumeric()).map(|(at, _)| at);
            let ends = Vec::from_iter(ends.chain([text.len()]).take(LONGEST_NAME));
            let in_other_case = |name: &str, near: &[u32]| {
                near.iter()
                    .copied()
                    .find(|&node| names.name(node).to_lowercase() == name.to_lowercase())
            };
            if first.is_alphabetic() {
                self.network.each_arc(Side::Forward, self.here, |other, _| near.push(other));
            }
            let named = ends.iter().rev().find_map(|&end| {
                Some((
                    end,
                    names.find(&text[..end]).or_else(|| in_other_case(&text[..end], &near))?,
                ))
            });
            let word = &text[..ends[0]];
            let is_step_number =
                word.parse() == Ok(self.length + 1) || word.parse() == Ok(self.length + 2);
            text = match named {
                Some((end, node)) if node == self.here && self.length == 0 => &text[end..],
                Some((end, node)) => self.go_to(node).map(|()| &text[end..])?,
                None if !first.is_alphanumeric() => &text[first.len_utf8()..],
                None if is_filler(word)
                    || is_step_number && text[word.len()..].starts_with(['.', ')', ':']) =>
                {
                    &text[word.len()..]
                }
                None => return Err(names.unknown(word).to_string()),
            };
        }
        Ok(())
    }

    /// Follows pairs of x and y.
    fn along_cells(&mut self, map: &GridMap, text: &str) -> Result<(), String> {
        let mut numbers =
            text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
        while let Some(x) = numbers.next() {
            let y = numbers
                .next()
                .ok_or_else(|| format!("the last cell has the x {}, but no y", quote(x)))?;
            let cell = map.cell(&format!("{x},{y}")).map_err(|error| error.to_string())?;
            if cell != self.here || self.length > 0 {
                self.go_to(cell)?;
            }
        }
        Ok(())
    }

    /// Follows words such as `U`, `left`, `NE`, `north-east`, `RRD` and `R3`.
    fn in_directions(&mut self, map: &GridMap, text: &str) -> Result<(), String> {
        let (mut text, has_diagonals) = (text.to_lowercase(), map.diagonal.is_some());
        let has_letters = text.contains(char::is_alphabetic);
        if has_diagonals && text.trim().contains([' ', ',', '\n']) {
            text = ["north", "south", "up", "down"]
                .iter()
                .fold(text, |text, word| text.replace(&format!("{word}-"), word));
        }
        let is_separator = |c: char| !c.is_alphanumeric() && (has_letters || !"↑←→↓".contains(c));
        for word in text.split(is_separator).filter(|word| !word.is_empty() && !is_filler(word)) {
            let mut steps = steps_in(word)
                .ok_or_else(|| format!("{} is not a direction; write U, D, L or R", quote(word)))?;
            if let [((0, dy), first), ((dx, 0), second)] = steps[..]
                && has_diagonals
                && first.min(second) == 1
            {
                steps = vec![((dx, dy), first.max(second))];
            }
            for ((dx, dy), count) in steps {
                for _ in 0..count {
                    let blocked = || {
                        format!(
                            "{} leads from {} into a wall or off the map",
                            quote(word),
                            self.network.name(self.here)
                        )
                    };
                    self.go_to(map.layout.step(self.here, dx, dy).ok_or_else(blocked)?)?;
                }
            }
        }
        Ok(())
    }
}

/// The straight steps of a `word` in lower case, each with its count, which is before or after it.
fn steps_in(mut word: &str) -> Option<Vec<((isize, isize), usize)>> {
    let take_count = |word: &mut &str| {
        let digits;
        (digits, *word) =
            word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
        if digits.is_empty() { Some(1) } else { digits.parse().ok() }
    };
    let (is_count_first, mut steps) = (word.starts_with(|c: char| c.is_ascii_digit()), Vec::new());
    while !word.is_empty() {
        let before = if is_count_first { take_count(&mut word)? } else { 1 };
        let mut directions = DIRECTION_WORDS.iter().zip(DIRECTIONS);
        let step;
        (word, step) = directions.find_map(|(names, (_, dx, dy))| {
            Some((names.split(' ').find_map(|name| word.strip_prefix(name))?, (dx, dy)))
        })?;
        steps.push((step, if is_count_first { before } else { take_count(&mut word)? }));
    }
    Some(steps)
}
