//! Reads and checks the move costs in a TOML file that defines a puzzle. The table `[costs]` gives a cost to
//! each tile or named move, and the list `costs` in `[slide]` gives one to each way of sliding.

use toml::{Spanned, Value};

use super::moves::Links;
use super::source::{PuzzleKeys, PuzzleSource, SlideKeys};
use crate::base::error::Error;
use crate::base::words::{counted, listed, quote};
use crate::board::puzzle::costs::MoveCosts;
use crate::board::puzzle::rules::{Moves, Rules};

impl PuzzleSource {
    /// The cost of each entry of the list in `[slide]`. It is empty if the file gives none.
    pub fn slide_costs(&self, slide: &SlideKeys) -> Result<Vec<f64>, Error> {
        let Some((costs, (name, entries))) = slide.costs.as_ref().zip(slide.entries()) else {
            return Ok(Vec::new());
        };
        if costs.get_ref().len() != entries {
            let given = counted(costs.get_ref().len(), "cost");
            return Err(self.error(
                costs,
                format!("this gives {given}, but `{name}` lists {entries}; give one for each"),
            ));
        }
        costs.get_ref().iter().map(|cost| self.cost(cost)).collect()
    }

    /// Gives `rules` the costs of the file. `links` are those of its `[slide]`, if it has one.
    pub fn with_costs(
        &self,
        keys: &PuzzleKeys,
        rules: Rules,
        links: Option<Links>,
    ) -> Result<Rules, Error> {
        let in_slide = keys.slide.as_ref().and_then(|slide| slide.get_ref().costs.as_ref());
        let Some(span) = keys.costs.as_ref().map(Spanned::span).or(in_slide.map(Spanned::span))
        else {
            return Ok(rules);
        };
        let (noun, names): (_, Vec<&String>) = match &rules.moves {
            Moves::Slide(_) => ("label", rules.labels.iter().collect()),
            Moves::Permute(moves) => ("move", moves.iter().map(|named| &named.name).collect()),
        };
        let mut costs = vec![1.0; names.len()];
        for (name, cost) in keys.costs.iter().flat_map(Spanned::get_ref) {
            let fault = match names.iter().position(|known| *known == name) {
                Some(0) if rules.has_blank() => format!(
                    "{} is the blank; give costs to the tiles that move into it",
                    quote(name)
                ),
                Some(at) => {
                    costs[at] = self.cost(cost)?;
                    continue;
                }
                None => format!(
                    "there is no {noun} {}; the {noun}s are {}",
                    quote(name),
                    quote(&listed(&names, "and"))
                ),
            };
            return Err(self.error(cost, fault));
        }
        let costs = match rules.graph().zip(links) {
            Some((graph, links)) => {
                MoveCosts::of_slides(graph, costs, &|from, to| links(from, to).unwrap_or(1.0))
            }
            None => MoveCosts::of_named_moves(costs),
        };
        rules.with_costs(costs).map_err(|error| self.locate(&Spanned::new(span, ()), error))
    }

    fn cost(&self, cost: &Spanned<Value>) -> Result<f64, Error> {
        let fault = match *cost.get_ref() {
            Value::Integer(number @ 0..) => return Ok(number as f64),
            Value::Float(number) if (0.0..f64::INFINITY).contains(&number) => {
                return Ok(number.abs());
            }
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            Value::String(ref text) => format!("the text {}", quote(text)),
            ref other => format!("a value of the type {}", other.type_str()),
        };
        Err(self.error(
            cost,
            format!("a cost is a number from 0 up, such as 2 or 1.5, and not {fault}"),
        ))
    }
}
