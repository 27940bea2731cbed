//! The command line that repeats a search, for a page to show beside its figures.

use crate::solver::{AnyInstance, Choice};
use crate::text::escape;

/// On one thread, where the counts are the same every time.
pub(crate) fn to_solve(instance: &dyn AnyInstance, choice: Choice) -> String {
    let options = [
        choice.algorithm.map(|algorithm| format!("--algo {algorithm}")),
        choice.heuristic_name().map(|heuristic| format!("--heuristic {heuristic}")),
        choice.tuning.weight.map(|weight| format!("--weight {weight}")),
        choice.tuning.width.map(|width| format!("--width {width}")),
        choice.tuning.is_traced.then(|| "--trace steps.csv".into()),
        Some("--threads 1".into()),
    ];
    line(
        "search",
        instance,
        &(goal(instance) + &Vec::from_iter(options.into_iter().flatten()).join(" ")),
    )
}

/// The same for several `choices`, which must be all that their parts combine to.
pub(crate) fn to_compare(
    instance: &dyn AnyInstance,
    choices: impl Iterator<Item = Choice> + Clone,
) -> String {
    let option = |name: &str, part: fn(Choice) -> Option<String>| {
        let mut values = Vec::new();
        for value in choices.clone().filter_map(part) {
            values.extend((!values.contains(&value)).then_some(value));
        }
        if values.is_empty() { String::new() } else { format!("--{name} {} ", values.join(",")) }
    };
    let options = [
        goal(instance),
        option("algo", |choice| Some(choice.algorithm?.to_string())),
        option("heuristic", |choice| Some(choice.heuristic_name()?.to_string())),
        option("weight", |choice| Some(choice.tuning.weight?.to_string())),
        option("width", |choice| Some(choice.tuning.width?.to_string())),
    ];
    line("search compare", instance, &(options.concat() + "--threads 1"))
}

pub(crate) fn to_count(instance: &dyn AnyInstance, options: &str) -> String {
    line("search census", instance, options)
}

fn goal(instance: &dyn AnyInstance) -> String {
    format!("--goal={} ", word(&instance.goal_text()))
}

fn line(command: &str, instance: &dyn AnyInstance, options: &str) -> String {
    let (puzzle, start) = (instance.puzzle_name(), instance.start().to_string());
    let board = format!("{} {}", word(puzzle), word(&start));
    escape::line(&match puzzle.starts_with('-') || start.starts_with('-') {
        true => format!("{command} {options} -- {board}"),
        false => format!("{command} {board} {options}"),
    })
}

/// Quoted for a shell. Double quotes mean the same in bash, cmd and PowerShell, as long as the text
/// has nothing that one of them expands. Any other text is quoted for bash.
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
