//! `MoveList`, which stores the moves of an answer after they are split up and before they are
//! played. An answer may have millions of moves, so they all share one string, and a repeated move
//! such as `L20` is stored once with its count.

use crate::base::error::Error;

/// One move as it was written.
#[derive(Clone, Copy)]
pub(super) struct WrittenMove<'a> {
    /// A tile, a direction or the name of a move. It has not been checked against the puzzle.
    pub word: &'a str,
    /// The direction that was written with a tile, such as the `U` of `5U`.
    pub direction: Option<&'a str>,
}

#[derive(PartialEq)]
pub(super) struct MoveList {
    /// The word and then the direction of each entry in `runs`, with no separators.
    text: String,
    runs: Vec<RepeatedMove>,
    len: usize,
    max_moves: usize,
}

/// One move, made `count` times in a row. The offsets are into `MoveList::text`, and the move's
/// word starts where the previous entry ends.
#[derive(PartialEq)]
struct RepeatedMove {
    word_end: u32,
    direction_end: u32,
    count: u32,
}

impl<'a> WrittenMove<'a> {
    pub fn new(word: &'a str) -> Self {
        Self { word, direction: None }
    }
}

impl MoveList {
    /// Creates an empty list that can hold at most `max_moves` moves.
    pub fn new(max_moves: usize) -> Self {
        Self { text: String::new(), runs: Vec::new(), len: 0, max_moves }
    }

    pub fn too_long(max_moves: usize) -> Error {
        Error::input(format!("a list has at most {max_moves} moves"))
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Appends `step`, repeated `count` times. Fails if the list would become too long.
    pub fn push(&mut self, step: WrittenMove, count: usize) -> Result<(), Error> {
        if count > self.max_moves - self.len {
            return Err(Self::too_long(self.max_moves));
        }
        self.text.push_str(step.word);
        let word_end = self.text.len() as u32;
        self.text.extend(step.direction);
        self.runs.push(RepeatedMove {
            word_end,
            direction_end: self.text.len() as u32,
            count: count as u32,
        });
        self.len += count;
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = WrittenMove<'_>> {
        let mut start = 0;
        self.runs.iter().flat_map(move |run| {
            let (word_end, end) = (run.word_end as usize, run.direction_end as usize);
            let word = &self.text[std::mem::replace(&mut start, end)..word_end];
            let direction = (word_end < end).then(|| &self.text[word_end..end]);
            std::iter::repeat_n(WrittenMove { word, direction }, run.count as usize)
        })
    }
}
