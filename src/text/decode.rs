//! From bytes to text, for every kind of file.

use crate::base::error::Error;

/// The longest file of boards or answers.
pub(crate) const MAX_INPUT_BYTES: usize = 64 << 20;

/// Reads UTF-8, UTF-16 or, failing those, Windows-1252. Every kind of line ending becomes `\n`.
pub(crate) fn decode(bytes: &[u8], max_bytes: usize) -> Result<String, Error> {
    check_length(bytes.len(), max_bytes)?;
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, _, 0, ..] => decode_utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, 0, _, ..] => decode_utf16(bytes, u16::from_be_bytes)?,
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => {
                let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
                bytes.iter().copied().map(from_windows_1252).collect()
            }
        },
    };
    if text.contains('\0') {
        return Err(Error::input("this is not a text file; save it as plain text or CSV"));
    }
    // Some Windows programs write `\r\r\n`, and DOS ends a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Windows-1252 is Latin-1 with printable characters in place of the second block of controls.
fn from_windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let replaced = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    replaced.unwrap_or(byte.into())
}

pub(crate) fn check_length(bytes: usize, max_bytes: usize) -> Result<(), Error> {
    if bytes > max_bytes {
        let limit = max_bytes >> 20;
        return Err(Error::input(format!("the input is larger than the limit of {limit} MiB")));
    }
    Ok(())
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, odd_byte) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<String, _>>()
        .ok()
        .filter(|_| odd_byte.is_empty())
        .ok_or_else(|| Error::input("this is damaged UTF-16 text; save it again as UTF-8"))
}

/// The ASCII character that a word processor or an East Asian keyboard replaced with this one.
/// Invisible characters have none.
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
