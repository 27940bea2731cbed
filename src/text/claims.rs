//! Recognises an answer that says, in words, that there is no solution.

use super::plain::plain_words;

/// Ways to say that there is no solution. They are matched after punctuation has become spaces,
/// so `t be solved` matches "can't be solved".
const UNSOLVABLE_PHRASES: [&str; 16] = [
    "unsolvable",
    "unsolveable",
    "insolvable",
    "insoluble",
    "impossible",
    "unreachable",
    "not solvable",
    "non solvable",
    "not possible",
    "not reachable",
    "no solution",
    "no path",
    "cannot be solved",
    "t be solved",
    "not be solved",
    "无解",
];

pub(crate) fn claims_no_solution(answer: &str) -> bool {
    let words = plain_words(answer);
    let is_said = |claim: &&str| words.contains(claim) && !words.contains(&format!("not {claim}"));
    answer.trim() == "-1" || UNSOLVABLE_PHRASES.iter().any(is_said)
}
