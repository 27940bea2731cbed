//! Prints the results of `search compare`, which times several algorithms on the same boards, and saves them
//! as CSV, Markdown, LaTeX or SVG. Each board's rows are written as soon as they are measured, and are not kept in
//! memory.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::base::error::Error;
use crate::cli::output::file::OutputFile;
use crate::cli::output::table::{CsvFile, CsvStyle};
use crate::cli::output::{chart, commit_results, print, print_json, table};
use crate::options::Request;
use crate::records::measurement::Measurement;
use crate::records::search::{Invalid, Status};
use crate::records::table::Table;
use crate::records::{measurement, summary};
use crate::solver::{AnyInstance, Solver, Tuning};
use crate::tasks::compare::{BOUND_NOTE, Compared, Grouping, Overview, ResultTable};
use crate::tasks::picture::add_panel;
use crate::text::escape;

#[derive(clap::Args, Clone)]
#[command(mut_arg("bom", |bom| bom.requires("csv")), next_help_heading = "Output")]
pub struct Outputs {
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    /// Write the rows as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub csv_style: CsvStyle,
    /// Write the tables as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write the summary as LaTeX tables
    #[arg(long, value_name = "FILE")]
    latex: Option<PathBuf>,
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
    /// With the tables of single boards, which wait in a temporary file until the summary has been written.
    markdown: Option<(OutputFile, BufWriter<File>)>,
    latex: Option<OutputFile>,
    svg: Option<OutputFile>,
}

impl<'a> Printer<'a> {
    pub(crate) fn open(outputs: &'a Outputs, grouping: Grouping, is_many: bool) -> Result<Self> {
        let create = |path: &Option<PathBuf>| OutputFile::create_option(path.as_deref());
        let columns = if grouping == Grouping::Runs {
            measurement::all_data(std::iter::empty())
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
            markdown: create(&outputs.markdown)?
                .map(|file| tempfile::tempfile().map(|boards| (file, BufWriter::new(boards))))
                .transpose()?,
            latex: create(&outputs.latex)?,
            svg: create(&outputs.svg)?,
        })
    }

    pub fn add(&mut self, compared: &Compared) -> Result<()> {
        let rows = &compared.rows;
        if self.grouping != Grouping::Runs {
            return Ok(());
        } else if self.outputs.json {
            rows.iter().filter(|row| !row.was_kept).try_for_each(print_json)?;
        } else if !self.is_many {
            print(text(rows))?;
        }
        self.has_written_runs |= compared.whole_rows().next().is_some();
        if let Some(file) = &mut self.csv {
            measurement::all_data(compared.whole_rows())
                .rows
                .iter()
                .try_for_each(|row| file.push(row))?;
        }
        self.add_markdown(&heading(rows), || measurement::shown(rows))
    }

    /// Adds a table that follows the summary.
    pub(crate) fn add_markdown(
        &mut self,
        heading: &str,
        table: impl FnOnce() -> Table,
    ) -> Result<()> {
        let Some((_, boards)) = &mut self.markdown else { return Ok(()) };
        let gap = if self.is_many { "\n" } else { "" };
        Ok(write!(boards, "{gap}{}\n\n{}", escape::markdown(heading), table().markdown())?)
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

    /// `remark` is a last note below the summary.
    pub fn finish(
        mut self,
        results: &ResultTable,
        request: &Request,
        remark: Option<String>,
    ) -> Result<()> {
        let mut overview = Overview::new(results, self.grouping);
        overview.notes.extend(remark);
        let shows_summary = self.is_many || self.grouping != Grouping::Runs;
        if shows_summary && !self.outputs.json {
            print(overview.text(table::aligned, escape::line))?;
        }
        if self.grouping != Grouping::Runs {
            let rows = results.summaries(self.grouping);
            rows.iter().filter(|_| self.outputs.json).try_for_each(print_json)?;
            if let Some(file) = &mut self.csv {
                summary::data(&rows).rows.iter().try_for_each(|row| file.push(row))?;
            }
        }
        let has_summary = results.board_count() > 0;
        let has_rows = has_summary || self.has_written_runs;
        if let Some(file) = self.csv {
            commit_results(file.into_file()?, has_rows)?;
        }
        if let Some((mut file, boards)) = self.markdown {
            if shows_summary {
                file.write_all(overview.markdown().as_bytes())?;
            }
            let mut boards = boards.into_inner()?;
            boards.rewind()?;
            io::copy(&mut boards, &mut file)?;
            commit_results(file, has_rows)?;
        }
        if let Some(mut file) = self.latex {
            file.write_all(overview.latex().as_bytes())?;
            commit_results(file, has_summary)?;
        }
        if let Some(mut file) = self.svg {
            file.write_all(chart::lines(&request.charts(results)?)?.as_bytes())?;
            commit_results(file, has_summary)?;
        }
        Ok(())
    }
}

fn heading(rows: &[Measurement]) -> String {
    rows.first()
        .map(|row| {
            let size = row.record.graph.map(|size| format!(", with {size}")).unwrap_or_default();
            let name = row.known.id.as_ref().map(|id| format!("{id}, ")).unwrap_or_default();
            format!(
                "{name}{}{size}: {} -> {}",
                row.record.puzzle, row.record.start, row.record.goal
            )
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
