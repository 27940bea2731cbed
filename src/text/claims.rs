//! Separates the moves of an answer from what the answer claims: that there is no solution, or that
//! the moves have some length or cost, as in `D R (2 moves)`.

use std::borrow::Cow;

use super::numbers::decimal_number;
use super::plain::plain_words;
use super::vocabulary::{ANSWERS, mentions};

/// Ways to say that there is no solution. They are matched after punctuation has become spaces, so
/// `t be solved` matches "can't be solved".
const UNSOLVABLE_PHRASES: &str = "unsolvable,unsolveable,insolvable,insoluble,impossible,\
    unreachable,not solvable,non solvable,not possible,not reachable,no solution,no path,\
    cannot be solved,t be solved,not be solved,无解";

/// Words in the names of the figures that a student's program may print.
const FIGURES: &str = "length number count cost depth nodes expanded time usage memory";

/// A longer text before a `:` or `=` is not a label.
const MAX_LABEL_BYTES: usize = 60;

pub(crate) fn claims_no_solution(answer: &str) -> bool {
    let words = plain_words(answer);
    let is_denied =
        |claim| ["not", " t"].iter().any(|not| words.contains(&format!("{not} {claim}")));
    let is_said = |claim| words.contains(claim) && !is_denied(claim);
    answer.trim() == "-1" || UNSOLVABLE_PHRASES.split(',').any(is_said)
}

/// What an answer says about its own size.
#[derive(Default)]
pub(crate) struct Claims {
    pub length: Option<f64>,
    pub cost: Option<f64>,
}

/// Returns the moves of `answer` without the figures around them, and what those figures claim.
pub(crate) fn split_claims(answer: &str) -> (Cow<'_, str>, Claims) {
    let mut claims = Claims::default();
    let moves = match answer.contains([':', '=', '\n']) {
        true => {
            let lines = claims.take_lines(answer);
            claims.take_ends(&lines).to_owned().into()
        }
        false => claims.take_ends(answer).into(),
    };
    (moves, claims)
}

impl Claims {
    /// Removes the lines that a program prints beside its moves, such as `cost_of_path: 11` or a
    /// bare count above them. It also removes a label such as `path_to_goal:` from the moves.
    fn take_lines(&mut self, answer: &str) -> String {
        let (mut moves, mut lines) =
            (String::new(), answer.trim().split_inclusive('\n').peekable());
        // Below a bare number, any digit could be a tile, and then so could that number.
        if let Some((first, rest)) = answer.trim().split_once('\n')
            && let Some(count) = figure(first).filter(|_| !rest.contains(char::is_numeric))
        {
            self.length = Some(count);
            lines.next();
        }
        while let Some(line) = lines.next() {
            let is_label =
                |name: &str| name.len() <= MAX_LABEL_BYTES && !name.contains(char::is_numeric);
            let labelled = line.split_once([':', '=']).filter(|(name, _)| is_label(name));
            let (name, value) = labelled.unwrap_or(("", line));
            // In `Moves: 5`, the 5 is a tile unless the moves stand on other lines.
            let mut stands_apart =
                || lines.peek().map_or(!moves.trim().is_empty(), |next| figure(next).is_none());
            match figure(value).filter(|_| {
                mentions(name, FIGURES) || mentions(name, "moves steps") && stands_apart()
            }) {
                Some(_) if mentions(name, "nodes expanded time usage memory max depth") => {}
                Some(cost) if mentions(name, "cost") => self.cost = Some(cost),
                Some(length) => self.length = Some(length),
                None if mentions(name, ANSWERS) && !mentions(name, "length number count cost") => {
                    moves += value
                }
                None => moves += line,
            }
        }
        moves
    }

    /// Removes figures such as `2 moves` or `cost 14` from the end of `text`, and a count such as
    /// `2 moves:` from its front.
    fn take_ends<'a>(&mut self, mut text: &'a str) -> &'a str {
        let is =
            |word: &str, list: &str| list.split(' ').any(|known| word.eq_ignore_ascii_case(known));
        let is_unit = |word: &str| is(word, "move moves step steps");
        // An answer may give both its length and its cost.
        for _ in 0..2 {
            let mut last = words_at(text).rev().skip_while(|(_, word)| is(word, "total in all"));
            let (Some((_, second)), Some((at, first))) = (last.next(), last.next()) else { break };
            match (figure(first), figure(second)) {
                (Some(length), _) if is_unit(second) => self.length = Some(length),
                (_, Some(length)) if is(first, "length") => self.length = Some(length),
                (Some(cost), _) if is(second, "km miles") => self.cost = Some(cost),
                (_, Some(cost)) if is(first, "total cost distance") => self.cost = Some(cost),
                _ => break,
            }
            text = &text[..at];
        }
        let mut words = words_at(text);
        let count = words.by_ref().take(3).find_map(|(_, word)| figure(word));
        let after = words
            .next()
            .filter(|(_, unit)| is_unit(unit))
            .map(|(at, unit)| &text[at + unit.len()..]);
        // A count in front needs punctuation after it, because in `5 moves up` the 5 is a tile.
        let is_set_off = |after: &&str| {
            after.trim_start_matches(' ').starts_with(|c| ":-–—=,.)([\n".contains(c))
        };
        let Some((count, after)) = count.zip(after.filter(is_set_off)) else { return text };
        self.length = Some(count);
        after
    }
}

fn figure(text: &str) -> Option<f64> {
    let text = text.trim();
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then(|| decimal_number(text))?
}

/// The words and decimal numbers of `text`, each with its byte offset.
fn words_at(text: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    let runs = text.split(|c: char| !c.is_alphanumeric() && c != '.');
    let words = runs.flat_map(|run| {
        let is_decimal = run.trim_matches('.').parse::<f64>().is_ok();
        run.trim_matches('.').split(move |c| c == '.' && !is_decimal)
    });
    words
        .filter(|word| !word.is_empty())
        .map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}
