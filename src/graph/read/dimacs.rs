//! Reads a graph in the format of the 9th DIMACS Implementation Challenge.
//!
//! ```text
//! c a comment
//! p sp 3 2        the numbers of nodes and arcs; this line may be missing
//! a 1 2 17        an arc from node 1 to node 2 that costs 17
//! ```

use super::builder::{GraphBuilder, MAX_EDGES, MAX_NODES, NumericLine, too_large};
use super::rows::{SAMPLE_LINES, is_end};
use crate::base::error::Error;
use crate::base::words::{counted, grouped, quote};
use crate::graph::network::Network;
use crate::text::lines::Lines;
use crate::text::notes::Notes;
use crate::text::numbers::decimal_number;

/// Whether a line near the top is a `p` line or an arc. No line is consumed.
pub(super) fn is_dimacs(lines: &mut Lines) -> bool {
    let is_typical = |line: &str| match Vec::from_iter(line.split_whitespace().take(5))[..] {
        ["p" | "P", "sp" | "SP", _, _] => true,
        ["a" | "A", from, to, _] => from.parse::<u64>().and(to.parse::<u64>()).is_ok(),
        _ => false,
    };
    (0..SAMPLE_LINES)
        .map_while(|ahead| lines.peek(ahead).map(is_typical))
        .any(|is_typical| is_typical)
}

struct Reader {
    builder: GraphBuilder,
    /// The numbers of nodes and arcs that the `p` line gives.
    declared: Option<[usize; 2]>,
    form: NumericLine,
}

pub(super) fn read(
    mut lines: Lines,
    mut builder: GraphBuilder,
    notes: &mut Vec<String>,
) -> Result<Network, Error> {
    builder.is_directed = true;
    let form =
        NumericLine { letter: Some(b'a'), delimiter: None, has_cost: true, greatest: u32::MAX };
    let (mut reader, mut skipped) = (Reader { builder, declared: None, form }, Notes::default());
    loop {
        reader.builder.add_quickly(&mut lines, reader.form);
        let number = lines.number();
        let Some(line) = lines.next().transpose()?.filter(|line| !is_end(line)) else { break };
        if !reader.take(&line).map_err(|error| error.at_line(number))? {
            skipped.skip(number);
        }
    }
    notes.extend(skipped.sentences());
    reader.finish(lines.number() - 1)?.finish(notes)
}

impl Reader {
    /// Reads one line. Returns false if it is a title.
    fn take(&mut self, line: &str) -> Result<bool, Error> {
        let whole = |word: &str| {
            word.parse::<u64>()
                .map_err(|_| Error::input(format!("{} is not a whole number", quote(word))))
        };
        let is_first = self.declared.is_none() && self.builder.count == 0;
        match Vec::from_iter(line.split_whitespace().take(5))[..] {
            [] | ["c" | "C", ..] => {}
            [first, ..] if first.starts_with(['#', '%']) => {}
            ["p" | "P", _, nodes, arcs] if is_first => {
                let [nodes, arcs] = [whole(nodes)?, whole(arcs)?]
                    .map(|count| usize::try_from(count).unwrap_or(usize::MAX));
                if nodes > MAX_NODES || arcs > MAX_EDGES {
                    return Err(too_large());
                }
                (self.declared, self.form.greatest) = (Some([nodes, arcs]), nodes as u32);
            }
            ["a" | "A", from, to, cost] => {
                let (from, to) = (whole(from)?, whole(to)?);
                if let Some([nodes, _]) =
                    self.declared.filter(|&[nodes, _]| from.max(to) > nodes as u64)
                {
                    return Err(Error::input(format!(
                        "there is no node {}, since the `p` line gives {nodes}",
                        from.max(to)
                    )));
                }
                let no_number =
                    || Error::input(format!("the cost {} is not a number", quote(cost)));
                self.builder.add(
                    &from.to_string(),
                    &to.to_string(),
                    decimal_number(cost).ok_or_else(no_number)?,
                )?;
            }
            [first, ..] if is_first && first.len() > 1 => return Ok(false),
            _ => {
                return Err(Error::input(format!(
                    "{} is not an arc; write `a FROM TO COST`",
                    quote(line.trim())
                )));
            }
        }
        Ok(true)
    }

    /// Checks the counts of the `p` line, and only then adds the nodes that have no arc.
    fn finish(self, last_line: usize) -> Result<GraphBuilder, Error> {
        let Self { mut builder, declared: Some([nodes, arcs]), .. } = self else {
            return Ok(self.builder);
        };
        if builder.count != arcs {
            let cause = if builder.count < arcs { ", so it may be cut short" } else { "" };
            let fault = format!(
                "the `p` line gives {}, but the file has {}{cause}",
                counted(arcs, "arc"),
                grouped(builder.count)
            );
            return Err(Error::input(fault).at_line(last_line));
        }
        builder.check_size(nodes.saturating_sub(builder.names.len()))?;
        let first = u32::from(builder.names.find("0").is_none());
        for number in first..first + nodes as u32 {
            builder.names.add_number(number);
        }
        Ok(builder)
    }
}
