// The measurements that `search lesson` writes into the page. Only the type checker reads this file.
// `src/lesson/assemble.rs` writes the whole, and `src/lesson/pictures/` each picture.

import type { CatalogueData, Drawing, Run } from "shared/types.js";

export interface Lesson {
  version: string;
  machine: string;
  run_limit_seconds: number;
  catalogue: CatalogueData;
  /** The board that the user gave on the command line, if any. */
  yours: StudiedBoard | null;
  race: Picture & Race;
  frontiers: Picture & Frontiers;
  cost: Picture & Cost;
  memory: Picture & Memory;
  threads: Picture & Threads;
  grid_solution: Picture & Solution;
  ring_solution: Picture & Solution;
  trade: Picture & { runs: Run[] };
  two_ends: Picture & { runs: (Run & { must_expand?: number })[] };
}

/** A board, and the result of trying to solve it. */
export interface StudiedBoard extends Drawing {
  /** The number of moves in a shortest solution, if one was found. */
  length: number | null;
  is_unsolvable: boolean;
  /** Why no solution was found. */
  reason: string | null;
}

/** The fields that every picture has. */
export interface Picture {
  /** Every picture that reads `length` is given a board that was solved. */
  board: StudiedBoard & { length: number };
  is_yours: boolean;
  /** Why the picture cannot use the user's board, if it cannot. */
  passed_over: string | null;
  commands: string[];
}

/** In the race, a state is given by its index in `states`. The start has index 0. */
export interface Race {
  states: { labels: string[]; g: number; h: number; neighbours: number[] }[];
  goal: number;
  runners: Runner[];
}

/** One strategy's search in the race. */
export interface Runner {
  algo: string;
  /** The states in the order in which they were expanded. */
  steps: { state: number; is_backward: boolean }[];
  /** The solution, or null if the search was cut off before it found one. */
  path: number[] | null;
  /** How many steps the search takes when it is not cut off, if that is known. */
  needed: number | null;
}

export interface Frontiers {
  /** The number of boards at each depth from the start. */
  counts: number[];
  one_ended: Run;
  two_ended: Run;
}

export interface Cost {
  /** The solution lengths of the boards that were tried, in rising order. */
  lengths: number[];
  /** For each strategy, one run for each length. The list ends early if a run was stopped. */
  series: Run[][];
}

export interface Memory {
  bfs: SampledRun;
  /** The runs of A* and IDA* with each heuristic. */
  guided: {
    heuristic: string;
    /** The heuristic's value for the start board. */
    estimate: number;
    /** Whether IDA* used move pruning and lookahead. */
    is_pruned: boolean;
    astar: SampledRun;
    idastar: SampledRun;
  }[];
  /** The heuristics that could not be used on this board. */
  missing: [heuristic: string, reason: string][];
  /** Whether IDA* also ran a small breadth-first search, in case there is no solution. */
  has_exhaustion_check: boolean;
}

/** A run, with the memory that it held after each level or pass. */
export type SampledRun = Run & { samples: { seconds: number; bytes: number }[] };

export interface Threads {
  cores: number;
  /** A level with fewer boards than this is expanded by one thread. */
  shared_from_width: number;
  /** The number of boards in each level. */
  widths: number[];
  /** One entry for each number of threads, beginning with one thread. */
  series: LevelTimes[];
}

export interface LevelTimes {
  threads: number;
  /** The time taken to expand each level. */
  seconds: number[];
}

export interface Solution {
  /** The labels of each board on the path. */
  path: string[][];
  moves: string[];
}
