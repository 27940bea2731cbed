//! Collects the warnings that arise while a file is read, such as "skipped 2 lines as text: lines 1
//! and 4". They are not errors, and are reported together at the end.

use std::collections::BTreeMap;

use crate::base::words::{counted, listed};

/// Counts the occurrences of one kind of problem, and remembers the first `MAX_LISTED` for a message.
#[derive(Debug, Default)]
pub(crate) struct Cases<T, const MAX_LISTED: usize> {
    first: Vec<T>,
    last: Option<T>,
    count: usize,
}

impl<T: ToString + Clone + PartialEq, const MAX_LISTED: usize> Cases<T, MAX_LISTED> {
    /// Adds `case`, unless it is listed or has just been added.
    pub fn add(&mut self, case: T) {
        if self.last.replace(case.clone()).as_ref() != Some(&case) && !self.first.contains(&case) {
            self.count += 1;
            self.first.extend((self.first.len() < MAX_LISTED).then_some(case));
        }
    }

    /// The cases in the form `1, 4 and 7 more`, or `None` if there are none.
    pub fn list(&self) -> Option<String> {
        let more = (self.count > MAX_LISTED).then(|| format!("{} more", self.count - MAX_LISTED));
        (self.count > 0).then(|| listed(self.first.iter().map(T::to_string).chain(more), "and"))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Notes {
    /// Each distinct remark, with the lines that it applies to. The empty remark has the lines that
    /// were skipped as text.
    remarks: BTreeMap<String, Cases<usize, 8>>,
}

impl Notes {
    pub fn skip(&mut self, line: usize) {
        self.remark(line, "");
    }

    /// Records a remark about `line`. Equal remarks are merged into one note that lists their lines.
    pub fn remark(&mut self, line: usize, remark: &str) {
        self.remarks.entry(remark.into()).or_default().add(line);
    }

    /// Returns one sentence for the skipped lines, if there are any, and one for each remark.
    pub fn sentences(&mut self) -> Vec<String> {
        let sentence = |(remark, cases): (&String, &mut Cases<usize, 8>)| {
            cases.first.sort_unstable();
            let lines =
                format!("{} {}", if cases.count > 1 { "lines" } else { "line" }, cases.list()?);
            let skipped = || format!("skipped {} as text: {lines}", counted(cases.count, "line"));
            Some(if remark.is_empty() { skipped() } else { format!("{lines}: {remark}") })
        };
        self.remarks.iter_mut().filter_map(sentence).collect()
    }
}
