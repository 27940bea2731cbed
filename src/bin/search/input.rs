//! Reading the puzzle and the boards that the command line names.

use std::fs::File;
use std::io::{Read, stdin};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use hopsearch::{Board, Error, Goal, Puzzle};

use crate::args::command_like;
use crate::output::bytes;
use crate::output::file::protect;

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

pub struct Task {
    pub start: Board,
    pub goal: Goal,
}

/// The tasks to run, in input order.
pub struct Tasks {
    pub puzzle: Puzzle,
    /// One bad board among many is an item here. Alone, it is an error of the command.
    pub items: Box<dyn Iterator<Item = Result<Task, Error>> + Send>,
    pub is_batch: bool,
}

impl Boards {
    /// With advice for a START that is really a file or a size.
    fn only_start(&self, puzzle: &Puzzle) -> Result<Board> {
        start(puzzle, self.start.as_deref()).map_err(|error| match self.start.as_deref() {
            Some(text) if Path::new(text).is_file() => {
                anyhow!("`{text}` is a file; read it with `--input {text}`")
            }
            Some(text) if format!("{puzzle}:{text}").parse::<Puzzle>().is_ok() => {
                anyhow!("{error}; to give a size, write `{puzzle}:{text}`")
            }
            _ => error.into(),
        })
    }

    pub fn read(&self) -> Result<Tasks> {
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
            Ok(Task { goal: rules.goal(&start, goal.as_deref())?, start })
        });
        Ok(Tasks { puzzle, items: Box::new(items), is_batch })
    }
}

/// A built-in puzzle, or a puzzle file.
pub fn puzzle(word: &str) -> Result<Puzzle> {
    let path = Path::new(word);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Puzzle::from_toml(word, &file(path)?).with_context(|| name(path));
    }
    match (word.parse(), command_like(word)) {
        (Ok(puzzle), _) => Ok(puzzle),
        (Err(_), _) if word == "solve" => {
            bail!("solving needs no command; write `search PUZZLE [START]`")
        }
        (Err(_), Some(command)) => bail!("unknown command `{word}`; did you mean `{command}`?"),
        (Err(_), None) if path.is_file() => {
            bail!(
                "`{word}` is not a .toml puzzle file; for a file of boards use `search sliding --input {word}`"
            )
        }
        (Err(error), None) => Err(anyhow::Error::new::<Error>(error)),
    }
}

/// The board in `text`, or the puzzle's own start.
pub fn start(puzzle: &Puzzle, text: Option<&str>) -> Result<Board, Error> {
    text.map_or_else(|| puzzle.start(), |text| puzzle.board(text))
}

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
