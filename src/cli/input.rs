//! Reads the puzzle and the start boards that the command line names. The boards come from an argument, a
//! file or standard input.

use std::cell::Cell;
use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read, stdin};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use same_file::Handle;

use super::progress;
use crate::base::error::Error;
use crate::base::words::listed;
use crate::board::open::is_puzzle_file;
use crate::board::text::Puzzle;
use crate::cli::machine;
use crate::cli::output::file::protect;
use crate::cli::output::warn;
use crate::cli::runtime::Runtime;
use crate::options::Request;
use crate::options::table::{ENCODING, GOAL, GOAL_FILE, MAX_MEMORY, PUZZLE, START};
use crate::solver::{AnyDomain, DomainRef, InstanceReader, InstanceRef};
use crate::text::decode::Source;
use crate::text::lines::{Lines, PIECE_BYTES, check_length};
use crate::text::memory::ReadingMemory;
use crate::text::read_options::{ReadOptions, Tag};
use crate::text::vocabulary::{Column, NamedColumn};
use crate::text::workbook::workbook_or_text;

/// The options for reading start boards from a file.
#[derive(clap::Args)]
pub struct InputFile {
    /// Read one or many start boards from a file; - is standard input. It may be repeated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "scramble"])]
    input: Vec<PathBuf>,
    /// The boards of --input alternate start and goal
    #[arg(long, requires = "input", conflicts_with_all = ["start", "scramble"])]
    pairs: bool,
    /// Say which column of --input holds start or goal (compare: also id, expected), as in goal=target
    #[arg(long, value_name = "ROLE=HEADER", requires = "input", conflicts_with_all = ["start", "scramble"])]
    column: Vec<NamedColumn>,
}

/// The boards to solve, in input order and as they arrive.
pub(crate) struct Batch {
    pub domain: DomainRef,
    /// The first board, which has been read ahead. In a batch of many, a bad board is just an `Err`
    /// item. If the only board is bad, the command fails instead.
    first: Option<Result<(InstanceRef, Tag), Error>>,
    /// The reader of the other boards, or `None` if there is only one board.
    rest: Option<Box<dyn InstanceReader>>,
}

impl Batch {
    pub fn is_many(&self) -> bool {
        self.rest.is_some()
    }

    /// Prints a note for each thing that the reader skipped, or that could be read in another way.
    pub fn print_notes(&mut self) {
        self.rest.iter_mut().flat_map(|rest| rest.notes()).for_each(|note| warn("note", note));
    }
}

impl Iterator for Batch {
    type Item = Result<(InstanceRef, Tag), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.first.take().or_else(|| self.rest.as_mut()?.next())
    }
}

/// Reads several files, one after another. Errors and notes name their file.
struct Files {
    files: Vec<(String, Box<dyn InstanceReader>)>,
    current: usize,
}

impl Iterator for Files {
    type Item = Result<(InstanceRef, Tag), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (name, reader) = self.files.get_mut(self.current)?;
            match reader.next() {
                Some(item) => {
                    return Some(item.map_err(|error| error.within(&format!("in {name}"))));
                }
                None => self.current += 1,
            }
        }
    }
}

impl InstanceReader for Files {
    fn has_more(&mut self) -> bool {
        self.files[self.current..].iter_mut().any(|(_, reader)| reader.has_more())
    }

    fn notes(&mut self) -> Vec<String> {
        let notes = self.files.iter_mut().flat_map(|(name, reader)| {
            reader.notes().into_iter().map(move |note| format!("{name}: {note}"))
        });
        notes.collect()
    }
}

impl InputFile {
    /// Whether `--column` names the column with this role.
    pub(crate) fn names(&self, role: Column) -> bool {
        self.column.iter().any(|named| named.column == role)
    }

    /// Opens the boards of `--input`, or else takes the one board on the command line. `--column`
    /// may name the start, the goal, and the roles in `other`.
    pub(crate) fn read(
        &self,
        request: &Request,
        runtime: &Runtime,
        other: &[Column],
    ) -> Result<Batch> {
        let domain = domain(request)?;
        if self.input.is_empty() {
            let only = only_instance(request, &*domain)?;
            return Ok(Batch { domain, first: Some(Ok((only, Tag::default()))), rest: None });
        }
        check_columns(&self.column, &[&[Column::Start, Column::Goal], other].concat())?;
        let options = ReadOptions {
            pairs: self.pairs,
            columns: self.column.clone(),
            goal: request.get(&GOAL)?,
            starts_only: false,
        };
        ensure!(
            self.input.iter().filter(|path| *path == Path::new("-")).count() < 2,
            "standard input can be read only once"
        );
        let read = |path: &PathBuf| {
            let reader = domain.read_instances(lines(path, request, runtime)?, options.clone());
            Ok((name(path), reader.with_context(|| name(path))?))
        };
        let mut files: Vec<_> = self.input.iter().map(read).collect::<Result<_>>()?;
        let path = &self.input[0];
        let mut instances =
            if files.len() > 1 { Box::new(Files { files, current: 0 }) } else { files.remove(0).1 };
        let (first, is_many) = (instances.next(), instances.has_more());
        let size = first.as_ref().and_then(|first| first.as_ref().ok()?.0.graph_size());
        size.filter(|_| is_many).inspect(|size| warn("note", format_args!("{domain} has {size}")));
        let mut batch = Batch { domain, first, rest: Some(instances) };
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

/// The instance that the command line itself gives. If START is really a file name or a size, the
/// error says what to write instead.
fn only_instance(request: &Request, domain: &dyn AnyDomain) -> Result<InstanceRef> {
    let start = request.get(&START)?;
    let is_bad_start = |text: &String| domain.with_start(Some(text)).is_err();
    request.instance(domain).map_err(|error| match start.filter(is_bad_start) {
        Some(text) if Path::new(&text).is_file() => {
            anyhow!("`{text}` is a file; read it with `--input {text}`")
        }
        Some(text) if format!("{domain}:{text}").parse::<Puzzle>().is_ok() => {
            anyhow!("{error}; to give a size, write `{domain}:{text}`")
        }
        _ => error.into(),
    })
}

/// The domain that `request` names: a built-in puzzle, or one from a file.
pub(crate) fn domain(request: &Request) -> Result<DomainRef> {
    let has_opened = Cell::new(false);
    let memory = ReadingMemory::new(machine::memory().limit(request.get(&MAX_MEMORY)?));
    let open = &|path: &Path| {
        has_opened.set(true);
        whole_file(path, request, memory)
    };
    let word = request.get_or_default(&PUZZLE)?;
    let domain = request
        .domain(open)
        .inspect(|domain| domain.notes().iter().for_each(|note| warn("note", note)));
    domain.map_err(|error| match has_opened.get() {
        true => error.into(),
        false => UnknownPuzzle { word, error }.into(),
    })
}

/// The error for a PUZZLE argument that names no puzzle.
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
            "`{word}` is not a .toml puzzle file; for a file of boards use `search sliding --input {word}`, and for a graph or a maze `graph:{word}` or `map:{word}`"
        )
    }
}

impl std::error::Error for UnknownPuzzle {}

/// Opens a file, or standard input for `-`, to be read a line at a time as the lines arrive.
pub(crate) fn lines(path: &Path, request: &Request, runtime: &Runtime) -> Result<Lines> {
    lines_of(path, false, request, runtime)
}

/// Like [`lines`], for a kind of file that this program writes, and which is therefore usually
/// UTF-8 even if `--encoding` is given for the user's other files.
pub(crate) fn own_lines(path: &Path, request: &Request, runtime: &Runtime) -> Result<Lines> {
    lines_of(path, true, request, runtime)
}

fn lines_of(
    path: &Path,
    is_usually_utf8: bool,
    request: &Request,
    runtime: &Runtime,
) -> Result<Lines> {
    let bytes: Box<dyn Read + Send> = if path == Path::new("-") {
        protect(Handle::stdin());
        Box::new(runtime.interruptible(stdin())?)
    } else {
        let file = open(path)?;
        if path.is_file() { Box::new(file) } else { Box::new(runtime.interruptible(file)?) }
    };
    let source = Source { is_usually_utf8, ..source(path, bytes, request)? };
    workbook_or_text(source, ReadingMemory::new(machine::memory().limit(None)))
        .with_context(|| name(path))
}

/// The text of the file that `--goal-file` names, if it is given.
pub(crate) fn goal_in_file(request: &Request) -> Result<Option<String>> {
    const MAX_BYTES: usize = 1 << 20;
    let Some(path) = request.path(&GOAL_FILE)? else { return Ok(None) };
    let mut lines = whole_file(&path, request, ReadingMemory::UNLIMITED)?;
    let append = |text: String, line: Result<String, Error>| {
        let text = text + &line? + "\n";
        check_length(text.len(), MAX_BYTES).map(|()| text)
    };
    let text = lines.try_fold(String::new(), append);
    Ok(Some(text.with_context(|| name(&path))?.trim_end().into()))
}

/// Opens a file that is read to its end before any search begins. A large one gets a progress bar.
fn whole_file(path: &Path, request: &Request, memory: ReadingMemory) -> Result<Lines, Error> {
    let bytes: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(stdin())
    } else {
        progress::reading(open(path)?, name(path))
    };
    let source =
        Source { is_usually_utf8: is_puzzle_file(&name(path)), ..source(path, bytes, request)? };
    workbook_or_text(source, memory).map_err(|error| error.in_file(name(path)))
}

fn source(
    path: &Path,
    bytes: impl Read + Send + 'static,
    request: &Request,
) -> Result<Source, Error> {
    let name = name(path);
    Ok(Source {
        encoding: request.get(&ENCODING)?,
        note: Box::new(move |note| warn("note", format_args!("{name}: {note}"))),
        ..Source::new(BufReader::with_capacity(PIECE_BYTES, bytes))
    })
}

fn open(path: &Path) -> Result<File, Error> {
    let file = File::open(path).map_err(|cause| Error::unreadable(name(path), cause))?;
    protect(file.try_clone().and_then(Handle::from_file));
    Ok(file)
}

/// The name of `path` in messages, where `-` is called "standard input".
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Says how the scramble was read, if there is one. This is for commands whose results have no
/// place for that.
pub(crate) fn note_scramble(request: &Request, domain: &dyn AnyDomain) -> Result<()> {
    if let Some((start, notation)) = request.scrambled(domain)? {
        warn(
            "note",
            format_args!("the scramble is read in the notation `{notation}`, and gives {start}"),
        );
    }
    Ok(())
}

/// Refuses a `--column` whose role this command has no use for, or that is given twice.
pub fn check_columns(given: &[NamedColumn], roles: &[Column]) -> anyhow::Result<()> {
    for (at, NamedColumn { column, .. }) in given.iter().enumerate() {
        if !roles.contains(column) {
            bail!("--column takes no role `{column}` here; choose from {}", listed(roles, "and"));
        } else if given[..at].iter().any(|earlier| earlier.column == *column) {
            bail!("--column is given twice for `{column}`");
        }
    }
    Ok(())
}
