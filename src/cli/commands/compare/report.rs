//! Prints the results of `search compare`, which times several algorithms on the same boards, and saves them
//! as CSV, Markdown or SVG. Each board's rows are written as soon as they are measured, and are not kept in
//! memory.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::base::error::Error;
use crate::base::words::counted;
use crate::cli::options::CsvStyle;
use crate::cli::output::file::OutputFile;
use crate::cli::output::table::CsvFile;
use crate::cli::output::{chart, commit_results, print, print_json, table};
use crate::records::measurement::Measurement;
use crate::records::search::{Invalid, Status};
use crate::records::summary::Summary;
use crate::records::table::Table;
use crate::records::{measurement, summary};
use crate::solver::{AnyInstance, Solver, Tuning};
use crate::tasks::compare::{Checks, Compared, Grouping, ResultTable, charts};
use crate::tasks::picture::add_panel;
use crate::text::escape;

#[derive(clap::Args)]
#[command(mut_arg("bom", |bom| bom.requires("csv")), next_help_heading = "Output")]
pub struct Outputs {
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    /// Write the rows as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    csv_style: CsvStyle,
    /// Write the tables as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Draw a chart for each setting that was varied or, for one query on a map, the searches side by side
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub struct Printer<'a> {
    outputs: &'a Outputs,
    grouping: Grouping,
    is_many: bool,
    has_written_runs: bool,
    csv: Option<CsvFile>,
    markdown: Option<OutputFile>,
    svg: Option<OutputFile>,
}

impl<'a> Printer<'a> {
    pub(crate) fn open(outputs: &'a Outputs, grouping: Grouping, is_many: bool) -> Result<Self> {
        let create = |path: &Option<PathBuf>| OutputFile::create_option(path.as_deref());
        let columns = if grouping == Grouping::Runs {
            run_data(std::iter::empty())
        } else {
            summary::data(&[])
        }
        .columns;
        let csv = create(&outputs.csv)?
            .map(|file| CsvFile::new(file, &columns, outputs.csv_style))
            .transpose()?;
        Ok(Self {
            outputs,
            grouping,
            is_many,
            has_written_runs: false,
            csv,
            markdown: create(&outputs.markdown)?,
            svg: create(&outputs.svg)?,
        })
    }

    pub fn add(&mut self, compared: &Compared) -> Result<()> {
        let rows = &compared.rows;
        if self.grouping != Grouping::Runs {
            return Ok(());
        } else if self.outputs.json {
            rows.iter().try_for_each(print_json)?;
        } else if !self.is_many {
            print(text(rows))?;
        }
        self.has_written_runs |= compared.whole_rows().next().is_some();
        if let Some(file) = &mut self.csv {
            run_data(compared.whole_rows()).rows.iter().try_for_each(|row| file.push(row))?;
        }
        if let Some(file) = &mut self.markdown {
            let gap = if self.is_many { "\n" } else { "" };
            write!(
                file,
                "{}\n\n{}{gap}",
                escape::markdown(&heading(rows)),
                measurement::shown(rows).markdown()
            )?;
        }
        Ok(())
    }

    /// Draws the searches of `rows` side by side in place of the charts, if `--svg` is given and the
    /// instance can be drawn.
    pub(crate) fn add_picture(
        &mut self,
        solver: &Solver,
        instance: &dyn AnyInstance,
        rows: &[Measurement],
        tuning: Tuning,
    ) -> Result<()> {
        let Some(mut sketch) = self.svg.as_ref().and_then(|_| instance.sketch().ok()) else {
            return Ok(());
        };
        rows.iter()
            .try_for_each(|row| add_panel(&mut *sketch, solver, instance, &row.record, tuning))?;
        self.svg
            .take()
            .filter(|_| solver.check_cancelled().is_ok())
            .map_or(Ok(()), |file| file.save(&sketch.to_svg()))
    }

    pub fn add_invalid(&self, domain: &str, error: &Error) -> Result<()> {
        match self.outputs.json {
            true => print_json(&Invalid::new(domain, error)),
            false => print(format_args!("invalid: {error}\n")),
        }
    }

    pub fn finish(mut self, results: &ResultTable, checks: &Checks) -> Result<()> {
        if self.is_many || self.grouping != Grouping::Runs {
            self.add_summary(results, checks)?;
        }
        let has_summary = results.board_count() > 0;
        if let Some(mut file) = self.svg {
            file.write_all(chart::lines(&charts(results))?.as_bytes())?;
            commit_results(file, has_summary)?;
        }
        let mut tables =
            self.csv.map(CsvFile::into_file).transpose()?.into_iter().chain(self.markdown);
        let has_rows = has_summary || self.has_written_runs;
        tables.try_for_each(|file| commit_results(file, has_rows))
    }

    fn add_summary(&mut self, results: &ResultTable, checks: &Checks) -> Result<()> {
        let rows = results.summaries(self.grouping);
        let (table, notes) = (summary::shown(&rows), notes(results, &rows, checks).join("\n"));
        if !self.outputs.json {
            print(format_args!("{}\n\n{notes}", table::aligned(&table)))?;
        } else if self.grouping != Grouping::Runs {
            rows.iter().try_for_each(print_json)?;
        }
        if let Some(file) = self.csv.as_mut().filter(|_| self.grouping != Grouping::Runs) {
            summary::data(&rows).rows.iter().try_for_each(|row| file.push(row))?;
        }
        if let Some(file) = &mut self.markdown {
            writeln!(file, "{}\n{notes}", table.markdown())?;
        }
        Ok(())
    }
}

const BOUND_NOTE: &str = "`must expand` is the least that a search needs if it knows only that the heuristic is admissible.
BAE* can go below it, because it also relies on the heuristic being consistent.";

fn run_data<'a>(rows: impl Iterator<Item = &'a Measurement> + Clone) -> Table {
    measurement::data(rows.clone()).beside(measurement::more_data(rows))
}

/// The notes below the summary table, which say what its figures cover and how to read them.
fn notes(results: &ResultTable, rows: &[Summary], checks: &Checks) -> Vec<String> {
    let groups = || rows.chunk_by(|a, b| a.shortest == b.shortest).map(|group| &group[0]);
    let (common, listed) =
        groups().fold((0, 0), |sum, row| (sum.0 + row.boards, sum.1 + row.tried));
    let unlisted = results.board_count() - listed;
    let notes = [
        Some(format!(
            "Means and totals are over the {} that every method finished, of {listed}.",
            counted(common, "board")
        )),
        (common == 0 && listed > 0)
            .then(|| "Raise the limits, or leave out the methods that finish least.".into()),
        (common > 0).then(|| "b* is the effective branching factor.".into()),
        (unlisted > 0).then(|| {
            format!("Left out, with no known shortest length: {}.", counted(unlisted, "board"))
        }),
        rows.iter().any(|row| row.feasible > 0).then(|| {
            "A feasible path is not proved shortest or, if moves have costs, cheapest.".into()
        }),
        rows.iter().any(|row| row.mean_must_expand.is_some()).then(|| BOUND_NOTE.into()),
        checks.sentence(),
    ];
    notes.into_iter().flatten().collect()
}

fn heading(rows: &[Measurement]) -> String {
    rows.first()
        .map(|row| {
            let size = row.record.graph.map(|size| format!(", with {size}")).unwrap_or_default();
            format!("{}{size}: {} -> {}", row.record.puzzle, row.record.start, row.record.goal)
        })
        .unwrap_or_default()
}

/// Formats one board's runs as a table. Each distinct reason, such as why a run stopped, is given
/// once beneath it, with the methods that it applies to.
fn text(rows: &[Measurement]) -> String {
    let mut reasons: Vec<(Status, &str, Vec<String>)> = Vec::new();
    for Measurement { record, .. } in rows {
        let Some(reason) = record.reason.as_deref() else { continue };
        match reasons.iter_mut().find(|known| known.1 == reason) {
            Some(known) => known.2.push(record.method()),
            None => reasons.push((record.status, reason, vec![record.method()])),
        }
    }
    let mut notes: String = reasons
        .iter()
        .map(|(status, reason, methods)| format!("\n{status} ({}): {reason}", methods.join(", ")))
        .collect();
    if rows.iter().any(|row| row.must_expand.is_some()) {
        notes += &format!("\n{BOUND_NOTE}");
    }
    format!("{}\n\n{}\n{notes}", heading(rows), table::aligned(&measurement::shown(rows)))
}
