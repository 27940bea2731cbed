//! Collects the warnings that arise while a file is read, such as "skipped 2 lines as text: lines 1
//! and 4". They are not errors, and are reported together at the end.

use crate::base::words::{counted, listed};

const MAX_LINES_LISTED: usize = 8;

/// Counts the occurrences of one kind of problem, and remembers the first few for a message.
#[derive(Debug)]
pub(crate) struct Cases<T> {
    first: Vec<T>,
    count: usize,
    max_listed: usize,
}

impl<T: ToString + PartialEq> Cases<T> {
    /// Creates an empty collection that lists at most `max_listed` cases.
    pub fn new(max_listed: usize) -> Self {
        Self { first: Vec::new(), count: 0, max_listed }
    }

    /// Adds `case`, unless it equals the last case listed.
    pub fn add(&mut self, case: T) {
        if self.first.last() != Some(&case) {
            self.count += 1;
            self.first.extend((self.first.len() < self.max_listed).then_some(case));
        }
    }

    /// The cases in the form `1, 4 and 7 more`, or `None` if there are none.
    pub fn list(&self) -> Option<String> {
        let more = (self.count > self.first.len())
            .then(|| format!("{} more", self.count - self.first.len()));
        (self.count > 0).then(|| listed(self.first.iter().map(T::to_string).chain(more), "and"))
    }
}

#[derive(Debug)]
pub(crate) struct Notes {
    /// The lines that were skipped as text.
    skipped: Cases<usize>,
    /// Each distinct remark, with the lines that it applies to.
    remarks: Vec<(String, Cases<usize>)>,
}

impl Notes {
    pub fn new() -> Self {
        Self { skipped: Cases::new(MAX_LINES_LISTED), remarks: Vec::new() }
    }

    pub fn skip(&mut self, line: usize) {
        self.skipped.add(line);
    }

    /// Records a remark about `line`. Equal remarks are merged into one note that lists their
    /// lines.
    pub fn remark(&mut self, line: usize, remark: &str) {
        let known = self.remarks.iter().position(|(known, _)| known == remark);
        let at = known.unwrap_or_else(|| {
            self.remarks.push((remark.into(), Cases::new(MAX_LINES_LISTED)));
            self.remarks.len() - 1
        });
        self.remarks[at].1.add(line);
    }

    /// Returns one sentence for the skipped lines, if there are any, and one for each remark.
    pub fn sentences(&mut self) -> Vec<String> {
        self.skipped.first.sort_unstable();
        let lines = |cases: &Cases<usize>| {
            Some(format!("{} {}", if cases.count > 1 { "lines" } else { "line" }, cases.list()?))
        };
        let skipped = lines(&self.skipped).map(|lines| {
            format!("skipped {} as text: {lines}", counted(self.skipped.count, "line"))
        });
        let remarks = self
            .remarks
            .iter()
            .filter_map(|(remark, cases)| Some(format!("{}: {remark}", lines(cases)?)));
        skipped.into_iter().chain(remarks).collect()
    }
}
