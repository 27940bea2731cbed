// The JSON that the engine gives to both pages. Only the type checker reads this file.

/** A puzzle and its start board. It is written by `src/board/drawing.rs`. */
export interface Drawing {
  puzzle: string;
  start: string;
  goal: string;
  columns: number;
  is_ring: boolean;
  is_grid: boolean;
  /** The label of the blank, if the puzzle has one. */
  blank: string | null;
  /** The label in each cell of the start board. */
  labels: string[];
  /** The rules of the puzzle, as sentences. */
  rules: string[];
}

/** The result of one search, as `search --json` prints it. See `src/records/search.rs`. */
export interface Run {
  /** A "solved" path is proved to be shortest, and a "feasible" path is not. */
  status: "solved" | "feasible" | "unsolvable" | "stopped";
  start: string;
  algo: string;
  heuristic?: string;
  weight?: number;
  width?: number;
  /** The number of moves in the path, if a path was found. */
  length?: number;
  cost?: number;
  /** The index in the path of the state at which the two sides of the search met. */
  meeting?: number;
  lower_bound?: number;
  /** Why the search stopped, or why there is no solution. */
  reason?: string;
  path?: string[];
  moves?: string[];
  /** The moves with a cell added, as in `W@3`, where a label alone could mean several tiles. */
  unambiguous_moves?: string[];
  expanded: number;
  generated: number;
  stored: number;
  peak_frontier: number;
  peak_bytes: number;
  seconds: number;
  levels: Level[];
}

/** A run that found a path. */
export type RunWithLength = Run & { length: number };

/** A finished level of a breadth-first search, or a pass of IDA* whose bound was `depth`. */
export interface Level {
  side: "forward" | "backward";
  depth: number;
  states: number;
}

/** Every strategy and heuristic of the engine. See `src/catalogue.rs` for each field. */
export interface CatalogueData {
  strategies: StrategyEntry[];
  heuristics: HeuristicEntry[];
}

export interface Wording {
  title: string;
  description: string;
}

export interface StrategyEntry extends Wording {
  name: string;
  has_steps: boolean;
  is_anytime: boolean;
  holds_one_path: boolean;
}

export interface HeuristicEntry extends Wording {
  name: string;
  on_grid: Wording | null;
}
