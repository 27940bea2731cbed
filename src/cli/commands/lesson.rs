//! `search lesson`: measures search algorithms such as BFS and A*, and writes an offline web page that
//! teaches their trade-offs.

use std::path::PathBuf;

use anyhow::Result;

use crate::CostRule;
use crate::board::puzzle::BoardInstance;
use crate::board::solve::as_board;
use crate::cli::exit::Exit;
use crate::cli::options::{Shared, TaskArgs};
use crate::cli::output::file::OutputFile;
use crate::cli::output::{lesson_page, warn};
use crate::cli::runtime::Runtime;
use crate::cli::{input, machine};
use crate::lesson::{Lesson, LessonOptions};
use crate::options::Request;
use crate::options::table::{COST, PUZZLE, THREADS, TIMEOUT};

#[derive(clap::Args)]
#[command(
    mut_arg("scramble", |scramble| scramble.requires("puzzle")),
    mut_arg("goal", |goal| goal.requires("puzzle")),
    after_help = r#"Each timed run stops after 300ms unless --timeout says otherwise, and is then marked as stopped.
Solving your board and building tables get 2s, or --timeout if that is longer. Where a picture
cannot use your board, it uses a standard one and says why.

Examples:
  search lesson --out lesson.html
  search lesson --out lesson.html sliding "8 6 7/2 5 4/3 0 1"
  search lesson --out frogs.html examples/frogs.toml --timeout 1s"#
)]
pub struct Args {
    #[command(flatten)]
    shared: Shared<Self>,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
}

impl TaskArgs for Args {
    const TASK: &str = "lesson";
}

pub fn run(args: &Args) -> Result<Exit> {
    let request = &args.shared.0;
    let runtime = Runtime::start(request.get(&THREADS)?)?;
    let (instance, file) = (chosen_board(request)?, OutputFile::create(&args.out)?);

    let solver = runtime.solver(request)?;
    let (timeout, most_threads) = (request.get(&TIMEOUT)?, request.get(&THREADS)?);
    let options =
        LessonOptions { instance, timeout, most_threads, machine: machine::description() };
    let lesson = Lesson::measure(&solver, options);
    if runtime.check().is_err() {
        warn("note", "interrupted, so no file was written");
        return Ok(Exit::Interrupted);
    }
    file.save(&lesson_page::render(&lesson?)?)?;
    // This goes to standard error, so that the page itself can go to standard output.
    warn("wrote", args.out.display());
    Ok(Exit::Done)
}

/// The board that the command line gives, or `None` if it names no puzzle.
fn chosen_board(request: &Request) -> Result<Option<BoardInstance>> {
    if request.get(&PUZZLE)?.is_none() {
        return Ok(None);
    }
    if request.instance(&*input::domain(request)?)?.has_costs() {
        warn("note", "the lesson counts moves, so it takes the cost of each as 1");
    }
    let domain = input::domain(&request.clone().with(&COST, [CostRule::Unit]))?;
    Ok(Some(as_board(&*request.instance(&*domain)?, "the lesson")?.clone()))
}
