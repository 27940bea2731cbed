//! Reads a map in the format of the MovingAI benchmarks (Sturtevant, 2012).
//!
//! ```text
//! type octile
//! height 2
//! width 4
//! map
//! ..@T        `.` and `G` are ground, `S` is swamp, which counts as ground, and `W` is water
//! .GSW        `@` and `O` are out of bounds, and `T` is trees
//! ```

use super::builder::MAX_NODES;
use super::rows::{SAMPLE_LINES, is_end};
use crate::base::error::Error;
use crate::base::words::{counted, grouped, quote};
use crate::graph::grid::{Layout, Terrain};
use crate::text::lines::Lines;
use crate::text::notes::Notes;

fn is_map_line(line: &str) -> bool {
    line.trim().eq_ignore_ascii_case("map")
}

/// The name and the value of a line such as `height 49`.
fn setting(line: &str) -> Option<(String, &str)> {
    line.trim()
        .split_once(char::is_whitespace)
        .map(|(name, value)| (name.to_lowercase(), value.trim()))
}

pub(super) fn is_moving_ai(lines: &mut Lines) -> bool {
    let is_typical = |line: &str| {
        setting(line)
            .is_some_and(|(name, value)| name == "type" && value.eq_ignore_ascii_case("octile"))
    };
    (0..SAMPLE_LINES / 10)
        .map_while(|ahead| lines.peek(ahead).map(is_typical))
        .any(|is_typical| is_typical)
}

pub(super) fn read(lines: Lines, notes: &mut Notes) -> Result<Layout, Error> {
    let memory = lines.memory;
    let mut lines = (1..)
        .zip(lines)
        .filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
    let (mut width, mut height, mut last) = (0, 0, 0);
    for (number, line) in &mut lines {
        let line = line?;
        let size = |value: &str| {
            value.parse::<usize>().map_err(|_| {
                Error::input(format!("{} is not a size", quote(value))).at_line(number)
            })
        };
        last = number;
        match setting(&line) {
            _ if is_map_line(&line) => break,
            Some((name, value)) if name == "width" => width = size(value)?,
            Some((name, value)) if name == "height" => height = size(value)?,
            Some((name, _)) if name == "type" => {}
            _ => notes.skip(number),
        }
    }
    if !(1..=MAX_NODES).contains(&width.saturating_mul(height)) {
        return Err(Error::input(format!(
            "the header must give a `width` and a `height`, of at most {} cells together",
            grouped(MAX_NODES)
        ))
        .at_line(last));
    }
    let mut layout = Layout { width, ..Layout::default() };
    for (number, line) in lines {
        let line = line?;
        if is_end(&line) {
            break;
        }
        add_row(&mut layout, line.trim(), height).map_err(|error| error.at_line(number))?;
        memory.check("the map", 2 * layout.terrain.len())?;
        last = number;
    }
    if layout.height() < height {
        let fault = format!(
            "the map ends after {}, but its height is {height}, so the file may be cut short",
            counted(layout.height(), "row")
        );
        return Err(Error::input(fault).at_line(last));
    }
    Ok(layout)
}

fn add_row(layout: &mut Layout, row: &str, height: usize) -> Result<(), Error> {
    if layout.height() == height {
        return Err(Error::input(format!("the map has more rows than its height of {height}")));
    }
    for symbol in row.chars() {
        layout.terrain.push(match symbol.to_ascii_uppercase() {
            '.' | 'G' | 'S' => Terrain::FLOOR,
            '@' | 'O' | 'T' => Terrain::WALL,
            'W' => Terrain::WATER,
            _ => {
                return Err(Error::input(format!(
                    "{} is no terrain; a map has . G S W @ O and T",
                    quote(&symbol.to_string())
                )));
            }
        });
    }
    if row.len() != layout.width {
        return Err(Error::input(format!(
            "the row has {}, but the width is {}",
            counted(row.len(), "cell"),
            layout.width
        )));
    }
    Ok(())
}
