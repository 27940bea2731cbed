//! Reading the puzzle and the boards that the command line names.

use std::fmt;
use std::fs::File;
use std::io::{Read, stdin};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use crate::base::error::Error;
use crate::base::words::bytes;
use crate::cli::output::file::protect;
use crate::puzzle::{Board, Instance};
use crate::text::Puzzle;

pub const PUZZLE_HELP: &str = "sliding, sliding:RxC, grasshopper, grasshopper:N, or a FILE.toml";
pub const START_HELP: &str = "The start board, such as \"1 2 3/4 0 5\" or 012345678";
pub const GOAL_HELP: &str =
    "A board, or blank-last, blank-first or snail [default: the puzzle's own]";

/// A puzzle with one or many starts, and their goal.
#[derive(clap::Args)]
pub struct Boards {
    // Optional only so that clap can leave it out when a command is given.
    #[arg(help = PUZZLE_HELP, required = true)]
    puzzle: Option<String>,
    #[arg(help = START_HELP)]
    start: Option<String>,
    #[arg(long, value_name = "G", help = GOAL_HELP)]
    goal: Option<String>,
    /// Read one or many start boards from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "start")]
    input: Option<PathBuf>,
}

/// The boards to solve, in input order.
pub struct Instances {
    pub puzzle: Puzzle,
    /// One bad board among many is an item here. Alone, it is an error of the command.
    pub items: Box<dyn Iterator<Item = Result<Instance, Error>> + Send>,
    pub is_batch: bool,
}

impl Boards {
    /// With advice for a START that is really a file or a size.
    fn only_start(&self, puzzle: &Puzzle) -> Result<Board> {
        let start = self.start.as_deref().map_or_else(|| puzzle.start(), |text| puzzle.board(text));
        start.map_err(|error| match self.start.as_deref() {
            Some(text) if Path::new(text).is_file() => {
                anyhow!("`{text}` is a file; read it with `--input {text}`")
            }
            Some(text) if format!("{puzzle}:{text}").parse::<Puzzle>().is_ok() => {
                anyhow!("{error}; to give a size, write `{puzzle}:{text}`")
            }
            _ => error.into(),
        })
    }

    pub fn read(&self) -> Result<Instances> {
        let puzzle = puzzle(self.puzzle.as_deref().unwrap_or_default())?;
        let mut starts: Box<dyn Iterator<Item = Result<Board, Error>> + Send> = match &self.input {
            Some(path) => Box::new(puzzle.boards(&file(path)?).with_context(|| name(path))?),
            None => Box::new(std::iter::once(Ok(self.only_start(&puzzle)?))),
        };
        let mut first_two: Vec<_> = starts.by_ref().take(2).collect();
        let is_batch = first_two.len() > 1;
        if !is_batch && let Some(only) = first_two.pop() {
            let only = only.with_context(|| self.input.as_deref().map(name).unwrap_or_default())?;
            puzzle.goal(&only, self.goal.as_deref())?;
            first_two.push(Ok(only));
        }
        let (rules, goal) = (puzzle.clone(), self.goal.clone());
        let items = first_two.into_iter().chain(starts).map(move |start| {
            let start = start?;
            Ok(Instance { goal: rules.goal(&start, goal.as_deref())?, start })
        });
        Ok(Instances { puzzle, items: Box::new(items), is_batch })
    }
}

/// A built-in puzzle, or a puzzle file.
pub fn puzzle(word: &str) -> Result<Puzzle> {
    let path = Path::new(word);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Puzzle::from_toml(word, &file(path)?).with_context(|| name(path));
    }
    Ok(word.parse().map_err(|error| UnknownPuzzle { word: word.into(), error })?)
}

/// A word that names no puzzle.
#[derive(Debug)]
pub struct UnknownPuzzle {
    pub word: String,
    error: Error,
}

impl fmt::Display for UnknownPuzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { word, error } = self;
        if !Path::new(word).is_file() {
            return error.fmt(formatter);
        }
        write!(
            formatter,
            "`{word}` is not a .toml puzzle file; for a file of boards use `search sliding --input {word}`"
        )
    }
}

impl std::error::Error for UnknownPuzzle {}

/// A whole file, or standard input for `-`. Endless input is refused at the limit.
pub fn file(path: &Path) -> Result<Vec<u8>> {
    let limit = Puzzle::MAX_INPUT_BYTES as u64;
    let mut contents = Vec::new();
    let read = if path == Path::new("-") {
        stdin().take(limit + 1).read_to_end(&mut contents)
    } else {
        protect(path);
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut contents))
    };
    if read.with_context(|| format!("cannot read {}", name(path)))? as u64 > limit {
        bail!("{} is longer than the limit of {}; split it", name(path), bytes(limit));
    }
    Ok(contents)
}

/// How a message names a file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}
