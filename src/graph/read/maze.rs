//! Reads a maze that is drawn in text.
//!
//! | Walls | Floor | Start and goal |
//! |---|---|---|
//! | `%`, as in Berkeley's Pacman | a space, `o` or `G` | `P` and `.` |
//! | `#` or `█` | a space or `.` | `S` and `G`, `S` and `E`, or `A` and `B` |
//!
//! In both, a digit from 1 to 9 is ground that costs so much to step onto.

use super::builder::MAX_NODES;
use super::rows::is_end;
use crate::base::error::Error;
use crate::base::words::{counted, grouped, quote};
use crate::graph::grid::{Layout, Terrain};
use crate::text::lines::Lines;
use crate::text::notes::Notes;
use crate::text::plain::to_plain;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Plain(Terrain),
    Start,
    Goal,
}

fn symbol(character: char, is_pacman: bool) -> Option<Symbol> {
    Some(match (character.to_ascii_uppercase(), is_pacman) {
        ('%', true) | ('#' | '█', false) => Symbol::Plain(Terrain::WALL),
        (' ', _) | ('O' | 'G', true) | ('.', false) => Symbol::Plain(Terrain::FLOOR),
        ('1'..='9', _) => Symbol::Plain(Terrain::ground(character as u8 - b'0')),
        ('P', true) | ('S' | 'A', false) => Symbol::Start,
        ('.', true) | ('G' | 'E' | 'B', false) => Symbol::Goal,
        _ => return None,
    })
}

/// A line of the file, with its number.
type Line = (usize, String);

pub(super) fn read(lines: Lines, notes: &mut Notes) -> Result<Layout, Error> {
    let mut rows = lines_of(lines)?;
    let count = |wall| rows.iter().map(|(_, row)| row.matches(wall).count()).sum::<usize>();
    let is_pacman = count('%') > count('#');
    let is_title = |row: &str| {
        let strange =
            row.chars().filter(|&c| symbol(c, is_pacman).is_none() && c.is_alphabetic()).count();
        let is_size = row.split_whitespace().count() == 2
            && row.trim().chars().all(|c| c.is_ascii_digit() || c == ' ');
        strange > 1 || is_size || row.trim().is_empty() || row.starts_with("```")
    };
    let end = rows.iter().rposition(|(_, row)| !is_title(row)).map_or(0, |last| last + 1);
    let first = rows[..end].iter().position(|(_, row)| !is_title(row)).unwrap_or(0);
    let margins = margins(&rows, first..end);
    let titles = rows.split_off(end).into_iter().chain(rows.drain(..first));
    titles.filter(|(_, row)| !row.trim().is_empty()).for_each(|(line, _)| notes.skip(line));
    join_cells(&mut rows);
    let width = usual_width(&rows)
        .ok_or_else(|| Error::input("there is no maze; draw its walls with `#` or `%`"))?;
    let mut layout = Layout { width, ..Layout::default() };
    for (line, row) in rows.iter().filter(|(_, row)| !row.trim().is_empty() || row.len() >= width) {
        add_row(&mut layout, row, is_pacman).map_err(|error| error.at_line(*line))?;
    }
    if rows.iter().any(|(_, row)| row.chars().take(width).any(|character| character == ' ')) {
        check_margins(&layout, margins).map_err(|error| error.at_line(rows[0].0))?;
    }
    if layout.goals.len() > 1 {
        notes.remark(
            rows[0].0,
            &format!(
                "the maze has {} goals, and a path may end at any of them",
                layout.goals.len()
            ),
        );
    }
    Ok(layout)
}

/// Whether a whole row or column of spaces lies above, below, left of and right of the `maze`.
fn margins(rows: &[Line], maze: Range<usize>) -> [bool; 4] {
    let drawn =
        || rows[maze.clone()].iter().map(|(_, row)| row).filter(|row| !row.trim().is_empty());
    let width = drawn().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    let is_spaces = |at| {
        rows.get(at).is_some_and(|(_, row): &Line| row.len() >= width && row.trim().is_empty())
    };
    [
        maze.start.checked_sub(1).is_some_and(is_spaces),
        is_spaces(maze.end),
        drawn().all(|row| row.starts_with(' ')),
        drawn().all(|row| row.chars().count() > width),
    ]
}

/// Where spaces are floor, a margin of spaces might be floor too. That matters if a path could step into it
/// and come back at another cell.
fn check_margins(layout: &Layout, margins: [bool; 4]) -> Result<(), Error> {
    let (width, cells) = (layout.width, layout.terrain.len());
    let sides = [
        ("above", (0..width).step_by(1)),
        ("below", (cells - width..cells).step_by(1)),
        ("left of", (0..cells).step_by(width)),
        ("right of", (width - 1..cells).step_by(width)),
    ];
    let is_open = |&cell: &usize| layout.terrain[cell] != Terrain::WALL;
    let unclear = sides
        .into_iter()
        .zip(margins)
        .find(|((_, edge), has_margin)| *has_margin && edge.clone().filter(is_open).count() > 1);
    unclear.map_or(Ok(()), |((name, _), _)| {
        Err(Error::input(format!(
            "the spaces {name} the maze could be floor or a margin; \
             remove them, or draw a wall round the maze"
        )))
    })
}

fn lines_of(lines: Lines) -> Result<Vec<Line>, Error> {
    let (memory, mut rows, mut bytes) = (lines.memory, Vec::new(), 0);
    for (number, line) in (1..).zip(lines) {
        let line: String = line?.chars().filter_map(to_plain).collect();
        bytes += line.len() + size_of::<Line>();
        memory.check("the maze", 3 * bytes)?;
        if bytes > MAX_NODES {
            return Err(Error::input(format!("a maze has at most {} cells", grouped(MAX_NODES))));
        } else if is_end(&line) {
            break;
        }
        rows.push((number, line));
    }
    Ok(rows)
}

/// Removes what stands between the cells, as in `# # S` or `#,,S`, and any indent of all the rows.
fn join_cells(rows: &mut [Line]) {
    let filled = |rows: &[Line]| {
        Vec::from_iter(rows.iter().map(|(_, row)| row.clone()).filter(|row| !row.trim().is_empty()))
    };
    let indent = filled(rows)
        .iter()
        .map(|row| row.len() - row.trim_start_matches([' ', '\t']).len())
        .min()
        .unwrap_or(0);
    rows.iter_mut().for_each(|(_, row)| *row = row.get(indent..).unwrap_or_default().into());
    let filled = filled(rows);
    let delimiter = [',', ';', '\t']
        .into_iter()
        .find(|&mark| filled.iter().all(|row| row.trim_end().contains(mark)));
    let is_spaced = filled.iter().all(|row| row.chars().skip(1).step_by(2).all(|c| c == ' '))
        && filled.iter().any(|row| row.contains("# #") || row.contains("% %"));
    for (_, row) in rows {
        if let Some(delimiter) = delimiter {
            *row = row
                .split(delimiter)
                .map(|cell| cell.trim_matches([' ', '"']))
                .map(|cell| if cell.is_empty() { " " } else { cell })
                .collect();
        } else if is_spaced {
            *row = row.chars().step_by(2).collect();
        }
    }
}

/// The width that most rows allow. A row may have spaces after it.
fn usual_width(rows: &[Line]) -> Option<usize> {
    let spans = Vec::from_iter(
        rows.iter().map(|(_, row)| row.trim_end().chars().count()..=row.chars().count()),
    );
    let widths =
        BTreeSet::from_iter(spans.iter().map(|span| *span.start()).filter(|&width| width > 0));
    widths
        .into_iter()
        .rev()
        .take(100)
        .max_by_key(|width| (spans.iter().filter(|span| span.contains(width)).count(), *width))
}

fn add_row(layout: &mut Layout, row: &str, is_pacman: bool) -> Result<(), Error> {
    let (least, most) = (row.trim_end().chars().count(), row.chars().count());
    if !(least..=most).contains(&layout.width) {
        return Err(Error::input(format!(
            "the row has {}, but the others have {}",
            counted(least, "cell"),
            layout.width
        )));
    }
    for character in row.chars().take(layout.width) {
        let cell = layout.terrain.len() as u32;
        let Some(symbol) = symbol(character, is_pacman) else {
            let known =
                if is_pacman { "`%`, space, `P`, `.`" } else { "`#`, space, `.`, `S`, `G`" };
            return Err(Error::input(format!(
                "{} has no meaning in a maze; use {known} and the digits 1 to 9",
                quote(&character.to_string())
            )));
        };
        if symbol == Symbol::Start && layout.start.replace(cell).is_some() {
            return Err(Error::input("the maze has a second start"));
        }
        layout.goals.extend((symbol == Symbol::Goal).then_some(cell));
        layout.terrain.push(if let Symbol::Plain(terrain) = symbol {
            terrain
        } else {
            Terrain::FLOOR
        });
    }
    Ok(())
}
