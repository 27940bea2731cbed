//! Reading the puzzle and the boards that the command line names.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read, stdin};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use same_file::Handle;

use crate::base::error::Error;
use crate::board::puzzle::{Board, BoardInstance};
use crate::board::text::{Instances, Puzzle};
use crate::cli::output::file::protect;
use crate::cli::output::warn;
use crate::cli::runtime::Runtime;
use crate::cli::{machine, options};
use crate::text::decode::{Lines, Source};
use crate::text::memory::ReadingMemory;
use crate::text::read_options::{ReadOptions, Tag};
use crate::text::roles::{Column, NamedColumn};

pub const PUZZLE_HELP: &str = "sliding, sliding:RxC, grasshopper, grasshopper:N, or a FILE.toml";
pub const START_HELP: &str = "The start board, such as \"1 2 3/4 0 5\" or 012345678";
pub const GOAL_HELP: &str =
    "A board, or blank-last, blank-first or snail [default: the puzzle's own]";

/// A start that is given as moves.
#[derive(clap::Args)]
pub struct Scramble {
    /// Make the start by these moves from the goal, such as "R U R'"
    #[arg(long, value_name = "MOVES", conflicts_with = "start", allow_hyphen_values = true)]
    scramble: Option<String>,
}

impl Scramble {
    /// The board that it makes, or else `start`.
    pub fn or(
        &self,
        start: &Option<String>,
        puzzle: &Puzzle,
        goal: Option<&str>,
    ) -> Result<Option<String>> {
        let Some(moves) = &self.scramble else { return Ok(start.clone()) };
        Ok(Some(puzzle.scramble(moves, goal)?.to_string()))
    }
}

/// A puzzle with one or many starts, and their goal.
#[derive(clap::Args)]
pub struct Boards {
    // Optional only so that clap can leave it out when a command is given.
    #[arg(help = PUZZLE_HELP, required = true)]
    puzzle: Option<String>,
    #[arg(help = START_HELP)]
    start: Option<String>,
    #[command(flatten)]
    scramble: Scramble,
    #[arg(long, value_name = "G", help = GOAL_HELP)]
    goal: Option<String>,
    /// Read one or many start boards from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "scramble"])]
    input: Option<PathBuf>,
    /// The boards of --input alternate start and goal
    #[arg(long, requires = "input", conflicts_with_all = ["start", "scramble"])]
    pairs: bool,
    /// Which column of --input is the start or the goal, as in goal=target; for compare, also the id or the expected length
    #[arg(long, value_name = "ROLE=HEADER", requires = "input", conflicts_with_all = ["start", "scramble"])]
    column: Vec<NamedColumn>,
}

/// The boards to solve, in input order and as they arrive.
pub(crate) struct Batch {
    pub puzzle: Puzzle,
    /// One bad board among many is an item here. Alone, it is an error of the command.
    first: Option<Result<(BoardInstance, Tag), Error>>,
    /// `None` if the first is the only one.
    rest: Option<Instances>,
}

impl Batch {
    pub fn is_many(&self) -> bool {
        self.rest.is_some()
    }

    /// Prints what the reader skipped, or took in one of two ways.
    pub fn print_notes(&mut self) {
        self.rest
            .iter_mut()
            .flat_map(|rest| rest.entries.notes())
            .for_each(|note| warn("note", note));
    }
}

impl Iterator for Batch {
    type Item = Result<(BoardInstance, Tag), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.first.take().or_else(|| self.rest.as_mut()?.next())
    }
}

impl Boards {
    /// With advice for a START that is really a file or a size.
    fn only_start(&self, puzzle: &Puzzle) -> Result<Board> {
        let text = self.scramble.or(&self.start, puzzle, self.goal.as_deref())?;
        let start = text.as_deref().map_or_else(|| puzzle.start(), |text| puzzle.board(text));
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

    /// Whether `--column` names the column with this role.
    pub(crate) fn names(&self, role: Column) -> bool {
        self.column.iter().any(|named| named.column == role)
    }

    /// `--column` may name a start, a goal, and the `other` roles.
    pub(crate) fn read(&self, runtime: &Runtime, other: &[Column]) -> Result<Batch> {
        let puzzle = puzzle(self.puzzle.as_deref().unwrap_or_default())?;
        let Some(path) = &self.input else {
            let start = self.only_start(&puzzle)?;
            let only = BoardInstance { goal: puzzle.goal(&start, self.goal.as_deref())?, start };
            return Ok(Batch { puzzle, first: Some(Ok((only, Tag::default()))), rest: None });
        };
        options::check_columns(&self.column, &[&[Column::Start, Column::Goal], other].concat())?;
        let options = ReadOptions {
            pairs: self.pairs,
            columns: self.column.clone(),
            goal: self.goal.clone(),
        };
        let mut instances =
            Instances::new(&puzzle, lines(path, runtime)?, options).with_context(|| name(path))?;
        let (first, is_many) = (instances.next(), instances.entries.has_more());
        let mut batch = Batch { puzzle, first, rest: Some(instances) };
        if !is_many {
            batch.print_notes();
            batch.rest = None;
            let only = batch
                .first
                .clone()
                .with_context(|| format!("there is no board in {}", name(path)))?;
            only.with_context(|| name(path))?;
        }
        Ok(batch)
    }
}

/// A built-in puzzle, or a puzzle file.
pub fn puzzle(word: &str) -> Result<Puzzle> {
    let path = Path::new(word);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        // The reader refuses far less than this, so an endless file is not waited for.
        let mut bytes = Vec::new();
        open(path)?
            .take(Puzzle::MAX_INPUT_BYTES as u64)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {}", name(path)))?;
        return Puzzle::from_toml(word, &bytes).with_context(|| name(path));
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

/// The lines of a file, or of standard input for `-`, as they arrive.
pub fn lines(path: &Path, runtime: &Runtime) -> Result<Lines> {
    let source: Source = if path == Path::new("-") {
        protect(Handle::stdin());
        runtime.interruptible(stdin())?
    } else {
        let file = open(path)?;
        if path.is_file() { Box::new(BufReader::new(file)) } else { runtime.interruptible(file)? }
    };
    Lines::new(source, ReadingMemory::new(machine::memory().limit(None)))
        .with_context(|| name(path))
}

fn open(path: &Path) -> Result<File> {
    let file = File::open(path).with_context(|| format!("cannot read {}", name(path)))?;
    protect(file.try_clone().and_then(Handle::from_file));
    Ok(file)
}

/// How a message names a file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}
