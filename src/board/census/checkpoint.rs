//! The contents and file format of a *checkpoint*: the saved progress from which a stopped census can resume.
//! A *census* counts the boards at each distance from a start, by a breadth-first search over a bitset.
//!
//! The file has three lines: `hopsearch census VERSION`, a JSON object, and the XXH3 checksum of
//! those two lines in hexadecimal. The JSON lists segments (pieces of the bitset), whose bits are
//! in separate files in the same folder. Users keep checkpoints, so the stored names must not
//! change.

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::board::bitset::SetSize;

/// Raise this whenever the meaning of any bit changes, or the way a half is cut into segments.
pub(super) const FORMAT_VERSION: u32 = 1;
const HEADING: &str = "hopsearch census ";

/// How far a census has come. Processes can resume together only from checkpoints of the same
/// stage.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct CensusStage {
    /// The depth of the last finished level.
    pub depth: usize,
    /// For each process, its first segment of the next half that is not done.
    pub done: Vec<usize>,
}

/// Identifies the census that a checkpoint belongs to.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Identity {
    /// The puzzle's name and, if there are several processes, their number.
    pub title: String,
    /// A hash of everything that must be the same for the census to resume.
    #[serde(rename = "census")]
    pub digest: String,
    /// The start board. Checkpoints written by the first release do not have this field.
    pub start: Option<String>,
}

impl Identity {
    /// Describes how this census differs from the `wanted` one, for an error message.
    pub fn difference_from(&self, wanted: &Self) -> String {
        match &self.start {
            Some(start) if self.title == wanted.title && self.start != wanted.start => {
                format!("from another start, `{start}`")
            }
            _ if self.title != wanted.title => format!("of `{}`", self.title),
            Some(_) => "with other moves; the puzzle's file has changed".into(),
            None => "from another start, or with other moves".into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    #[serde(flatten)]
    pub identity: Identity,
    pub stage: CensusStage,
    /// The size of the half at each depth so far.
    pub sizes: Vec<SetSize>,
    /// The size of the part of the next half that this process has computed.
    pub found: SetSize,
    /// The candidates for the farthest boards, from `LevelCounter::candidates`.
    #[serde(rename = "marked")]
    pub candidates: Vec<Vec<u64>>,
    /// The depth, number and contents of each segment that is still needed.
    pub segments: Vec<(usize, usize, SegmentContents)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SegmentContents {
    Empty,
    Full,
    File(Fingerprint),
}

/// The length and checksum that a segment's file must have.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    pub bytes: u64,
    pub checksum: u64,
}

/// Why a checkpoint file cannot be used.
pub(super) enum Unreadable {
    Damaged,
    /// The file is intact, but has another format version, which is given here.
    Newer(String),
}

impl Checkpoint {
    pub fn to_text(&self) -> String {
        let body = serde_json::to_string(self).expect("JSON can hold any checkpoint");
        let lines = format!("{HEADING}{FORMAT_VERSION}\n{body}\n");
        format!("{lines}{:016x}\n", XxHash3_64::oneshot(lines.as_bytes()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (lines, checksum) = bytes.split_at(bytes.len().saturating_sub(17));
        let is_whole = checksum == format!("{:016x}\n", XxHash3_64::oneshot(lines)).as_bytes();
        let text = str::from_utf8(lines).ok().filter(|_| is_whole);
        match text.and_then(|text| text.strip_prefix(HEADING)?.split_once('\n')) {
            Some((version, body)) if version.parse() == Ok(FORMAT_VERSION) => {
                serde_json::from_str(body).or(Err(Unreadable::Damaged))
            }
            Some((version, _)) => Err(Unreadable::Newer(version.into())),
            None => Err(Unreadable::Damaged),
        }
    }
}
