//! [`Puzzle`]: a built-in puzzle or one from a TOML file. It reads boards and goals from text, and
//! supplies the default ones.

use super::gallery::gallery_file;
use crate::CostRule;
use crate::board::puzzle::rules::{BLANK, Code, MAX_CELLS, Rules};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::read;
use super::read::{BoardEntry, Entries};
use crate::base::error::Error;
use crate::board::puzzle::board::{Board, BoardInstance, Goal};
use crate::board::puzzle::family::{Family, RulesCache};
use crate::board::puzzle::goals::StandardGoal;
use crate::solver::Notation;
use crate::text::lines::{Lines, MAX_INPUT_BYTES};
use crate::text::read_options::{ReadOptions, Tag};

/// A puzzle: `sliding`, `sliding:RxC`, `grasshopper`, `grasshopper:N`, `pancake:N`, one of the gallery
/// such as `frogs`, or one from a TOML file.
///
/// It reads boards and goals, and prints as its name.
///
/// ```
/// use hopsearch::Puzzle;
///
/// let puzzle: Puzzle = "sliding".parse()?;
/// let start = puzzle.board("[[4, 1, 2], [5, 0, 3]]")?;
/// assert_eq!(start.to_string(), "4 1 2/5 0 3");
/// assert_eq!(puzzle.goal(&start, None)?.to_string(), "1 2 3/4 5 0");
/// # Ok::<(), hopsearch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) family: Family,
    rules: RulesCache,
    /// The start and the goal that a puzzle file gives.
    start: Option<Board>,
    goal: Option<Goal>,
}

impl Puzzle {
    /// The longest input that [`board`](Self::board) and [`boards`](Self::boards) take: 64 MiB.
    pub const MAX_INPUT_BYTES: usize = MAX_INPUT_BYTES;

    /// Reads a puzzle file, in any usual encoding. `name` is what the puzzle is called in output.
    ///
    /// ```
    /// let file = r#"
    ///     start = "W W _ B B"
    ///     goal = "B B _ W W"
    ///     blank = "_"
    ///     slide.steps = [1, 2]
    /// "#;
    /// let frogs = hopsearch::Puzzle::from_toml("frogs", file.as_bytes())?;
    /// assert_eq!(frogs.start()?.neighbours().len(), 4);
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    pub fn from_toml(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_lines(name, Lines::of(bytes)?)
    }

    pub(crate) fn from_lines(name: &str, lines: Lines) -> Result<Self, Error> {
        let (start, goal) = super::puzzle_file::read(name, lines)?;
        Ok(Self {
            family: Family::File(Arc::clone(&start.rules)),
            rules: RulesCache::default(),
            start: Some(start),
            goal,
        })
    }

    /// The same puzzle, with the costs that `rule` gives its moves. It fails if the rule does not apply.
    ///
    /// ```
    /// use hopsearch::{CostRule, Puzzle, Solver};
    ///
    /// let puzzle = "sliding".parse::<Puzzle>()?.with_cost(CostRule::Tile)?;
    /// let start = puzzle.board("2 3 6/1 0 7/4 8 5")?;
    /// assert_eq!(Solver::default().solve(&start, &puzzle.goal(&start, None)?)?.cost, Some(63.0));
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    pub fn with_cost(self, rule: CostRule) -> Result<Self, Error> {
        let rules = Arc::new(
            Rules { name: self.to_string(), ..Rules::clone(&self.origin()?.rules) }
                .with_cost_rule(rule)?,
        );
        let Some(start) = self.start else {
            return Ok(Self { rules: RulesCache::with_cost_rule(rule), ..self });
        };
        Ok(Self {
            start: Some(Board { rules: Arc::clone(&rules), ..start }),
            family: Family::File(rules),
            rules: RulesCache::default(),
            goal: self.goal,
        })
    }

    /// The puzzle that `board` belongs to.
    pub(crate) fn of(board: &Board) -> Self {
        let built_in =
            board.puzzle_name().parse().ok().filter(|_| board.rules.has_numbered_tiles());
        let family = built_in.unwrap_or_else(|| Family::File(Arc::clone(&board.rules)));
        Self { family, rules: RulesCache::holding(&board.rules), start: None, goal: None }
    }

    /// Reads one board in any layout: `1 2 3/4 0 5`, `123405`, nested brackets, or one row per
    /// line.
    pub fn board(&self, text: &str) -> Result<Board, Error> {
        read::one_board(text, &self.family, &self.rules)
    }

    /// The board with these labels, in reading order.
    ///
    /// ```
    /// let puzzle: hopsearch::Puzzle = "sliding:2x3".parse()?;
    /// assert_eq!(puzzle.board_from_labels([4, 1, 2, 5, 0, 3])?.to_string(), "4 1 2/5 0 3");
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    pub fn board_from_labels(
        &self,
        labels: impl IntoIterator<Item: fmt::Display>,
    ) -> Result<Board, Error> {
        let labels = labels.into_iter().take(MAX_CELLS + 1).map(|label| label.to_string());
        self.board(&Vec::from_iter(labels).join(" "))
    }

    /// Lazily reads the starts in a file of boards, in order. Boards that the file labels as goals
    /// are left out.
    ///
    /// A bad board yields an error with its line number, and reading continues. The call itself
    /// fails only if the input is too long, is not text, or has nothing like a board in it.
    ///
    /// ```
    /// let puzzle: hopsearch::Puzzle = "sliding".parse()?;
    /// let boards: Vec<_> = puzzle.boards(b"1 2/3 0\n1 1/3 0\n0 1/3 2\n")?.collect();
    /// assert!(boards[0].is_ok() && boards[2].is_ok());
    /// assert_eq!(boards[1].as_ref().unwrap_err().line(), Some(2));
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    pub fn boards(
        &self,
        bytes: &[u8],
    ) -> Result<impl Iterator<Item = Result<Board, Error>> + Send + use<>, Error> {
        Ok(self.entries(Lines::of(bytes)?, ReadOptions::default())?.map(|entry| Ok(entry?.start)))
    }

    /// Like [`boards`](Self::boards), with each board's goal: the one that the file gives it, or
    /// else the puzzle's own.
    ///
    /// ```
    /// let puzzle: hopsearch::Puzzle = "sliding".parse()?;
    /// let (start, goal) = puzzle.boards_with_goals(b"Start: 123405\nGoal: 012345")?.next().unwrap()?;
    /// assert_eq!((start.to_string(), goal.to_string()), ("1 2 3/4 0 5".into(), "0 1 2/3 4 5".into()));
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    pub fn boards_with_goals(
        &self,
        bytes: &[u8],
    ) -> Result<impl Iterator<Item = Result<(Board, Goal), Error>> + Send + use<>, Error> {
        let instances = Instances::new(self, Lines::of(bytes)?, ReadOptions::default())?;
        Ok(instances
            .map(|instance| instance.map(|(BoardInstance { start, goal }, _)| (start, goal))))
    }

    fn entries(&self, lines: Lines, options: ReadOptions) -> Result<Entries, Error> {
        let solved =
            self.sample(options.goal.as_deref()).ok().and_then(|sample| sample.goal.board());
        let solved =
            solved.filter(|solved| !solved.rules.has_blank() && self.family.shape().is_some());
        Entries::new(lines, self.family.clone(), self.rules.clone(), options, solved)
    }

    /// The board to solve when none is given. `sliding:RxC` and `pancake:N` have none.
    pub fn start(&self) -> Result<Board, Error> {
        match &self.family {
            Family::Sliding(None) => self.board("4 5 0/1 2 3"),
            Family::Pancake(None) => self.board("3 7 1 5 2 6 4"),
            Family::Sliding(Some(_)) | Family::Pancake(Some(_)) => Err(Error::input(format!(
                "{self} needs a start board, such as \"{}\"",
                self.origin()?.neighbours().pop().map_or_else(|| "0".to_owned(), |b| b.to_string())
            ))),
            Family::Grasshopper(_) | Family::File(_) => self.origin(),
        }
    }

    /// The board that a census counts from when none is given: the solved board of a sliding
    /// puzzle (2x3 unless it has a size), the sorted stack of pancakes, and the start of any other.
    pub fn origin(&self) -> Result<Board, Error> {
        if let Some(start) = &self.start {
            return Ok(start.clone());
        }
        let order = if let Family::Sliding(_) = self.family {
            StandardGoal::BlankLast
        } else {
            StandardGoal::BlankFirst
        };
        let shape = self.family.usual_shape();
        Ok(Board {
            rules: self.rules.get(&self.family, shape, self.family.usual_first_number()),
            cells: order.cells(shape),
        })
    }

    /// The goal for `start`: the puzzle's own, or the one that `text` gives.
    ///
    /// `text` is `blank-last`, `blank-first`, `snail`, or a board in any layout, in which `?`
    /// matches anything.
    ///
    /// ```
    /// let puzzle: hopsearch::Puzzle = "sliding".parse()?;
    /// let start = puzzle.board("283 104 765")?;
    /// assert_eq!(puzzle.goal(&start, Some("snail"))?.to_string(), "1 2 3/8 0 4/7 6 5");
    /// assert!(puzzle.goal(&start, Some("2 ? ?/? 0 ?/? ? ?"))?.matches(&start));
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    pub fn goal(&self, start: &Board, text: Option<&str>) -> Result<Goal, Error> {
        self.check_owns(start)?;
        let Some(text) = text else { return self.default_goal(start) };
        let read = || read::one_goal(text, &self.family, start);
        match text.trim().parse::<StandardGoal>() {
            Ok(goal) if start.rules.has_numbered_tiles() => Ok(goal.of(start).into()),
            Ok(goal) => read().map_err(|_| {
                Error::input(format!("`{goal}` needs tiles numbered from 1; give a board instead"))
            }),
            Err(unknown_name) => read().map_err(|error| {
                let is_name = start.rules.has_numbered_tiles() && StandardGoal::could_be(text);
                if is_name { unknown_name } else { error.within("in the goal") }
            }),
        }
    }

    /// Plays `moves` from a goal, and returns the resulting board. The goal is the one that `goal`
    /// gives, or else the puzzle's own. On a grid, the moves may name either the tiles or the
    /// directions in which the blank moves.
    ///
    /// ```
    /// let puzzle: hopsearch::Puzzle = "sliding:3x3".parse()?;
    /// assert_eq!(puzzle.scramble("8 5", None)?.to_string(), "1 2 3/4 0 6/7 5 8");
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    pub fn scramble(&self, moves: &str, goal: Option<&str>) -> Result<Board, Error> {
        Ok(self.scramble_in(moves, goal, None)?.0)
    }

    /// Like [`scramble`](Self::scramble), with a last notation to try. Also returns the one that was used.
    pub(crate) fn scramble_in(
        &self,
        moves: &str,
        goal: Option<&str>,
        fallback: Option<Notation>,
    ) -> Result<(Board, Notation), Error> {
        let goal = self.sample(goal)?.goal;
        let solved = goal
            .board()
            .ok_or_else(|| Error::input("a scramble needs a goal without `?` to start from"))?;
        let is_directions = moves.contains(char::is_alphabetic)
            && solved.check_notation(Notation::BlankDirection).is_ok();
        let play = |notation| Ok((solved.replay(moves, &goal, notation)?.pop(), notation));
        let others = is_directions
            .then_some(Notation::BlankDirection)
            .into_iter()
            .chain(fallback.filter(|&notation| notation != Notation::Tile));
        let played = others
            .fold(play(Notation::Tile), |played, notation| played.or_else(|_| play(notation)));
        let (end, notation) = played.map_err(|error: Error| error.within("in the scramble"))?;
        Ok((end.unwrap_or(solved), notation))
    }

    /// An instance with an arbitrary start, for tasks that need only a goal. The goal is read from
    /// `goal`, or else is the puzzle's own. A puzzle with no fixed size takes its size from the
    /// goal.
    pub(crate) fn sample(&self, goal: Option<&str>) -> Result<BoardInstance, Error> {
        let sizing_goal = goal
            .filter(|_| self.family.shape().is_none() || matches!(self.family, Family::Pancake(_)));
        let start =
            sizing_goal.and_then(|text| self.board(text).ok()).map_or_else(|| self.origin(), Ok)?;
        Ok(BoardInstance { goal: self.goal(&start, goal)?, start })
    }

    /// Reads an instance from `start` and `goal`. If either is `None`, the puzzle's default is
    /// used.
    pub(crate) fn board_instance(
        &self,
        start: Option<&str>,
        goal: Option<&str>,
    ) -> Result<BoardInstance, Error> {
        let start = start.map_or_else(|| self.start(), |text| self.board(text))?;
        Ok(BoardInstance { goal: self.goal(&start, goal)?, start })
    }

    /// Whether `text` reads as a board or a goal. A few digits make a small board by chance, as the
    /// mark `0 / 1` does, so those do not count.
    pub(crate) fn looks_like_board(&self, text: &str) -> bool {
        let is_large = |board: Board| board.cells.len() >= 4 || self.family.shape().is_some();
        let is_goal = || self.origin().and_then(|origin| self.goal(&origin, Some(text))).is_ok();
        let has_wildcards = text.contains('?') && text.contains('/');
        text.len() >= 5 && (self.board(text).is_ok_and(is_large) || is_goal() || has_wildcards)
    }

    fn default_goal(&self, start: &Board) -> Result<Goal, Error> {
        match (&self.family, &self.goal) {
            (Family::Sliding(_), _) => Ok(StandardGoal::BlankLast.of(start).into()),
            (Family::Pancake(_), _) => Ok(StandardGoal::BlankFirst.of(start).into()),
            (Family::Grasshopper(_), _) => {
                let descending = (1..start.cells.len()).rev().map(|token| token as Code);
                Ok(start.with_cells([BLANK].into_iter().chain(descending).collect()).into())
            }
            (Family::File(_), Some(goal)) => {
                Ok(Goal { rules: Arc::clone(&start.rules), cells: goal.cells.clone() })
            }
            (Family::File(_), None) => Err(Error::input(format!(
                "{self} has no goal; give one, or add a line `goal = \"…\"` to the file"
            ))),
        }
    }

    fn check_owns(&self, board: &Board) -> Result<(), Error> {
        let rules = &board.rules;
        let is_same_kind = match &self.family {
            Family::Sliding(_) => rules.has_numbered_tiles() && !rules.is_ring,
            Family::Grasshopper(_) => rules.has_numbered_tiles() && rules.is_ring,
            Family::Pancake(_) => {
                rules.name == Family::Pancake(Some(board.cells.len())).to_string()
            }
            Family::File(own) => own == rules,
        };
        if is_same_kind && self.family.shape().is_none_or(|shape| shape == rules.shape()) {
            return Ok(());
        }
        Err(Error::input(format!("the board belongs to {}, not to {self}", rules.name)))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if let Some(file) = gallery_file(name) {
            return Self::from_toml(name, file.as_bytes());
        }
        Ok(Self { family: name.parse()?, rules: RulesCache::default(), start: None, goal: None })
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.family.fmt(formatter)
    }
}

/// Yields the boards of a file, each with its goal. That is the goal in the options if there is
/// one, or else the file's, or else the puzzle's own.
pub(crate) struct Instances {
    pub entries: Entries,
    puzzle: Puzzle,
    goal: Option<String>,
    starts_only: bool,
}

impl Instances {
    pub fn new(puzzle: &Puzzle, lines: Lines, options: ReadOptions) -> Result<Self, Error> {
        Ok(Self {
            goal: options.goal.clone(),
            starts_only: options.starts_only,
            entries: puzzle.entries(lines, options)?,
            puzzle: puzzle.clone(),
        })
    }
}

impl Iterator for Instances {
    type Item = Result<(BoardInstance, Tag), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.entries.next()?.and_then(|BoardEntry { start, goal, tag }| {
            let goal = goal.or_else(|| self.starts_only.then(|| start.clone().into()));
            let goal = goal.map_or_else(|| self.puzzle.goal(&start, self.goal.as_deref()), Ok)?;
            Ok((BoardInstance { start, goal }, tag))
        }))
    }
}
