//! The `report` task, which gathers saved runs from any number of files into the table of results that a
//! comparison would have made.

use std::collections::{HashMap, HashSet};

use super::identity::{Description, identify};
use super::results::ResultTable;
use super::saved::{SavedRow, cost_rule, read_rows};
use crate::base::error::Error;
use crate::base::named::kept_name;
use crate::base::words::{counted, listed, quote};
use crate::records::measurement::Known;
use crate::records::ratios::ratio;
use crate::records::run::{MethodName, RunFigures};
use crate::records::search::Status;
use crate::text::lines::Lines;
use crate::text::notes::Cases;

const NEEDED: [&str; 3] = ["algo", "start", "status"];
const MAX_METHODS: usize = 500;

/// The runs of one method, under one set of options, in one file.
#[derive(PartialEq)]
struct Source {
    method: MethodName,
    options: String,
    file: String,
}

struct Run {
    source: usize,
    instance: usize,
    known: Known,
    figures: RunFigures,
    /// Whether the row gives a cost. Without one, each move is taken to cost 1.
    has_cost: bool,
}

#[derive(Default)]
pub(crate) struct SavedRuns {
    sources: Vec<Source>,
    /// Each has a number, in the order in which they were met.
    descriptions: HashMap<Description, usize>,
    runs: Vec<Run>,
    notes: Vec<String>,
}

impl SavedRuns {
    /// Adds the rows of a `file`.
    pub fn read(&mut self, file: &str, lines: Lines) -> Result<(), Error> {
        let before = self.runs.len();
        let notes = read_rows(lines, &NEEDED, |row| self.add(file, row))
            .map_err(|error| error.in_file(file))?;
        self.notes.extend(notes.iter().map(|note| format!("{file}: {note}")));
        self.notes.extend((self.runs.len() == before).then(|| format!("{file} has no runs")));
        Ok(())
    }

    fn add(&mut self, file: &str, row: &SavedRow) -> Result<usize, Error> {
        let figures = RunFigures { heuristic: row.name("heuristic")?, ..row.figures()? };
        let (description, source) = (
            Description::of(row),
            Source {
                method: row.method()?,
                options: row.text("options").into(),
                file: file.into(),
            },
        );
        let source = self.sources.iter().position(|known| *known == source).unwrap_or_else(|| {
            self.sources.push(source);
            self.sources.len() - 1
        });
        if description.start.is_empty() {
            return Err(Error::input("this row has no start"));
        } else if source == MAX_METHODS {
            return Err(Error::input(format!("a report has at most {MAX_METHODS} methods")));
        }
        let over_shortest = figures.path_cost.zip(row.number("over_shortest")?);
        let known = Known {
            id: Some(row.text("id").into_owned()).filter(|id| !id.is_empty()),
            expected: None,
            shortest: row.whole("shortest")?,
            least_cost: over_shortest.and_then(|(cost, over)| ratio(cost, over)),
        };
        let (bytes, next) = (
            3 * size_of::<Run>() + row.text("id").len() + description.bytes(),
            self.descriptions.len(),
        );
        self.runs.push(Run {
            source,
            instance: *self.descriptions.entry(description).or_insert(next),
            known,
            figures,
            has_cost: row.number("cost")?.is_some(),
        });
        Ok(bytes)
    }

    /// The results, and the notes on anything that the user should know of the files.
    pub fn gather(mut self) -> Result<(ResultTable, Vec<String>), Error> {
        if self.runs.is_empty() {
            return Err(Error::input("there are no runs to report on"));
        }
        let mut numbered = Vec::from_iter(self.descriptions.iter());
        numbered.sort_by_key(|(_, number)| **number);
        let descriptions = Vec::from_iter(numbered.into_iter().map(|(description, _)| description));
        let same = identify(&descriptions)?;
        self.runs.iter_mut().for_each(|run| run.instance = same[run.instance]);
        forget_assumed_costs(&mut self.runs);
        let names = name_methods(&self.sources, &self.runs);

        // A file may list an instance twice. Each method's second run of it then belongs to a second board.
        let (mut repeats, mut places, mut boards) =
            (HashMap::new(), HashMap::new(), Vec::<Vec<&Run>>::new());
        let methods =
            Vec::from_iter(names.iter().map(|name| names.iter().position(|other| other == name)));
        for run in &self.runs {
            let repeat = *repeats
                .entry((run.instance, methods[run.source]))
                .and_modify(|count| *count += 1)
                .or_insert(0);
            let place = *places.entry((run.instance, repeat)).or_insert(boards.len());
            boards.resize_with(boards.len().max(place + 1), Vec::new);
            boards[place].push(run);
        }
        if let count @ 1.. = repeats.into_values().sum::<usize>() {
            self.notes.push(format!(
                "{} of a method on a board that it had already run; each counts as another board",
                counted(count, "repeat")
            ));
        }
        let (mut results, mut disputed) = (ResultTable::default(), Cases::<String, 5>::default());
        for runs in boards {
            let mut known = known_of(&runs);
            let name = known.id.get_or_insert_with(|| descriptions[runs[0].instance].start.clone());
            if is_disputed(&runs, known.least_cost) {
                disputed.add(quote(name));
            }
            results.push(&known, runs.iter().map(|run| (names[run.source], run.figures)));
        }
        self.notes.extend(
            disputed.list().map(|boards| format!("the methods contradict each other on {boards}")),
        );
        self.notes.extend(unequal_limits(&self.sources));
        let stated = self.sources.iter().filter(|source| !source.options.is_empty());
        if HashSet::<_>::from_iter(stated.map(|source| cost_rule(&source.options))).len() > 1 {
            self.notes.push("the runs had different costs, and the means mix them".into());
        }
        Ok((results, self.notes))
    }
}

/// Takes away the cost of a run that gave only its length, if another run shows that moves have costs there.
fn forget_assumed_costs(runs: &mut [Run]) {
    let shows_costs = |run: &&Run| {
        run.figures
            .path_cost
            .zip(run.figures.length)
            .is_some_and(|(cost, moves)| cost != moves as f64)
    };
    let with_costs =
        HashSet::<_>::from_iter(runs.iter().filter(shows_costs).map(|run| run.instance));
    for run in runs.iter_mut().filter(|run| !run.has_cost && with_costs.contains(&run.instance)) {
        run.figures.path_cost = None;
    }
}

/// A name for each source. Sources of the same method share one, unless they ran the same instance: they are
/// then two methods, told apart by their options or else by their files.
fn name_methods(sources: &[Source], runs: &[Run]) -> Vec<MethodName> {
    let (mut instances, mut heuristics) =
        (vec![HashSet::new(); sources.len()], vec![HashSet::new(); sources.len()]);
    for run in runs {
        instances[run.source].insert(run.instance);
        heuristics[run.source].insert(run.figures.heuristic);
    }
    let settle = |(Source { method, .. }, used): (&Source, HashSet<_>)| match Vec::from_iter(used)[..]
    {
        [heuristic] if method.algo != MethodName::AUTO => MethodName { heuristic, ..*method },
        _ => *method,
    };
    let plain = Vec::from_iter(sources.iter().zip(heuristics).map(settle));
    let name = |own: usize| {
        let is_rival = |&other: &usize| {
            other != own
                && plain[other] == plain[own]
                && !instances[other].is_disjoint(&instances[own])
        };
        let (rivals, Source { options, file, .. }) = (
            Vec::from_iter((0..sources.len()).filter(is_rival).map(|other| &sources[other])),
            &sources[own],
        );
        let is_own = |option: &&str| {
            rivals.iter().any(|rival| !rival.options.split(' ').any(|other| other == *option))
        };
        let variant = match rivals.iter().any(|rival| {
            rival.options == *options || rival.options.is_empty() || options.is_empty()
        }) {
            true => file.clone(),
            false => Vec::from_iter(options.split(' ').filter(is_own)).join(" "),
        };
        MethodName { variant: (!variant.is_empty()).then(|| kept_name(&variant)), ..plain[own] }
    };
    (0..sources.len()).map(name).collect()
}

/// What the rows of one instance say of it. A run that proved its answer is trusted first.
fn known_of(runs: &[&Run]) -> Known {
    let solved = || runs.iter().map(|run| run.figures).filter(|run| run.status == Status::Solved);
    let stated = || runs.iter().map(|run| &run.known);
    Known {
        id: stated().find_map(|known| known.id.clone()),
        expected: None,
        shortest: solved().find_map(|run| run.length).or(stated().find_map(|known| known.shortest)),
        least_cost: solved()
            .find_map(|run| run.path_cost)
            .or(stated().find_map(|known| known.least_cost)),
    }
}

/// Whether one run claims what another rules out. Costs may have been rounded.
fn is_disputed(runs: &[&Run], least_cost: Option<f64>) -> bool {
    let has = |status| runs.iter().any(|run| run.figures.status == status);
    let contradicts = |run: &&Run| {
        run.figures.path_cost.zip(least_cost).is_some_and(|(cost, least)| {
            cost < least * 0.9999 || cost > least * 1.0001 && run.figures.status == Status::Solved
        })
    };
    runs.iter().any(contradicts)
        || has(Status::Unsolvable) && (has(Status::Solved) || has(Status::Feasible))
}

/// A note, if the runs that state their limits were not all given the same.
fn unequal_limits(sources: &[Source]) -> Option<String> {
    let limits = |source: &Source| {
        let limits = source
            .options
            .split(' ')
            .filter(|option| option.starts_with("timeout=") || option.starts_with("max-"));
        Vec::from_iter(limits).join(" ")
    };
    let mut all = Vec::from_iter(sources.iter().map(limits).filter(|limits| !limits.is_empty()));
    all.sort();
    all.dedup();
    (all.len() > 1).then(|| {
        format!(
            "the runs had different limits: {}",
            listed(all.iter().map(|limits| quote(limits)), "and")
        )
    })
}
