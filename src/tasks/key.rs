//! Reads an answer key, which gives the start and goal that each student was set, and may give the length of
//! the best solution. It also counts each student's answers, to warn of missing and repeated names.

use std::collections::HashMap;

use super::judge::Size;
use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::base::words::{grouped, quote};
use crate::records::mark::{Mark, Verdict};
use crate::solver::MAX_BOARDS;
use crate::text::notes::Cases;
use crate::text::numbers::{decimal_number, whole_number};
use crate::text::plain::folded;
use crate::text::sheet::{Sheet, SheetRow};

/// The most names that one warning lists.
const NAMES_LISTED: usize = 200;
/// The most bytes of text that a key's names, starts and goals may take, since the whole key is
/// kept in memory.
const MAX_BYTES: usize = 256 << 20;
/// The memory that an entry takes apart from its text. It allows for spare capacity in the list and
/// the hash table, which both grow by doubling.
const BYTES_PER_ENTRY: usize = 280;

pub(super) struct KeyEntry {
    name: Box<str>,
    pub start: Box<str>,
    pub goal: Option<Box<str>>,
    length: Option<u32>,
    cost: Option<f64>,
    answers: u32,
}

impl KeyEntry {
    /// The size of the best solution, if the key gives it. A key that was written without costs says
    /// nothing about a check with them, and the other way round.
    pub fn best(&self, has_costs: bool) -> Option<Size> {
        let moves = self.length.map(f64::from);
        let is_for_costs = self.cost.is_some() && self.cost != moves;
        let cost = self.cost.or(moves).filter(|_| is_for_costs == has_costs)?;
        Some(Size { length: self.length.map(|length| length as usize), cost: Amount(cost) })
    }
}

#[derive(Default)]
pub(crate) struct AnswerKey {
    entries: Vec<KeyEntry>,
    /// The index in `entries` of each name, after its case and spacing are normalised by
    /// [`folded`].
    places: HashMap<Box<str>, u32>,
    /// The same for the names that are written as `Last, First`, in the order `First Last`. It is
    /// `None` if several names have that order.
    reordered: HashMap<Box<str>, Option<u32>>,
    /// The names that gave an answer but are not in the key.
    strangers: Cases<String, NAMES_LISTED>,
}

impl AnswerKey {
    /// Reads a key. Fails at a row that lacks its name or its start, or repeats a name.
    pub fn read(sheet: Sheet) -> Result<Self, Error> {
        let mut key = Self::default();
        let (mut bytes, mut memory) = (0, sheet.table.lines.memory);
        for row in sheet {
            let row = row?;
            row.check_cells()?;
            let SheetRow { line, name, start, goal, length, cost, .. } = row;
            let refuse = |fault: String| Error::input(fault).at_line(line);
            let start = start.ok_or_else(|| refuse("the `start` cell is empty".into()))?;
            let read_length = |text: String| {
                whole_number(&text).ok_or_else(|| {
                    refuse(format!("the length {} is not a whole number", quote(&text)))
                })
            };
            let text_bytes = (2 + usize::from(name.contains(','))) * name.len()
                + start.len()
                + goal.as_ref().map_or(0, String::len);
            bytes += text_bytes;
            memory.keep(BYTES_PER_ENTRY + text_bytes).map_err(|error| error.at_line(line))?;
            if name.is_empty() {
                return Err(refuse("the `name` cell is empty".into()));
            } else if key.entries.len() == MAX_BOARDS || bytes > MAX_BYTES {
                return Err(refuse(format!(
                    "a key has at most {} rows and {} MiB",
                    grouped(MAX_BOARDS),
                    MAX_BYTES >> 20
                )));
            } else if key.places.insert(folded(&name).into(), key.entries.len() as u32).is_some() {
                return Err(refuse(format!(
                    "{} is in the key twice; each name must be different",
                    quote(&name)
                )));
            }
            if let Some(natural) = first_name_first(&name) {
                let place = key.reordered.entry(natural.into()).and_modify(|place| *place = None);
                place.or_insert(Some(key.entries.len() as u32));
            }
            let length = length.map(read_length).transpose()?;
            let read_cost = |text: String| {
                decimal_number(&text).filter(|&cost| cost >= 0.0).ok_or_else(|| {
                    refuse(format!("the cost {} is not a number from 0 up", quote(&text)))
                })
            };
            let cost = cost.map(read_cost).transpose()?;
            key.entries.push(KeyEntry {
                name: name.into(),
                start: start.into(),
                goal: goal.map(Into::into),
                length,
                cost,
                answers: 0,
            });
        }
        Ok(key)
    }

    /// Finds `name` as it is written or, if only one name of the key then matches, with `One, Ann`
    /// taken as `Ann One`.
    fn place(&self, name: &str) -> Option<usize> {
        let exact = |name: &str| self.places.get(name).copied();
        let in_either_order = || {
            let natural = first_name_first(name).unwrap_or_else(|| folded(name));
            match (exact(&natural), self.reordered.get(natural.as_str())) {
                (only, None) | (None, Some(&only)) => only,
                _ => None,
            }
        };
        exact(&folded(name)).or_else(in_either_order).map(|place| place as usize)
    }

    pub(super) fn entry(&self, name: &str) -> Option<&KeyEntry> {
        self.place(name).map(|place| &self.entries[place])
    }

    /// Counts one more answer from `name`, and returns how many that makes.
    pub(super) fn count_answer(&mut self, name: &str) -> u32 {
        let Some(place) = self.place(name) else {
            self.strangers.add(quote(name));
            return 1;
        };
        let answers = &mut self.entries[place].answers;
        *answers = answers.saturating_add(1);
        *answers
    }

    /// A mark for each name that has given no answer.
    pub fn absent(&self) -> impl Iterator<Item = Mark> {
        self.entries.iter().filter(|entry| entry.answers == 0).map(|entry| Mark {
            verdict: Verdict::Absent,
            optimal_length: entry.length.map(|length| length as usize),
            optimal_cost: entry.cost.or(entry.length.map(f64::from)).map(Amount),
            start: Some(entry.start.to_string()),
            goal: entry.goal.as_deref().map(String::from),
            ..Mark::invalid(&entry.name, "no answer was handed in".into())
        })
    }

    /// Warns of names that are missing from the answers, missing from the key, or repeated in the
    /// answers. There is one sentence for each kind.
    pub fn warnings(&self) -> Vec<String> {
        let with = |is_wanted: fn(u32) -> bool| {
            let mut names = Cases::<_, NAMES_LISTED>::default();
            self.entries
                .iter()
                .filter(|entry| is_wanted(entry.answers))
                .for_each(|entry| names.add(quote(&entry.name)));
            names.list()
        };
        let kinds = [
            ("missing from the answers", with(|answers| answers == 0)),
            ("missing from the key", self.strangers.list()),
            ("repeated in the answers", with(|answers| answers > 1)),
        ];
        kinds.into_iter().filter_map(|(kind, names)| Some(format!("{kind}: {}", names?))).collect()
    }
}

/// Turns `One, Ann` into `ann one`. Returns `None` if `name` has no comma.
fn first_name_first(name: &str) -> Option<String> {
    folded(name).split_once(',').map(|(last, first)| folded(&format!("{first} {last}")))
}
