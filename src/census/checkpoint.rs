//! What a checkpoint says, and how it is written.
//!
//! The file has three lines: `hopsearch census VERSION`, a JSON object, and the XXH3 checksum of
//! those two in hexadecimal. The segments that it lists are files beside it.

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::bitset::SetSize;

/// Raised whenever the meaning of any bit, or the way a half is cut up, changes.
pub(super) const FORMAT_VERSION: u32 = 1;
const HEADING: &str = "hopsearch census ";

/// How far a census has come. Processes whose checkpoints are of one stage can go on together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct CensusStage {
    /// The last finished level.
    pub depth: usize,
    /// By process: its first segment of the next half that is not done.
    pub done: Vec<usize>,
}

/// Which census a checkpoint is of.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Identity {
    /// The puzzle's name, and the number of processes.
    pub title: String,
    /// A digest of all that must be the same to resume it.
    #[serde(rename = "census")]
    pub digest: String,
    /// Checkpoints of the first release lack it.
    pub start: Option<String>,
}

impl Identity {
    /// How a census with this identity differs from the `wanted` one, for a message.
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
    /// Of the half at each depth, and of this process's part so far of the next.
    pub sizes: Vec<SetSize>,
    pub found: SetSize,
    #[serde(rename = "marked")]
    pub candidates: Vec<Vec<u64>>,
    /// The depth and number of each segment still needed.
    pub segments: Vec<(usize, usize, SegmentContents)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SegmentContents {
    Empty,
    Full,
    File(Fingerprint),
}

/// What a segment's file must be.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    pub bytes: u64,
    pub checksum: u64,
}

pub(super) enum Unreadable {
    Damaged,
    /// It is whole, and of this version.
    Newer(String),
}

impl Checkpoint {
    pub fn to_text(&self) -> String {
        let body = serde_json::to_string(self).expect("it holds only numbers and strings");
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
