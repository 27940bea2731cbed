//! A solution in words.

use crate::base::report::{Side, Stop};
use crate::base::words::{bytes, counted, grouped, seconds};
use crate::puzzle::Board;
use crate::records::search::{Record, Status};
use crate::solver::Solution;
use crate::tasks::solve::Searched;

/// Setup shorter than this is not worth a mention.
const NOTABLE_SETUP_SECONDS: f64 = 0.005;

/// For a board on its own.
pub fn full(Searched { instance, solution, record, .. }: &Searched, moves: &[String]) -> String {
    let mut lines = vec![
        ("puzzle", record.puzzle.clone()),
        ("start", record.start.clone()),
        ("goal", record.goal.clone()),
        ("algorithm", format!("{}, {}", record.method(), counted(record.threads, "thread"))),
        ("result", verdict(record)),
    ];
    if !moves.is_empty() {
        lines.push(("moves", moves.join(" ")));
    }
    if let Some(cause) = record.stop {
        lines.extend(depth_reached(solution).map(|depth| ("reached", depth)));
        lines.extend(advice(cause, record, &instance.start).map(|advice| ("try", advice.into())));
    }
    let mut time = seconds(record.seconds);
    if record.setup_seconds >= NOTABLE_SETUP_SECONDS {
        time += &format!(", after {} of setup", seconds(record.setup_seconds));
    }
    lines.extend([
        ("expanded", grouped(record.expanded)),
        ("generated", grouped(record.generated)),
        ("stored", grouped(record.stored)),
        ("memory", bytes(record.peak_bytes)),
        ("time", time),
    ]);
    lines.iter().map(|(name, value)| format!("{name:<11}{value}")).collect::<Vec<_>>().join("\n")
}

/// For a board among many.
pub fn line(number: usize, record: &Record, moves: &[String]) -> String {
    let moves = moves.join(" ");
    let separator = if moves.is_empty() { "" } else { ": " };
    let cost = format!(
        "{}, {} expanded, {}",
        record.method(),
        grouped(record.expanded),
        seconds(record.seconds)
    );
    format!(
        "{number}: {} -> {}: {}{separator}{moves} ({cost})",
        record.start,
        record.goal,
        verdict(record)
    )
}

fn verdict(record: &Record) -> String {
    let reason = record.reason.as_deref().unwrap_or_default();
    let moves = |count: Option<usize>| counted(count.unwrap_or_default(), "move");
    match record.status {
        Status::Solved => format!("solved in {}", moves(record.length)),
        Status::Stopped => {
            format!("stopped: {reason}; no solution is shorter than {}", moves(record.lower_bound))
        }
        Status::Unsolvable => format!("unsolvable: {reason}"),
    }
}

fn depth_reached(solution: &Solution) -> Option<String> {
    let deepest = |side: Side| {
        solution.stats.levels.iter().rfind(|level| level.side == side).map(|level| level.depth)
    };
    let forward = deepest(Side::Forward)?;
    Some(match deepest(Side::Backward) {
        _ if solution.algorithm.is_informed() => format!("bound {forward}"),
        Some(backward) => format!("depth {forward} from the start and {backward} from the goal"),
        None => format!("depth {forward}"),
    })
}

fn advice(cause: Stop, record: &Record, start: &Board) -> Option<&'static str> {
    match cause {
        Stop::WillNotFit { .. } => Some(
            "--algo auto, bidir or idastar, which need no bit for every board, or a higher --max-memory",
        ),
        Stop::Memory if start.rules.tile_grid().is_some() && !record.algo.holds_one_path() => {
            Some("--algo idastar, which needs almost no memory, or a higher --max-memory")
        }
        Stop::Memory => Some("a higher --max-memory"),
        _ => None,
    }
}

pub fn solutions_heading(count: u128, limit: usize) -> String {
    let at_least = if count == u128::MAX { "at least " } else { "" };
    let cut = if count > limit as u128 {
        format!(", of which the first {limit} (--limit lists more)")
    } else {
        String::new()
    };
    format!("{at_least}{}{cut}:", counted(count, "shortest solution"))
}

/// Each board of `path` as rows of aligned labels, under the move that led to it.
pub fn drawings(path: &[Board], moves: &[String]) -> String {
    let captions = std::iter::once("start".into())
        .chain((1..).zip(moves).map(|(number, step)| format!("move {number}: {step}")));
    path.iter()
        .zip(captions)
        .map(|(board, caption): (_, String)| format!("\n{caption}\n{}", drawing(board)))
        .collect::<Vec<_>>()
        .join("\n")
}

fn drawing(board: &Board) -> String {
    let width = board.labels().map(|label| label.chars().count()).max().unwrap_or(1);
    let shown = |(cell, label)| {
        format!("{:>width$}", if Some(cell) == board.blank() && label == "0" { "." } else { label })
    };
    let cells: Vec<String> = board.labels().enumerate().map(shown).collect();
    cells
        .chunks(board.columns())
        .map(|row| format!("  {}", row.join(" ")))
        .collect::<Vec<_>>()
        .join("\n")
}
