//! Formats the result of a search as text for the terminal.

use std::fmt::Display;

use anyhow::Result;

use crate::base::report::{Side, Stop};
use crate::base::words::{bytes, counted, grouped, seconds};
use crate::cli::output::print;
use crate::records::route::Route;
use crate::records::search::{Record, Status};
use crate::solver::{AnyInstance, Setting};
use crate::tasks::solve::Searched;

/// A setup time shorter than this is not printed.
const NOTABLE_SETUP_SECONDS: f64 = 0.005;

/// Prints the outcome and cost of a search. A single board gets a line for each field. A board in a
/// batch gets one line, which starts with its `number`.
pub fn print_result(
    Searched { instance, record, .. }: &Searched,
    number: Option<usize>,
) -> Result<()> {
    let route = record.route.as_ref().filter(|route| route.states().len() > 1);
    if let Some(number) = number {
        let head = format!("{number}: {} -> {}: {}", record.start, record.goal, verdict(record));
        let cost = match record.rule() {
            Some(_) => "(no search)".into(),
            None => format!(
                "({}, {} expanded, {})",
                record.method(),
                grouped(record.expanded),
                seconds(record.seconds)
            ),
        };
        return match route {
            Some(route) => print(format_args!("{head}: {route} {cost}")),
            None => print(format_args!("{head} {cost}")),
        };
    }
    let field = |name: &str, value: &dyn Display| print(format_args!("{name:<11}{value}"));
    field("puzzle", &record.puzzle)?;
    record.graph.iter().try_for_each(|size| field("graph", size))?;
    field("start", &record.start)?;
    record.scramble_notation.iter().try_for_each(|notation| {
        field("scramble", &format!("read in the notation `{notation}`"))
    })?;
    field("goal", &record.goal)?;
    if let Some(rule) = record.rule() {
        field("proof", &format!("{rule}, with no search"))?;
        return field("result", &verdict(record));
    }
    field("algorithm", &format!("{}, {}", record.method(), counted(record.threads, "thread")))?;
    field("result", &verdict(record))?;
    route.iter().try_for_each(|route| field("moves", route))?;
    if let Some((route, index)) = route.zip(record.meeting) {
        field("meeting", &format!("{}, after {}", route.states()[index], counted(index, "move")))?;
    }
    if let Some(cause) = record.stop {
        depth_reached(record).iter().try_for_each(|depth| field("reached", depth))?;
        instance
            .advice(cause, record.algo)
            .or(usual_advice(cause))
            .iter()
            .try_for_each(|advice| field("try", advice))?;
    }
    record.estimate.iter().try_for_each(|estimate| field("estimate", estimate))?;
    field("expanded", &grouped(record.expanded))?;
    field("generated", &grouped(record.generated))?;
    field("stored", &grouped(record.stored))?;
    field("frontier", &format!("{} at its peak", grouped(record.peak_frontier)))?;
    field("deepest", &grouped(record.deepest))?;
    field("memory", &bytes(record.peak_bytes))?;
    let mut time = seconds(record.seconds);
    if record.setup_seconds >= NOTABLE_SETUP_SECONDS {
        time += &format!(", after {} of setup", seconds(record.setup_seconds));
    }
    field("time", &time)
}

fn verdict(record: &Record) -> String {
    let reason = record.reason.as_deref().unwrap_or_default();
    let (moves, bound) = (
        counted(record.length.unwrap_or_default(), "move"),
        record.lower_bound.unwrap_or_default(),
    );
    let (path, best, proved) = match record.has_costs {
        true => (
            format!("{moves}, at a cost of {}", record.cost.unwrap_or_default().grouped()),
            "cheapest",
            format!("no solution costs less than {}", bound.grouped()),
        ),
        false => {
            (moves, "shortest", format!("no solution is shorter than {}", counted(bound, "move")))
        }
    };
    match record.status {
        Status::Solved => format!("solved in {path}"),
        Status::Feasible if record.reason.is_some() => {
            format!("feasible: a path of {path}; {reason}")
        }
        Status::Feasible => format!("feasible: a path of {path}, not proved {best}; {proved}"),
        Status::Stopped => format!("stopped: {reason}; {proved}"),
        Status::Unsolvable => format!("unsolvable: {reason}"),
    }
}

fn depth_reached(record: &Record) -> Option<String> {
    let deepest = |side: Side| {
        record.levels.iter().rfind(|level| level.side == side).map(|level| level.depth)
    };
    let forward = deepest(Side::Forward)?;
    Some(match deepest(Side::Backward) {
        _ if record.algo.takes(Setting::Costs) && record.algo.is_exact() => {
            format!("bound {forward}")
        }
        Some(backward) => format!("depth {forward} from the start and {backward} from the goal"),
        None => format!("depth {forward}"),
    })
}

fn usual_advice(cause: Stop) -> Option<&'static str> {
    match cause {
        Stop::Memory => Some("a higher --max-memory"),
        Stop::DeadEnd => Some("a larger --width"),
        _ => None,
    }
}

pub fn solutions_heading(count: u128, limit: usize, has_costs: bool) -> String {
    let at_least = if count == u128::MAX { "at least " } else { "" };
    let cut = if count > limit as u128 {
        format!(", of which the first {limit} (--limit lists more)")
    } else {
        String::new()
    };
    format!(
        "{at_least}{}{cut}:",
        counted(count, if has_costs { "cheapest solution" } else { "shortest solution" })
    )
}

/// Draws each state of `route`, under the move that led to it.
pub fn print_drawings(instance: &dyn AnyInstance, route: &Route) -> Result<()> {
    if let Some(lines) = instance.draw_path(route.states()) {
        return print(format_args!("\n{}", lines.join("\n")));
    }
    let moves =
        (1..).zip(route.unambiguous_moves()).map(|(number, name)| format!("move {number}: {name}"));
    let mut captioned = route.states().iter().zip(std::iter::once("start".into()).chain(moves));
    captioned.try_for_each(|(state, caption)| {
        print(format_args!("\n{caption}\n  {}", instance.draw(&**state).join("\n  ")))
    })
}
