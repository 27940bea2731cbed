// The messages between the playground and its engine. Only the type checker reads this file.
// The engine's side is in `src/playground/`, beginning with `answer.rs`.

import type { Catalogue } from "shared/catalogue.js";
import type { CatalogueData, Drawing, Run } from "shared/types.js";

/** For each task that a request can name, the engine's answer. */
export interface Answers {
  "set up": SetUpAnswer;
  "set up map": MapAnswer;
  deal: { puzzle: string; start: string };
  moves: { moves: Move[]; is_solved: boolean };
  /** `costs` has the cost of each move of the path. */
  best: { run: Run; costs: number[] };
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

/** The strategies that can search a problem, and the settings that each one takes. */
export interface Menu {
  catalogue: CatalogueData;
  strategies: { algo: string; heuristics: string[]; weight: boolean; width: boolean }[];
  /** The default heuristic, which is a simple one. */
  plain: string;
}

export interface SetUpAnswer extends Menu {
  board: Drawing;
  has_costs: boolean;
}

/** A board, a map or a graph that the engine has accepted. */
export interface Problem extends Omit<Menu, "catalogue"> {
  catalogue: Catalogue;
  is_grid: boolean;
  /** The options that name it in a request. */
  request: Record<string, string | boolean | undefined>;
}

/** Such a board, as the set-up gives it to the other views. */
export type SetUp = Omit<Problem, "is_grid"> & Omit<SetUpAnswer, "catalogue">;

/** A map or a graph, whose nodes are given by their numbers. See `src/graph/outline.rs`. */
export interface MapAnswer extends Menu {
  outline: { kind: "map"; width: number; cells: string; neighbours: number } | GraphOutline;
  start: number;
  goals: number[];
  /** The start and the goal as text. */
  names: string[];
  notes: string[];
}

export interface GraphOutline {
  kind: "graph";
  names: string[];
  edges: [from: number, to: number, cost: number][];
  is_directed: boolean;
  points: number[][] | null;
}

/** One expansion on a map or a graph. */
export type Visit = [
  node: number,
  isBackward: boolean,
  parent: number | null,
  g: number,
  h: number | null,
  f: number | null,
];

/** Draws what a search did, up to some step. */
export interface Display {
  element: HTMLElement;
  steps: number;
  setResult(result: SearchResult | undefined): void;
  showStep(position: number): void;
}

/** A legal move, and the board that it leads to. */
export interface Move {
  name: string;
  /** The cell of the tile that slides. It is null in a puzzle that has named moves. */
  cell: number | null;
  /** On a grid, the way that the tile slides: U, D, L or R. */
  direction: string | null;
  board: string;
  cost: number;
}

export interface SearchResult {
  record: Run;
  has_costs: boolean;
  /** The shell command that runs the same search. */
  command: string;
  /** A traced search of a board has the next three. */
  tree?: SearchTree;
  /** By side, and then by the moves from that side's end: how many boards were expanded. */
  layers?: number[][];
  /** The board at which the two sides met. */
  meeting?: string | null;
  /** A search of a map or a graph has the next two. */
  visits?: Visit[];
  path?: number[];
}

/** The first steps of a search. A node is given by its index in `nodes`. */
export interface SearchTree {
  nodes: TreeNode[];
  /** By side, the open list before the first step. */
  roots: number[][];
  steps: TreeStep[];
}

/** One expansion. */
export interface TreeStep {
  node: number;
  /** The open list of that node's side afterward, in the order of its turns. */
  open: number[];
  /** The range of the nodes that exist by then. Each pass of iterative deepening begins a new one. */
  nodes: [first: number, end: number];
  /** The greatest f, or the greatest depth, that this pass allows. */
  bound: number | null;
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
  is_cut: boolean;
  is_on_path: boolean;
  is_meeting: boolean;
}

/** An exercise has either a `board` whose h is asked for, or an `open` list to choose from. */
export interface Question {
  board?: string;
  open?: Pick<TreeNode, "board" | "g" | "h">[];
}
