//! How short `anytime`'s paths get in a fixed time, on two threads and with no cached tables.
//! It prints a Markdown table.

use std::time::Duration;

use hopsearch::{Algorithm, Board, BoardHeuristic, Deal, Error, Goal, Puzzle, Search, Solver};

const PUBLISHED: &[u8] = include_bytes!("boards/korf-felner-24.tsv");
/// The side of a random square board, how many there are, and the seconds for each.
const RANDOM: [(usize, usize, u64); 3] = [(7, 10, 3), (10, 4, 10), (16, 4, 10)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global()?;
    println!(
        "| Boards | Seconds each | Mean length | Over Manhattan distance |\n|---|--:|--:|--:|"
    );
    let puzzle: Puzzle = "sliding:5x5".parse()?;
    let boards: Vec<Board> = puzzle.boards(PUBLISHED)?.collect::<Result<_, _>>()?;
    measure("Korf and Felner's 50", &boards, &puzzle.goal(&boards[0], Some("blank-first"))?, 1)?;
    for (side, count, seconds) in RANDOM {
        let solved = format!("sliding:{side}x{side}").parse::<Puzzle>()?.origin()?;
        let goal = Goal::from(solved.clone());
        let boards = Solver::default().deal(&solved, &goal, Deal::new(count).seed(1))?.boards;
        measure(&format!("{count} random {side}x{side}"), &boards, &goal, seconds)?;
    }
    Ok(())
}

fn measure(name: &str, boards: &[Board], goal: &Goal, seconds: u64) -> Result<(), Error> {
    let (mut moves, mut distance) = (0.0, 0.0);
    for start in boards {
        let solver = Solver::new(Search::new().timeout(Duration::from_secs(seconds)));
        let outcome = solver.clone().algorithm(Algorithm::Anytime).solve(start, goal)?.outcome;
        moves += (outcome.any_path().expect("every solvable grid gets a path").len() - 1) as f64;
        let estimate = solver.heuristic(BoardHeuristic::Distance).estimate(start, goal)?;
        distance += f64::from(estimate.expect("it needs no tables"));
    }
    println!(
        "| {name} | {seconds} | {:.1} | {:.2} |",
        moves / boards.len() as f64,
        moves / distance
    );
    Ok(())
}
