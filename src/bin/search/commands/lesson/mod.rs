//! `search lesson`: one offline page on how the strategies trade off.
//!
//! Each module of [`pictures`] measures what one picture shows. [`page`] puts the results, as JSON,
//! beside the scripts that draw them.

mod lab;
mod page;
mod pictures;
mod subject;

use std::path::PathBuf;

use anyhow::Result;

use crate::exit::Exit;
use crate::input::{self, GOAL_HELP, PUZZLE_HELP, START_HELP, Task};
use crate::options::{Cache, Limits, Threads};
use crate::output::file::OutputFile;
use crate::output::warn;
use crate::runtime::Runtime;
use lab::Lab;
use pictures::Lesson;

#[derive(clap::Args)]
#[command(
    after_help = r#"Each timed run stops after 300ms unless --timeout says otherwise, and is then marked as stopped.
Solving your board and building tables get 2s, or --timeout if that is longer. Where a picture
cannot use your board, it uses a standard one and says why.

Examples:
  search lesson --out lesson.html
  search lesson --out lesson.html sliding "8 6 7/2 5 4/3 0 1"
  search lesson --out frogs.html examples/frogs.toml --timeout 1s"#
)]
pub struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Option<String>,
    #[arg(help = START_HELP)]
    start: Option<String>,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    #[arg(long, value_name = "G", help = GOAL_HELP, requires = "puzzle")]
    goal: Option<String>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    cache: Cache,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(args.threads.count)?;
    let (task, file) = (args.task()?, OutputFile::check(&args.out)?);

    let lab = Lab::new(&runtime, &args.limits, &args.cache, args.threads.count);
    let lesson = Lesson::measure(&lab, task);
    if runtime.check().is_err() {
        warn("note", "interrupted, so no file was written");
        return Ok(Exit::Interrupted);
    }
    file.write(&page::render(&lesson?)?)?;
    // On standard error, so that the page itself can go to standard output.
    warn("wrote", args.out.display());
    Ok(Exit::Done)
}

impl Args {
    /// The user's board, if there is one.
    fn task(&self) -> Result<Option<Task>> {
        let Some(word) = &self.puzzle else { return Ok(None) };
        let puzzle = input::puzzle(word)?;
        let start = input::start(&puzzle, self.start.as_deref())?;
        Ok(Some(Task { goal: puzzle.goal(&start, self.goal.as_deref())?, start }))
    }
}
