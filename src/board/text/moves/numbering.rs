//! Removes the numbers in a list of moves that are not moves themselves: step numbers, as in
//! `1. U 2. L`, and a count at either end, as in `U L (2 moves)`.

/// Removes a count such as `2 moves:` from the front of `text`, or one such as `2 moves` or
/// `length 2` from its end.
pub(super) fn without_count(text: &str) -> &str {
    // Only the words at the two ends matter.
    const AT_EACH_END: usize = 4;
    let mut all = words_at(text);
    let mut words: Vec<_> = all.by_ref().take(AT_EACH_END).collect();
    words.extend(all.rev().take(AT_EACH_END).collect::<Vec<_>>().into_iter().rev());
    let is_number = |at: usize| words[at].1.bytes().all(|byte| byte.is_ascii_digit());
    let is =
        |at: usize, list: &[&str]| list.iter().any(|word| words[at].1.eq_ignore_ascii_case(word));
    let is_count = |at: usize| {
        at + 1 < words.len() && is_number(at) && is(at + 1, &["move", "moves", "step", "steps"])
    };
    let end = words.len()
        - words
            .iter()
            .rev()
            .take(2)
            .take_while(|(_, word)| ["total", "in", "all"].contains(word))
            .count();
    let after = |at: usize| &text[words[at].0 + words[at].1.len()..];
    match end.checked_sub(2) {
        Some(at) if is_count(at) || is(at, &["length", "total", "cost"]) && is_number(at + 1) => {
            &text[..words[at].0]
        }
        _ => match (0..words.len().min(3)).find(|&at| is_number(at)).filter(|&at| is_count(at)) {
            // A count in front needs punctuation after it, because in `5 moves up` the 5 is a tile.
            Some(at)
                if after(at + 1)
                    .trim_start_matches(' ')
                    .starts_with([':', '-', '–', '—', '=', ',', '.', ')', '(', '[', '\n']) =>
            {
                after(at + 1)
            }
            _ => text,
        },
    }
}

/// Splits `5 8 (2)` into the moves and the number in brackets. That number could also be a move, so
/// the caller must check it against the length of the list.
pub(super) fn without_bracketed_count(text: &str) -> Option<(&str, usize)> {
    let (moves, count) = text.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    Some((moves, count.trim().parse().ok()?)).filter(|_| !moves.contains('('))
}

/// Removes step numbers such as `1.`, `1)`, `1:` or `Step 1`, which must count up from 0 or 1.
/// Returns `None` if the list is not numbered.
pub(super) fn without_step_numbers(text: &str) -> Option<String> {
    let is_numeral = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let (first, (_, number)) =
        words_at(text).take(3).enumerate().find(|(_, (_, word))| is_numeral(word))?;
    let mut next = number.parse::<usize>().ok().filter(|&number| number <= 1)?;
    let before = std::iter::once("").chain(words_at(text).map(|(_, word)| word));
    let (mut moves, mut copied, mut numbered, mut unnumbered) = (String::new(), 0, 0, 0);
    for ((at, word), before) in words_at(text).zip(before).skip(first) {
        let after = &text[at + word.len()..];
        let has_mark = after.starts_with(['.', ')', ':']);
        let follows_step = before.eq_ignore_ascii_case("step");
        let is_move = |c: char| c.is_alphanumeric() || !c.is_ascii();
        if word.parse() == Ok(next)
            && (has_mark || follows_step)
            && (numbered == 0 || text[copied..at].contains(is_move))
            && after.contains(is_move)
        {
            moves.extend([&text[copied..at], " "]);
            (copied, next, numbered) =
                (at + word.len() + usize::from(has_mark), next + 1, numbered + 1);
        } else if numbered == 0 {
            return None;
        } else {
            unnumbered += usize::from(has_mark && after.contains(is_move));
        }
    }
    // In `1. 4. 5.` the numbers do not count up, so they are all tiles.
    (numbered > 1 || unnumbered == 0).then(|| moves + &text[copied..])
}

/// The words of `text`, which are runs of letters and digits, each with its byte offset.
fn words_at(text: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}
