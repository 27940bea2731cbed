//! Attaches move costs to a puzzle's rules. The costs come from a puzzle file, or from a rule that the user
//! names with `--cost`: a move costs its tile's number (`tile`), the number of pancakes that it turns over
//! (`flip`), or 1 (`unit`). A rule that does not suit the puzzle is refused.

use super::costs::MoveCosts;
use super::rules::{Code, Moves, NamedMove, Rules};
use crate::CostRule;
use crate::base::error::Error;

impl Rules {
    /// The same puzzle with these `costs`. If every move costs 1, it has none.
    pub fn with_costs(self, costs: MoveCosts) -> Result<Self, Error> {
        let mut all = Vec::new();
        match &self.moves {
            Moves::Permute(moves) => {
                all.extend((0..moves.len()).map(|number| costs.named_move(number)))
            }
            Moves::Slide(graph) => {
                // The cheapest and the dearest slide of each tile are enough to judge by.
                let edges = || {
                    (0..graph.cells()).flat_map(|from| {
                        graph.neighbours(from).iter().map(move |&to| (from, to.into()))
                    })
                };
                for tile in (1..self.labels.len()).map(|code| code as Code) {
                    let slides = || edges().map(|(from, to)| costs.slide(tile, from, to));
                    all.extend(
                        [
                            slides().reduce(f64::min),
                            slides().filter(|&cost| cost > 0.0).reduce(f64::min),
                            slides().reduce(f64::max),
                        ]
                        .into_iter()
                        .flatten(),
                    );
                }
            }
        }
        costs.model.check_holds(8, all.iter().copied())?;
        Ok(Self { costs: all.iter().any(|&cost| cost != 1.0).then_some(costs), ..self })
    }

    /// The same puzzle with the costs of `rule`. Fails if the rule does not apply to it.
    pub fn with_cost_rule(&self, rule: CostRule) -> Result<Self, Error> {
        let refuse = |need: &str| {
            Error::unsupported(format!(
                "the cost `{rule}` needs {need}, which {} does not have",
                self.name
            ))
        };
        let is_changed = rule != CostRule::Unit || self.costs.is_some();
        let plain = Self { costs: None, cost_rule: is_changed.then_some(rule), ..self.clone() };
        match (rule, &self.moves) {
            (CostRule::Unit, _) => Ok(plain),
            (CostRule::Tile, moves) => {
                let tiles =
                    self.labels[1..].iter().map(|label| label.parse::<u32>().ok().map(f64::from));
                match (moves, std::iter::once(Some(1.0)).chain(tiles).collect()) {
                    (Moves::Slide(graph), Some(numbers)) => {
                        plain.with_costs(MoveCosts::of_slides(graph, numbers, &|_, _| 1.0))
                    }
                    _ => Err(refuse("numbered tiles that slide")),
                }
            }
            (CostRule::Flip, Moves::Permute(moves)) => {
                let turned = |named: &NamedMove| {
                    let count = usize::from(named.sources[0]) + 1;
                    (named.sources == NamedMove::flip(count, named.sources.len()).sources)
                        .then_some(count as f64)
                };
                let costs = moves
                    .iter()
                    .map(turned)
                    .collect::<Option<_>>()
                    .ok_or_else(|| refuse("pancake flips"))?;
                plain.with_costs(MoveCosts::of_named_moves(costs))
            }
            (CostRule::Flip, Moves::Slide(_)) => Err(refuse("pancake flips")),
        }
    }
}
