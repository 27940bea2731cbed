//! A built-in heuristic, made ready for one board.

use super::job::Job;
use crate::engine::Meter;
use crate::heuristic::pdb::{Partition, PatternSum, Size};
use crate::heuristic::{BoardHeuristic, Conflict, Distance};
use crate::puzzle::Goal;
use crate::puzzle::completions::Completions;
use crate::report::Stop;

/// The heuristic toward the goal and, for a search from both ends, the one toward the start.
pub(super) struct Ends<H> {
    pub to_goal: H,
    pub to_start: Option<H>,
}

pub(super) enum Guide {
    Distance(Ends<Distance>),
    Conflict(Ends<Conflict>),
    /// Up to 16 cells. Every node of a search carries a cursor for each pattern, so room counts.
    FewPatterns(Ends<PatternSum<3>>),
    ManyPatterns(Ends<PatternSum<5>>),
}

/// Evaluates `$body` with `$ends` bound to the guide's own type, so that its calls are inlined.
macro_rules! with_guide {
    ($guide:expr, $packed:ty, $ends:ident => $body:expr) => {
        // The conditions keep the compiler from building searches that can never run.
        match $guide {
            Guide::Distance($ends) => $body,
            Guide::Conflict($ends) => $body,
            Guide::FewPatterns($ends) if const { <$packed>::CELLS == 16 } => $body,
            Guide::ManyPatterns($ends) if const { <$packed>::CELLS == 25 } => $body,
            _ => unreachable!("the room for patterns follows the packing"),
        }
    };
}
pub(super) use with_guide;

impl Job<'_> {
    /// `None` if the puzzle cannot have this heuristic, or its tables are missing and not to be built.
    pub fn guide(
        &self,
        heuristic: BoardHeuristic,
        two_ended: bool,
        may_build: bool,
    ) -> Result<Option<Guide>, Stop> {
        let Some(graph) = self.start.rules.graph() else { return Ok(None) };
        let labels = self.start.rules.labels.len();
        let start = two_ended.then(|| Goal::from(self.start.clone()));
        let to_start = start.as_ref().map(|start| Completions::new(start, self.start));
        let size = match heuristic {
            BoardHeuristic::Distance => {
                let toward = |target| Distance::new(graph, labels, target);
                return Ok(Some(Guide::Distance(Ends {
                    to_goal: toward(&self.goals),
                    to_start: to_start.as_ref().map(toward),
                })));
            }
            BoardHeuristic::Conflict => {
                let Some(grid) = graph.grid() else { return Ok(None) };
                let toward = |target| Conflict::new(graph, grid, labels, target);
                return Ok(Some(Guide::Conflict(Ends {
                    to_goal: toward(&self.goals),
                    to_start: to_start.as_ref().map(toward),
                })));
            }
            BoardHeuristic::Pdb => Size::Small,
            BoardHeuristic::PdbLarge => Size::Large,
        };
        Ok(match graph.cells() {
            ..=16 => self.pattern_ends(size, start.as_ref(), may_build)?.map(Guide::FewPatterns),
            _ => self.pattern_ends(size, start.as_ref(), may_build)?.map(Guide::ManyPatterns),
        })
    }

    fn pattern_ends<const N: usize>(
        &self,
        size: Size,
        start: Option<&Goal>,
        may_build: bool,
    ) -> Result<Option<Ends<PatternSum<N>>>, Stop> {
        let Some(to_goal) = self.pattern_sum(self.goal, size, may_build)? else { return Ok(None) };
        // Starts differ from board to board, which large tables would not repay.
        let to_start =
            start.map(|start| self.pattern_sum(start, Size::Small, true)).transpose()?.flatten();
        Ok(Some(Ends { to_goal, to_start }))
    }

    fn pattern_sum<const N: usize>(
        &self,
        target: &Goal,
        size: Size,
        may_build: bool,
    ) -> Result<Option<PatternSum<N>>, Stop> {
        let (Some(partition), Some(board)) = (self.partition(target, size), target.board()) else {
            return Ok(None);
        };
        let limits = self.limits().unobserved();
        let databases = self.solver.shelf.fetch(
            &Meter::new(&limits),
            &partition,
            may_build,
            !self.solver.portable,
        )?;
        Ok(databases.map(|databases| PatternSum::new(&partition, databases, &board.cells)))
    }

    pub fn partition(&self, target: &Goal, size: Size) -> Option<Partition> {
        Some(Partition::new(self.start.rules.graph()?.grid()?, target.board()?.blank()?, size))
    }
}
