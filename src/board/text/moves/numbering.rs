//! Removes the bare numbers in a list of moves that may not be moves themselves: step numbers, as in
//! `1. U 2. L`, and a count at either end, as in `U L (2)`.

/// Splits a bare count from the moves, as in `5 8 (2)`, `2 DR` or a first line that is only a
/// number. That number could also be a move, so the caller must check it against the length.
pub(super) fn without_bare_count(text: &str) -> Option<(&str, usize)> {
    fn with_count<'a>((moves, count): (&'a str, &str)) -> Option<(&'a str, usize)> {
        Some((moves, count.trim().parse().ok()?)).filter(|_| !moves.contains('('))
    }
    let (text, swap) = (text.trim(), |(count, moves)| (moves, count));
    let in_brackets = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
    let beside = [text.split_once([' ', ':', ',']).map(swap), text.rsplit_once([' ', '\n', ','])];
    let beside =
        beside.into_iter().flatten().filter(|(moves, _)| !moves.contains(char::is_numeric));
    in_brackets
        .into_iter()
        .chain(text.split_once('\n').map(swap))
        .chain(beside)
        .find_map(with_count)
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
