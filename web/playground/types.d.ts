// The messages between the playground and its engine. Only the type checker reads this file.
// The engine's side is in `src/playground/`, beginning with `answer.rs`.

import type { Catalogue } from "shared/catalogue.js";
import type { CatalogueData, Drawing, Run } from "shared/types.js";

/** For each task that a request can name, the engine's answer. */
export interface Answers {
  "set up": SetUpAnswer;
  deal: { puzzle: string; start: string };
  moves: { moves: Move[]; is_solved: boolean };
  best: Run;
  search: SearchResult;
  question: Question;
  mark: { is_right: boolean; reason: string };
}

/** A task and its options. The options are named as on the command line, and the engine checks them. */
export interface Request<Task extends keyof Answers = keyof Answers> {
  task: Task;
  [option: string]: string | number | boolean | null | undefined;
}

/** A reply has either an answer or an error message, and never both. */
export type Reply<Answer> =
  { answer: Answer; error?: undefined } | { answer?: undefined; error: string };

/** The worker sends any number of progress reports, and then one reply or one report of a crash. */
export type WorkerMessage = { news: string } | { crash: string } | Reply<unknown>;

export interface SetUpAnswer {
  board: Drawing;
  catalogue: CatalogueData;
  /** The strategies that can search this board, and the settings that each one takes. */
  strategies: { algo: string; heuristic: boolean; weight: boolean; width: boolean }[];
  /** The heuristics that work on this board. */
  heuristics: string[];
  /** The default heuristic, which is a simple one that needs no tables. */
  plain: string;
}

/** A board that the engine has accepted. Section 1 gives this to the other sections. */
export interface SetUp extends Omit<SetUpAnswer, "catalogue"> {
  catalogue: Catalogue;
  /** The options that name this board in a request. */
  request: { puzzle: string; start: string; goal: string; file?: string };
}

/** A legal move, and the board that it leads to. */
export interface Move {
  name: string;
  /** The cell of the tile that slides. It is null in a puzzle that has named moves. */
  cell: number | null;
  /** On a grid, the way that the tile slides: U, D, L or R. */
  direction: string | null;
  board: string;
  labels: string[];
}

export interface SearchResult {
  record: Run;
  /** It is null if no trace was asked for, or if the strategy cannot be traced. */
  tree: SearchTree | null;
  /** The shell command that runs the same search. */
  command: string;
}

/** The first steps of a search. A node is given by its index in `nodes`. */
export interface SearchTree {
  nodes: TreeNode[];
  steps: TreeStep[];
}

/** The state of a search just before one expansion. */
export interface TreeStep {
  /** The open list. Its first node is the one that is about to be expanded. */
  open: number[];
  /** The true length of the open list, since `open` may have been cut short. */
  frontier: number;
  /** The range of the nodes that exist so far. Each pass of iterative deepening begins a new one. */
  nodes: [first: number, end: number];
}

export interface TreeNode {
  board: string;
  parent: number | null;
  /** Whether it belongs to the search from the goal. */
  is_backward: boolean;
  /** The moves from its side's end. */
  depth: number;
  g: number;
  h: number | null;
  f: number | null;
  is_on_path: boolean;
}

/** An exercise has either a `board` whose h is asked for, or an `open` list to choose from. */
export interface Question {
  board?: string;
  open?: Pick<TreeNode, "board" | "g" | "h">[];
}
