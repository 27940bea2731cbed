//! Decodes the bytes of any input file into lines of text, as the bytes arrive. It detects the
//! encoding and accepts any line ending.

use std::collections::VecDeque;
use std::io::{self, BufRead, Cursor, Read};

use super::memory::ReadingMemory;
use crate::base::error::Error;

/// The limit on the length of a line, and on an input that is held in memory all at once.
pub(crate) const MAX_INPUT_BYTES: usize = 64 << 20;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// DOS ends a file with this.
const CTRL_Z: char = '\u{1a}';
const CR: u16 = b'\r' as u16;
const LF: u16 = b'\n' as u16;

/// Where a text comes from.
pub(crate) type Source = Box<dyn BufRead + Send>;

/// The lines of a text in UTF-8, UTF-16 or, failing those, Windows-1252, with any line ending.
pub(crate) struct Lines {
    source: Source,
    /// The memory budget for the code that reads and stores these lines.
    pub memory: ReadingMemory,
    /// For UTF-16, the function that joins two bytes into a code unit. `None` for other encodings.
    utf16: Option<fn([u8; 2]) -> u16>,
    /// A code unit that was read to look ahead, and that `read_unit` returns next.
    pushed_back: Option<u16>,
    follows_cr: bool,
    is_finished: bool,
    ahead: VecDeque<Result<String, Error>>,
    /// How many lines have been consumed.
    taken: usize,
}

impl Lines {
    /// Fails if the source cannot be read or is not text.
    pub fn new(mut source: Source, memory: ReadingMemory) -> Result<Self, Error> {
        let mut first = Vec::new();
        source.by_ref().take(4).read_to_end(&mut first).map_err(unreadable)?;
        let utf16: Option<fn(_) -> _> = match first[..] {
            [0xFF, 0xFE, ..] | [1..=0xFF, 0, _, 0] => Some(u16::from_le_bytes),
            [0xFE, 0xFF, ..] | [0, 1..=0xFF, 0, _] => Some(u16::from_be_bytes),
            _ => None,
        };
        let source = Box::new(Cursor::new(first).chain(source));
        let mut lines = Self {
            source,
            memory,
            utf16,
            pushed_back: None,
            follows_cr: false,
            is_finished: false,
            ahead: VecDeque::new(),
            taken: 0,
        };
        if lines.peek(0).is_some_and(|line| line.contains('\0')) {
            return Err(Error::input("this is not a text file; save it as plain text or CSV"));
        }
        match lines.ahead.front() {
            Some(Err(error)) => Err(error.clone()),
            _ => Ok(lines),
        }
    }

    /// Reads a text that is already in memory. Fails if it is longer than `max_bytes`.
    pub fn of(bytes: &[u8], max_bytes: usize) -> Result<Self, Error> {
        check_length(bytes.len(), max_bytes)?;
        Self::new(Box::new(Cursor::new(bytes.to_vec())), ReadingMemory::UNLIMITED)
    }

    /// The number of the next line, from 1.
    pub fn number(&self) -> usize {
        self.taken + 1
    }

    /// Looks `ahead` lines past the next one, without consuming any. Returns `None` if the text
    /// ends before that line or the line cannot be read.
    pub fn peek(&mut self, ahead: usize) -> Option<&str> {
        while self.ahead.len() <= ahead && !self.is_finished {
            let line = self.read_line();
            self.is_finished |= line.is_err();
            let number = self.number() + self.ahead.len();
            self.ahead.extend(line.map_err(|error| error.at_line(number)).transpose());
        }
        self.ahead.get(ahead)?.as_deref().ok()
    }

    pub fn skip_lines(&mut self, count: usize) {
        self.by_ref().take(count).for_each(drop);
    }

    fn read_line(&mut self) -> Result<Option<String>, Error> {
        let mut unit = self.read_unit()?;
        // Some Windows programs write `\r\r\n`.
        if self.follows_cr && unit == Some(CR) {
            self.pushed_back = self.read_unit()?;
            unit = self.pushed_back.take_if(|next| *next == LF).or(unit);
        }
        if self.follows_cr && unit == Some(LF) {
            unit = self.read_unit()?;
        }
        let (mut narrow, mut wide) = (Vec::new(), Vec::new());
        let max_bytes = self.memory.line_bytes().min(MAX_INPUT_BYTES);
        while let Some(next) = unit.filter(|&next| next != CR && next != LF) {
            if self.utf16.is_some() {
                wide.push(next)
            } else {
                narrow.push(next as u8)
            }
            if narrow.len() + 2 * wide.len() > max_bytes {
                let limit = max_bytes >> 20;
                return Err(Error::input(format!(
                    "the line is longer than the limit of {limit} MiB"
                )));
            }
            unit = self.read_unit()?;
        }
        (self.follows_cr, self.is_finished) = (unit == Some(CR), unit.is_none());
        let mut line = match self.utf16 {
            Some(_) => String::from_utf16(&wide).map_err(|_| damaged_utf16())?,
            None => String::from_utf8(narrow).unwrap_or_else(|error| {
                let bytes = error.as_bytes();
                let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
                bytes.iter().copied().map(from_windows_1252).collect()
            }),
        };
        line.drain(..line.len() - line.trim_start_matches(BYTE_ORDER_MARK).len());
        line.truncate(line.trim_end_matches(CTRL_Z).len());
        Ok(Some(line).filter(|line| !line.is_empty() || !self.is_finished))
    }

    fn read_unit(&mut self) -> Result<Option<u16>, Error> {
        if self.pushed_back.is_some() {
            return Ok(self.pushed_back.take());
        }
        let mut read_byte = || self.source.by_ref().bytes().next().transpose().map_err(unreadable);
        let Some(first) = read_byte()? else { return Ok(None) };
        Ok(Some(match self.utf16 {
            Some(join) => join([first, read_byte()?.ok_or_else(damaged_utf16)?]),
            None => first.into(),
        }))
    }
}

impl Iterator for Lines {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.peek(0);
        self.ahead.pop_front().inspect(|_| self.taken += 1)
    }
}

fn unreadable(cause: io::Error) -> Error {
    Error::input(format!("it cannot be read: {cause}"))
}

fn damaged_utf16() -> Error {
    Error::input("this is damaged UTF-16 text; save it again as UTF-8")
}

/// Decodes one byte. Windows-1252 is the same as Latin-1, except that most of the bytes from 0x80
/// to 0x9F are printable characters and not control codes.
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
