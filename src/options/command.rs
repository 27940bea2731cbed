//! Builds the text of the `search` command line that repeats a search, a comparison or a count of states, so
//! that a web page can show it beside its figures.

use super::request::{Request, Value};
use super::table::COST;
use crate::options::table::PRUNING;
use crate::options::table::{
    ALGO, GOAL, GOAL_TEST, HEURISTIC, MAX_DEPTH, ORDER, PUZZLE, START, THREADS, TIES, TRACE, TREE,
    WEIGHT, WIDTH,
};
use crate::options::table::{
    BOUND, COORDINATES, DIRECTED, ESTIMATES, MAX_EXPANDED, NEIGHBOURS, TIMEOUT,
};
use crate::solver::{Algorithm, AnyInstance, Choice};
use crate::text::escape;

/// The command that solves `instance` with `choice`. It runs on one thread, so that the counts are
/// the same every time.
pub(crate) fn to_solve(instance: &dyn AnyInstance, choice: Choice) -> String {
    to_repeat(instance, choice, &Request::default())
}

/// Like [`to_solve`], with the limits and the options for graphs that `request` has.
pub(crate) fn to_repeat(instance: &dyn AnyInstance, choice: Choice, request: &Request) -> String {
    let copied = [
        DIRECTED.spec,
        NEIGHBOURS.spec,
        ESTIMATES.spec,
        COORDINATES.spec,
        MAX_EXPANDED.spec,
        TIMEOUT.spec,
    ];
    let is_copied = |(name, value): &&(String, Value)| {
        copied.iter().any(|spec| spec.name == name) && !matches!(value, Value::Flag(false))
    };
    let mut command = searching(instance, &[choice]);
    command.given.extend(request.given.iter().filter(is_copied).cloned());
    line("search", &command.with(&TRACE, choice.tuning.is_traced.then_some("steps.csv")))
}

/// The command that compares `choices`. It lists each option's values separately, so `choices` must
/// hold every combination of their algorithms, heuristics and settings.
pub(crate) fn to_compare(
    instance: &dyn AnyInstance,
    choices: impl Iterator<Item = Choice>,
) -> String {
    line("search compare", &searching(instance, &Vec::from_iter(choices)))
}

/// Like [`to_compare`], with the must-expand bound.
pub(crate) fn to_bound(
    instance: &dyn AnyInstance,
    choices: impl Iterator<Item = Choice>,
) -> String {
    line("search compare", &searching(instance, &Vec::from_iter(choices)).with_flag(&BOUND, true))
}

/// The command that runs a census. If `threads` is given, it uses the parallel hash-based BFS on
/// that many threads.
pub(crate) fn to_count(
    instance: &dyn AnyInstance,
    max_depth: usize,
    threads: Option<usize>,
) -> String {
    let request = starting(instance).with(&ALGO, threads.map(|_| Algorithm::Parallel));
    line("search census", &request.with(&MAX_DEPTH, [max_depth]).with(&THREADS, threads))
}

fn starting(instance: &dyn AnyInstance) -> Request {
    Request::default().with(&PUZZLE, [instance.puzzle_name()]).with(&START, [instance.start()])
}

fn searching(instance: &dyn AnyInstance, choices: &[Choice]) -> Request {
    let tunings = || choices.iter().map(|choice| choice.tuning);
    starting(instance)
        .with(&GOAL, [instance.goal_text()])
        .with(&COST, instance.cost_rule())
        .with(&ALGO, choices.iter().filter_map(|choice| choice.algorithm))
        .with(&HEURISTIC, choices.iter().filter_map(|choice| choice.heuristic_name()))
        .with(&WEIGHT, tunings().filter_map(|tuning| tuning.weight))
        .with(&WIDTH, tunings().filter_map(|tuning| tuning.width))
        .with(&ORDER, tunings().filter_map(|tuning| tuning.order))
        .with(&GOAL_TEST, tunings().filter_map(|tuning| tuning.goal_test))
        .with(&TIES, tunings().filter_map(|tuning| tuning.ties))
        .with(&PRUNING, tunings().filter_map(|tuning| tuning.pruning))
        .with_flag(&TREE, tunings().any(|tuning| tuning.is_tree))
        .with(&THREADS, [1])
}

fn line(command: &str, request: &Request) -> String {
    let (mut positionals, mut options, mut has_hyphen) = (Vec::new(), Vec::new(), false);
    for (name, value) in &request.given {
        let long = name.replace('_', "-");
        let Value::Texts(texts) = value else {
            options.push(format!("--{long}"));
            continue;
        };
        let text = Vec::from_iter(texts.iter().map(|text| word(&text.to_string_lossy()))).join(",");
        let is_like_an_option = texts[0].to_string_lossy().starts_with('-');
        if [PUZZLE.spec.name, START.spec.name].contains(&name.as_str()) {
            has_hyphen |= is_like_an_option;
            positionals.push(text);
        } else {
            options.push(format!("--{long}{}{text}", if is_like_an_option { '=' } else { ' ' }));
        }
    }
    let (positionals, options) = (positionals.join(" "), options.join(" "));
    escape::line(&match has_hyphen {
        true => format!("{command} {options} -- {positionals}"),
        false => format!("{command} {positionals} {options}"),
    })
}

/// Quotes `text` for a shell, if it needs that. Double quotes mean the same in bash, cmd and
/// PowerShell, as long as the text has nothing that one of them expands. Any other text is quoted
/// for bash.
fn word(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./:".contains(c);
    let is_expanded = text.contains(['"', '$', '`', '%', '!', '“', '”', '„'])
        || text.contains(r"\\")
        || text.ends_with('\\');
    if text.chars().all(is_plain) {
        text.into()
    } else if is_expanded {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::word;

    #[test]
    fn double_quotes_are_used_wherever_every_shell_reads_them_alike() {
        for text in ["1 2/3 ?", r"my puzzles\frogs.toml", "é 蛙 R' a&b"] {
            assert_eq!(word(text), format!("\"{text}\""));
        }
        for text in ["$HOME", "a\"b", "it's 100%", "a\\", "`a`"] {
            assert!(word(text).starts_with('\''));
            assert_eq!(shlex::split(&word(text)).unwrap(), [text]);
        }
    }
}
