//! `search lesson`: one offline page on how the strategies trade off.

use std::path::PathBuf;

use anyhow::Result;

use crate::board::puzzle::BoardInstance;
use crate::board::solve::as_board;
use crate::cli::exit::Exit;
use crate::cli::input::{GOAL_HELP, PUZZLE_HELP, START_HELP};
use crate::cli::options::{Cache, LimitArgs, Threads};
use crate::cli::output::file::OutputFile;
use crate::cli::output::{lesson_page, warn};
use crate::cli::runtime::Runtime;
use crate::cli::{input, machine, runtime};
use crate::lesson::{Lesson, LessonOptions};

#[derive(clap::Args)]
#[command(
    mut_arg("scramble", |scramble| scramble.requires("puzzle")),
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
    #[command(flatten)]
    scramble: input::Scramble,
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
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(args.threads.count)?;
    let (instance, file) = (args.instance()?, OutputFile::create(&args.out)?);

    let solver = runtime::solver(runtime.search(&args.limits, None), &args.cache);
    let (timeout, most_threads) = (args.limits.timeout, args.threads.count);
    let options =
        LessonOptions { instance, timeout, most_threads, machine: machine::description() };
    let lesson = Lesson::measure(&solver, options);
    if runtime.check().is_err() {
        warn("note", "interrupted, so no file was written");
        return Ok(Exit::Interrupted);
    }
    file.save(&lesson_page::render(&lesson?)?)?;
    // On standard error, so that the page itself can go to standard output.
    warn("wrote", args.out.display());
    Ok(Exit::Done)
}

impl Args {
    /// The user's board, if there is one.
    fn instance(&self) -> Result<Option<BoardInstance>> {
        let Some(word) = &self.puzzle else { return Ok(None) };
        let (domain, goal) = (input::domain(word)?, self.goal.as_deref());
        let start = self.scramble.or(&self.start, &*domain, goal)?;
        Ok(Some(as_board(&*domain.instance(start.as_deref(), goal)?, "the lesson")?.clone()))
    }
}
