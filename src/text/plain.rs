//! Reduces text to a plain form, so that different ways of typing the same thing compare equal.

/// Maps a character from a word processor or an East Asian keyboard to the ASCII character that it
/// stands for, such as `１` to `1`. Returns `None` for an invisible character, and any other
/// character unchanged.
pub(crate) fn to_plain(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET),
        '、' => Some(','),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '【' => Some('['),
        '】' => Some(']'),
        '×' => Some('x'),
        '│' | '┃' | '║' => Some('|'),
        '\t' => Some('\t'),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// Each character as a string of its own.
pub(crate) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// Normalises the case, spacing and look-alike characters of `name`, so that two ways of typing the
/// same name compare equal.
pub(crate) fn folded(name: &str) -> String {
    let plain: String = name.chars().filter_map(to_plain).collect();
    // macOS writes an accented letter as two characters, the letter and then the accent.
    #[cfg(feature = "cli")]
    let plain: String = unicode_normalization::UnicodeNormalization::nfc(&*plain).collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// The words of `name` in lower case, joined by single spaces, without digits, punctuation and
/// anything in round or square brackets. `goalState[3]` gives `goal state`.
pub(crate) fn plain_words(name: &str) -> String {
    let (mut spaced, mut depth, mut before) = (String::new(), 0usize, ' ');
    for character in name.chars().filter_map(to_plain) {
        depth += usize::from(matches!(character, '(' | '['));
        let is_letter = depth == 0 && character.is_alphabetic();
        let ends_word = !is_letter || character.is_uppercase() && before.is_lowercase();
        if ends_word && !spaced.is_empty() && !spaced.ends_with(' ') {
            spaced.push(' ');
        }
        spaced.extend(is_letter.then_some(character));
        depth = depth.saturating_sub(usize::from(matches!(character, ')' | ']')));
        before = character;
    }
    spaced.trim_end().to_lowercase()
}
