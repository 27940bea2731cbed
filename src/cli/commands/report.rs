//! `search report`: makes the summaries, tables and charts of `compare` from saved rows.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::comparison::{Outputs, Printer};
use crate::cli::exit::Exit;
use crate::cli::input;
use crate::cli::options::{Shared, TaskArgs};
use crate::cli::output::warn;
use crate::cli::runtime::Runtime;
use crate::tasks::compare::{SavedRuns, by_board};

#[derive(clap::Args)]
#[command(
    after_help = "Another program's rows need only the columns algo, start and status. They may add length, cost, expanded, generated, seconds and any other column of `compare --csv`.

Examples:
  search report runs.csv --svg charts.svg --latex summary.tex
  search report runs.csv theirs.csv --scatter astar+conflict,theirs --svg scatter.svg
  search report runs.csv --algo astar --by-length --markdown table.md"
)]
pub struct Args {
    /// The files that `compare --csv` or another program wrote; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    shared: Shared<Self>,
    #[command(flatten)]
    outputs: Outputs,
}

impl TaskArgs for Args {
    const TASK: &str = "report";
}

pub fn run(args: &Args) -> Result<Exit> {
    let (request, runtime) = (&args.shared.0, Runtime::start(None)?);
    let mut saved = SavedRuns::default();
    for path in &args.files {
        saved.read(&input::name(path), input::own_lines(path, request, &runtime)?)?;
    }
    let (results, notes, grouping) = request.report(saved)?;
    notes.iter().for_each(|note| warn("note", note));
    let mut printer = Printer::open(&args.outputs, grouping, true)?;
    printer.add_markdown("The states expanded on each board:", || by_board(&results))?;
    printer.finish(&results, request, None)?;
    Ok(Exit::Done)
}
