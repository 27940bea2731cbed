//! The names of a graph's nodes. Each name gets the next number when it is first seen.

use std::collections::HashMap;
use std::hash::BuildHasher;

use hashbrown::HashTable;

use crate::base::error::Error;
use crate::base::words::quote;
use crate::engine::Hasher;
use crate::text::plain::folded;

/// Only this many names are compared with one that is not found.
const MOST_COMPARED: u32 = 200_000;

const UNKNOWN: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct NodeNames {
    /// All the names, one after another, and the offset at which each ends.
    text: String,
    ends: Vec<usize>,
    index: HashTable<u32>,
    /// A cache for the names that are small whole numbers, as most large files' are.
    by_number: Vec<u32>,
}

fn name_in<'a>(text: &'a str, ends: &[usize], node: u32) -> &'a str {
    &text[node.checked_sub(1).map_or(0, |before| ends[before as usize])..ends[node as usize]]
}

fn hash(name: &str) -> u64 {
    Hasher::default().hash_one(name)
}

impl NodeNames {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn name(&self, node: u32) -> &str {
        name_in(&self.text, &self.ends, node)
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.index.find(hash(name), |&node| self.name(node) == name).copied()
    }

    /// The number of the node called `name`, which is added if it is new.
    pub fn add(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let (node, Self { text, ends, index, .. }) = (self.len() as u32, self);
            text.push_str(name);
            ends.push(text.len());
            index.insert_unique(hash(name), node, |&node| hash(name_in(text, ends, node)));
            node
        })
    }

    /// Like [`add`](Self::add), for a name that is a number.
    #[inline]
    pub fn add_number(&mut self, number: u32) -> u32 {
        match self.by_number.get(number as usize) {
            Some(&node) if node != UNKNOWN => node,
            _ => self.add_uncached(number),
        }
    }

    /// The cache grows only in proportion to the nodes, so that one large number costs nothing.
    #[cold]
    fn add_uncached(&mut self, number: u32) -> u32 {
        let (node, at) = (self.add(&number.to_string()), number as usize);
        if at < 16 * self.len() + 1024 {
            self.by_number.resize(self.by_number.len().max(at + 1), UNKNOWN);
            self.by_number[at] = node;
        }
        node
    }

    /// Frees what only [`add_number`](Self::add_number) needs.
    pub fn finish(&mut self) {
        self.by_number = Vec::new();
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
            + size_of_val(&*self.ends)
            + size_of_val(&*self.by_number)
            + self.index.allocation_size()
    }

    pub fn have_spaces(&self) -> bool {
        self.text.contains(' ')
    }

    fn compared(&self) -> impl Iterator<Item = (u32, String)> {
        (0..MOST_COMPARED.min(self.len() as u32)).map(|node| (node, folded(self.name(node))))
    }

    /// The node that a user means by `name`. Letter case and spacing need not match, if only one node
    /// then fits.
    pub fn meant_by(&self, name: &str) -> Option<u32> {
        // A spreadsheet may write the number 7 as `7.0`.
        let exact = self.find(name).or_else(|| self.find(name.strip_suffix(".0")?));
        exact.or_else(|| {
            let wanted = name.contains(char::is_alphabetic).then(|| folded(name))?;
            let mut fitting = self.compared().filter(|(_, name)| *name == wanted);
            fitting.next().filter(|_| fitting.next().is_none()).map(|(node, _)| node)
        })
    }

    /// The error for a `name` that no node has, which suggests the nearest.
    pub fn unknown(&self, name: &str) -> Error {
        let wanted: String = folded(name).chars().take(60).collect();
        let distance = |(_, name): &(u32, String)| {
            strsim::damerau_levenshtein(&wanted, &name.chars().take(60).collect::<String>())
        };
        let nearest = self.compared().min_by_key(distance).map(|(node, _)| quote(self.name(node)));
        Error::input(format!(
            "there is no node {}; the nearest name is {}",
            quote(name),
            nearest.unwrap_or_default()
        ))
    }

    /// Two names that differ only in letter case or spacing, if there are such.
    pub fn look_alikes(&self) -> Option<[&str; 2]> {
        let mut seen = HashMap::new();
        let mut words = self
            .compared()
            .take(MOST_COMPARED as usize / 10)
            .filter(|(_, name)| name.chars().nth(1).is_some());
        words.find_map(|(node, name)| {
            Some([
                self.name(seen.insert(name.trim_matches(['.', '*']).to_owned(), node)?),
                self.name(node),
            ])
        })
    }
}
