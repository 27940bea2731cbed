//! A solution in words.

use std::collections::HashSet;

use hopsearch::{Board, Notation, Outcome, Side, Solution, Stop};

use crate::output::record::Record;
use crate::output::{bytes, counted, grouped, seconds};

/// Setup shorter than this is not worth a mention.
const NOTABLE_SETUP_SECONDS: f64 = 0.005;

/// For a board on its own.
pub fn full(record: &Record, solution: &Solution, moves: &[String]) -> String {
    let mut lines = vec![
        ("puzzle", record.puzzle.clone()),
        ("start", record.start.clone()),
        ("goal", record.goal.clone()),
        ("algorithm", format!("{}, {}", record.method(), counted(record.threads as u64, "thread"))),
        ("result", verdict(record)),
    ];
    if !moves.is_empty() {
        lines.push(("moves", moves.join(" ")));
    }
    if let Outcome::Stopped { cause, .. } = solution.outcome {
        lines.extend(depth_reached(solution).map(|depth| ("reached", depth)));
        lines.extend(advice(cause, record).map(|advice| ("try", advice.into())));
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

/// Adds the tile's cell, as in `W@3`, to each move whose label could name another tile too.
pub fn with_cells(path: &[Board], mut moves: Vec<String>, notation: Notation) -> Vec<String> {
    let is_distinct =
        |board: &Board| board.labels().collect::<HashSet<_>>().len() == board.labels().len();
    if path.first().is_none_or(is_distinct) {
        return moves;
    }
    for (step, name) in path.windows(2).zip(&mut moves) {
        let is_namesake = |other: &Board| {
            *other != step[1]
                && step[0].name_move(other, notation).is_ok_and(|other| other == *name)
        };
        if let Some(cell) = step[1].blank().filter(|_| step[0].neighbours().iter().any(is_namesake))
        {
            *name += &format!("@{cell}");
        }
    }
    moves
}

fn verdict(record: &Record) -> String {
    let reason = record.reason.as_deref().unwrap_or_default();
    match (record.length, record.lower_bound) {
        (Some(length), _) => format!("solved in {}", counted(length as u64, "move")),
        (None, Some(bound)) => format!(
            "stopped: {reason}; no solution is shorter than {}",
            counted(bound as u64, "move")
        ),
        (None, None) => format!("unsolvable: {reason}"),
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

fn advice(cause: Stop, record: &Record) -> Option<&'static str> {
    match cause {
        Stop::WillNotFit { .. } => Some(
            "--algo auto, bidir or idastar, which need no bit for every board, or a higher --max-memory",
        ),
        Stop::Memory if record.puzzle.starts_with("sliding") && record.algo != "idastar" => {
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
