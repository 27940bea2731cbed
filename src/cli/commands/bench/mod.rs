//! `search bench`: runs the fixed benchmark suite, and writes its tables and charts to a folder.

mod page;

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use page::{Contents, Provenance};

use crate::cli::exit::Exit;
use crate::cli::machine;
use crate::cli::options::{Shared, TaskArgs};
use crate::cli::output::file::OutputFile;
use crate::cli::output::print;
use crate::cli::output::table::{CsvFile, CsvStyle};
use crate::cli::runtime::Runtime;
use crate::options::table::THREADS;
use crate::records::schema::BUILD;
use crate::suite::Suite;

#[derive(clap::Args)]
#[command(after_help = "The files are replaced only once every run has ended.

Examples:
  search bench --quick --out my-results
  search bench")]
pub struct Args {
    #[command(flatten)]
    shared: Shared<Self>,
    /// The folder for the tables and charts
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    /// Use smaller puzzles and shorter limits: under a minute, instead of about five
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    csv_style: CsvStyle,
}

impl TaskArgs for Args {
    const TASK: &str = "bench";
}

pub fn run(args: &Args) -> Result<Exit> {
    let request = &args.shared.0;
    let runtime = Runtime::start(request.get(&THREADS)?)?;
    fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    let files = page::FILES.map(|name| OutputFile::create(&args.out.join(name)));
    let files: Vec<OutputFile> = files.into_iter().collect::<Result<_>>()?;

    let provenance = Provenance {
        machine: machine::description(),
        commit: BUILD.split_once('+').map_or_else(
            || format!("release {BUILD}"),
            |(_, commit)| commit.replace(".edited", " with edits"),
        ),
        date: humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string(),
        suite: if args.quick { "quick" } else { "full" },
    };
    let suite = if args.quick { Suite::QUICK } else { Suite::FULL };
    let solver = runtime.solver(request)?;
    // The files are the result, so the suite carries on even if its progress cannot be printed.
    let results = suite.run(&solver, &|news| drop(print(news))).context("nothing was written")?;

    let mut staged = Vec::new();
    for (mut file, contents) in files.into_iter().zip(page::contents(&provenance, &results)?) {
        match contents {
            Contents::Text(text) => file.write_all(text.as_bytes())?,
            Contents::Table(table) => {
                file = CsvFile::of(file, &table, args.csv_style)?.into_file()?
            }
        }
        file.stage()?;
        staged.push(file);
    }
    staged.into_iter().try_for_each(OutputFile::commit)?;
    print(format_args!(
        "wrote {}, with its tables and charts",
        args.out.join(page::README).display()
    ))?;
    Ok(Exit::Done)
}
