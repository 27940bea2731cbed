//! `search check`: replays students' answers move by move, and grades them.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::base::words::{counted, grouped};
use crate::cli::exit::Exit;
use crate::cli::input;
use crate::cli::options::{Shared, TaskArgs};
use crate::cli::output::file::OutputFile;
use crate::cli::output::table::{Aligner, CsvFile, CsvStyle};
use crate::cli::output::{print, print_json, table, warn};
use crate::cli::runtime::Runtime;
use crate::options::table::{MOVES, THREADS};
use crate::records::mark::{Mark, Verdict};
use crate::records::table::Table;
use crate::solver::AnyDomain;
use crate::tasks::grade::Grader;
use crate::tasks::key::AnswerKey;
use crate::text::sheet::{Sheet, SheetKind, SheetRow};
use crate::text::vocabulary::{Column, NamedColumn};

/// This many rows are buffered to set the text table's column widths. Later rows print at once.
const ALIGNED_ROWS: usize = 1_000;

#[derive(clap::Args)]
#[command(
    mut_arg("bom", |bom| bom.requires("csv")),
    group = clap::ArgGroup::new("what").args(["moves", "answers"]).required(true),
    after_help = r#"Examples:
  search check sliding "1 2 3/4 0 6/7 5 8" --moves "5 8"
  search check sliding "1 2 3/4 0 6/7 5 8" --moves DR --notation blank-direction
  search check sliding --key key.csv --answers class.csv --csv marks.csv

Exit: 0 if every answer solves its board, 1 if some answer does not."#
)]
pub struct Args {
    #[command(flatten)]
    shared: Shared<Self>,
    /// Grade a CSV file with the columns name, moves and optionally start, goal; - is standard input
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Look up each answer's start, goal and shortest length by name in this answer key
    #[arg(long, value_name = "FILE", requires = "answers", conflicts_with_all = ["start", "scramble", "moves"])]
    key: Option<PathBuf>,
    /// Add a row for each name of the key that has no answer
    #[arg(long, requires = "key", conflicts_with = "moves")]
    absent: bool,
    /// Say which column of --answers holds name, moves, start or goal, as in moves="Question 3"
    #[arg(long, value_name = "ROLE=HEADER", requires = "answers", conflicts_with = "moves")]
    column: Vec<NamedColumn>,
    /// Print one JSON object for each answer
    #[arg(long)]
    json: bool,
    /// Write the verdicts as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    csv_style: CsvStyle,
}

impl TaskArgs for Args {
    const TASK: &str = "check";
}

pub fn run(args: &Args) -> Result<Exit> {
    let request = &args.shared.0;
    let runtime = Runtime::start(request.get(&THREADS)?)?;
    let domain = input::domain(request)?;
    input::check_columns(
        &args.column,
        &[Column::Name, Column::Moves, Column::Start, Column::Goal],
    )?;
    let key = args.key(&*domain, &runtime)?;
    let mut sheet = args.sheet(&*domain, &runtime)?;
    input::note_scramble(request, &*domain)?;
    let options = request.grade_options(domain)?;
    // If all the answers share one board, check it now. A mistake in it is then reported once, as
    // an error of the command, instead of in every row.
    let has_starts =
        key.is_some() || sheet.as_ref().is_some_and(|sheet| sheet.columns.start.is_some());
    if options.start.is_some() || !has_starts {
        options.instance(None, None)?;
    }
    let csv = OutputFile::create_option(args.csv.as_deref())?;
    let mut csv = csv.map(|file| CsvFile::new(file, &Mark::COLUMNS, args.csv_style)).transpose()?;
    let solver = runtime.solver(request)?;

    let only = request.get(&MOVES)?.map(|moves| Ok(SheetRow::of(moves)));
    let (mut grader, mut report, mut exit) =
        (Grader::new(&solver, &options, key), MarkPrinter::default(), Exit::Done);
    let file = || args.answers.as_deref().map(input::name).unwrap_or_default();
    if let Some(sheet) = &mut sheet {
        warn("note", grader.prepare(sheet, &args.column).with_context(file)?);
    }
    let mut emit = |mark: Mark| {
        exit = exit.max(Exit::of_mark(&mark));
        csv.iter_mut().try_for_each(|csv| csv.push(mark.row()))?;
        if args.json { print_json(&mark) } else { report.add(&mark) }
    };
    let is_running = || runtime.check().is_ok();
    for answer in sheet.iter_mut().flatten().chain(only).take_while(|_| is_running()) {
        emit(grader.grade(&answer.with_context(file)?)?)?;
    }
    let absent = grader.key.iter().filter(|_| args.absent).flat_map(AnswerKey::absent);
    absent.take_while(|_| is_running()).try_for_each(emit)?;
    sheet
        .iter_mut()
        .flat_map(|sheet| sheet.table.notes.sentences())
        .for_each(|note| warn("note", note));
    if runtime.check().is_ok() {
        grader
            .key
            .iter()
            .flat_map(AnswerKey::warnings)
            .for_each(|warning| warn("warning", warning));
    }
    if !args.json {
        report.finish()?;
    }
    if runtime.check().is_err() {
        return Ok(Exit::Interrupted);
    }
    csv.map(CsvFile::commit).transpose()?;
    Ok(exit)
}

impl Args {
    fn key(&self, domain: &dyn AnyDomain, runtime: &Runtime) -> Result<Option<AnswerKey>> {
        let Some(path) = &self.key else { return Ok(None) };
        let sheet = Sheet::open(
            input::own_lines(path, &self.shared.0, runtime)?,
            SheetKind::Key,
            &|text| domain.looks_like_state(text),
            &[],
        );
        sheet.and_then(AnswerKey::read).map(Some).with_context(|| input::name(path))
    }

    fn sheet(&self, domain: &dyn AnyDomain, runtime: &Runtime) -> Result<Option<Sheet>> {
        let Some(path) = &self.answers else { return Ok(None) };
        let lines = input::lines(path, &self.shared.0, runtime)?;
        let is_state = |text: &str| domain.looks_like_state(text);
        Sheet::open(lines, SheetKind::Answers, &is_state, &self.column)
            .map(Some)
            .with_context(|| input::name(path))
    }
}

/// Prints the marks as a text table, and then the number of answers with each verdict.
#[derive(Default)]
struct MarkPrinter {
    waiting: Vec<[String; 8]>,
    /// Whether any answer so far is for moves with costs. Only then are those columns shown.
    has_costs: bool,
    aligner: Option<Aligner>,
    counts: [u64; Verdict::ALL.len()],
}

impl MarkPrinter {
    fn add(&mut self, mark: &Mark) -> Result<()> {
        self.counts[mark.verdict as usize] += 1;
        match &self.aligner {
            Some(aligner) => return print(aligner.line(shown(mark.row(), self.has_costs))),
            None => self.waiting.push(mark.row()),
        }
        self.has_costs |= mark.has_costs;
        if self.waiting.len() == ALIGNED_ROWS { self.print_waiting() } else { Ok(()) }
    }

    fn print_waiting(&mut self) -> Result<()> {
        let table = Table {
            columns: shown(Mark::COLUMNS, self.has_costs),
            rows: self.waiting.drain(..).map(|row| shown(row, self.has_costs)).collect(),
        };
        self.aligner = Some(Aligner::new(&table));
        print(table::aligned(&table))
    }

    fn finish(&mut self) -> Result<()> {
        if self.aligner.is_none() {
            self.print_waiting()?;
        }
        let counts = Verdict::ALL.iter().zip(self.counts).filter(|&(_, count)| count > 0);
        let counts: Vec<String> =
            counts.map(|(verdict, count)| format!("{} {verdict}", grouped(count))).collect();
        print(format_args!(
            "\n{}: {}",
            counted(self.counts.iter().sum::<u64>(), "answer"),
            counts.join(", ")
        ))
    }
}

/// The cells that the text table shows, in its order. The reason is long, so it comes last.
fn shown<T>(row: [T; 8], has_costs: bool) -> Vec<T> {
    let [name, verdict, length, optimal_length, reason, notation, cost, optimal_cost] = row;
    let costs = [cost, optimal_cost].into_iter().filter(|_| has_costs);
    [name, verdict, length, optimal_length]
        .into_iter()
        .chain(costs)
        .chain([notation, reason])
        .collect()
}
