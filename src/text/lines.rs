//! Splits an input file into lines, with any line ending, and lets a reader look ahead.

use std::collections::VecDeque;
use std::io::{BufReader, Cursor};

use super::decode::Source;
use super::memory::ReadingMemory;
use crate::base::error::Error;

/// The limit on the length of a line, and on an input that is held in memory all at once.
pub(crate) const MAX_INPUT_BYTES: usize = 64 << 20;
/// How much of a file is decoded at once. The guess at its encoding is made from this much.
pub(crate) const PIECE_BYTES: usize = 256 << 10;

pub(crate) struct Lines {
    /// `None` once the whole file has been decoded, or an error has ended it.
    source: Option<Source>,
    /// The memory budget for the code that reads and stores these lines.
    pub memory: ReadingMemory,
    /// Decoded text, which has been split into lines up to the offset `split`.
    text: String,
    split: usize,
    follows_cr: bool,
    ahead: VecDeque<String>,
    /// The error that comes after the last line, if the file could not be read to its end.
    fault: Option<Error>,
    /// The number of the next line, from 1.
    number: usize,
}

impl Lines {
    /// Fails if even the first line cannot be read.
    pub fn new(source: Source, memory: ReadingMemory) -> Result<Self, Error> {
        let mut lines = Self {
            source: Some(source.unzipped(PIECE_BYTES)?),
            ..Self::of_rows(Vec::new(), 1, memory)
        };
        let is_empty = lines.peek(0).is_none();
        lines.fault.take_if(|_| is_empty).map_or(Ok(lines), Err)
    }

    /// Reads a file that is already in memory.
    pub fn of(bytes: &[u8]) -> Result<Self, Error> {
        check_length(bytes.len(), MAX_INPUT_BYTES)?;
        let bytes =
            BufReader::with_capacity(bytes.len().min(PIECE_BYTES), Cursor::new(bytes.to_vec()));
        Self::new(Source::new(bytes), ReadingMemory::UNLIMITED)
    }

    /// Lines that are already split. Each is a row of a table, and keeps the line breaks within its
    /// cells, so that a line's number is its row's number. The first has this `number`.
    pub fn of_rows(rows: Vec<String>, number: usize, memory: ReadingMemory) -> Self {
        Self {
            source: None,
            memory,
            text: String::new(),
            split: 0,
            follows_cr: false,
            ahead: rows.into(),
            fault: None,
            number,
        }
    }

    /// The number of the next line, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Looks `ahead` lines past the next one, without consuming any. Returns `None` if the text
    /// ends before that line or the line cannot be read.
    pub fn peek(&mut self, ahead: usize) -> Option<&str> {
        while self.ahead.len() <= ahead {
            let line = self.split_line()?;
            self.ahead.push_back(line);
        }
        Some(&self.ahead[ahead])
    }

    pub fn skip_lines(&mut self, count: usize) {
        self.by_ref().take(count).for_each(drop);
    }

    /// A fast way through a large file, which copies no line. `take` is given the text from the next
    /// line on, and returns the length of that line with its `\n`, or `None` to leave it for
    /// [`next`](Self::next). The text may end in the middle of a line.
    #[inline]
    pub fn take_while_able(&mut self, mut take: impl FnMut(&[u8]) -> Option<usize>) {
        if self.ahead.is_empty() {
            self.finish_line_ending();
            while let Some(length) = take(&self.text.as_bytes()[self.split..]) {
                (self.split, self.number) = (self.split + length, self.number + 1);
            }
        }
    }

    fn finish_line_ending(&mut self) {
        if std::mem::take(&mut self.follows_cr) {
            while self.rest().len() < 2 && self.decode_more() {}
            // Some Windows programs write `\r\r\n`.
            let ending = ["\n", "\r\n"].into_iter().find(|ending| self.rest().starts_with(ending));
            self.split += ending.map_or(0, str::len);
        }
    }

    fn split_line(&mut self) -> Option<String> {
        self.finish_line_ending();
        let (max_bytes, mut length) = (self.memory.line_bytes().min(MAX_INPUT_BYTES), 0);
        loop {
            let unseen = &self.rest().as_bytes()[length..];
            length += unseen.iter().take_while(|byte| !matches!(byte, b'\r' | b'\n')).count();
            if length > max_bytes {
                let message =
                    format!("the line is longer than the limit of {} MiB", max_bytes >> 20);
                (self.source, self.fault, self.split) =
                    (None, Some(Error::input(message)), self.text.len());
                return None;
            } else if length < self.rest().len() || !self.decode_more() {
                break;
            }
        }
        let (line, after) = self.text[self.split..].split_at(length);
        // Joined files can have a byte-order mark inside, and DOS ends a file with Ctrl-Z.
        let line = line.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let is_line = !after.is_empty() || !line.is_empty() && self.fault.is_none();
        self.split += length + after.len().min(1);
        self.follows_cr = after.starts_with('\r');
        is_line.then(|| line.to_owned())
    }

    fn rest(&self) -> &str {
        &self.text[self.split..]
    }

    /// Decodes another piece of the file. Returns false if none was left.
    fn decode_more(&mut self) -> bool {
        let Some(source) = &mut self.source else { return false };
        self.text.drain(..std::mem::take(&mut self.split));
        let read = source.read(&mut self.text, self.memory.line_bytes().min(MAX_INPUT_BYTES));
        if read != Ok(true) {
            (self.source, self.fault) = (None, read.err());
        }
        true
    }
}

impl Iterator for Lines {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.peek(0).is_none() {
            return self.fault.take().map(|fault| Err(fault.at_line(self.number)));
        }
        self.number += 1;
        self.ahead.pop_front().map(Ok)
    }
}

pub(crate) fn check_length(bytes: usize, max_bytes: usize) -> Result<(), Error> {
    let too_long = || format!("the input is larger than the limit of {} MiB", max_bytes >> 20);
    if bytes > max_bytes { Err(Error::input(too_long())) } else { Ok(()) }
}
