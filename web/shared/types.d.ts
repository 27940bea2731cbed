// What the engine gives the pages, for the type checker.

type Child = Node | string | number | false | null | undefined | Child[];

/** A puzzle and its start, from `records/drawing.rs`. */
interface Drawing {
  puzzle: string;
  start: string;
  goal: string;
  columns: number;
  is_ring: boolean;
  is_grid: boolean;
  blank: string | null;
  labels: string[];
  rules: string[];
}

/** The command's JSON for one search. */
interface Run {
  status: "solved" | "feasible" | "unsolvable" | "stopped";
  algo: string;
  heuristic?: string;
  weight?: number;
  width?: number;
  length?: number;
  lower_bound?: number;
  reason?: string;
  path?: string[];
  moves?: string[];
  unambiguous_moves?: string[];
  expanded: number;
  generated: number;
  stored: number;
  peak_frontier: number;
  peak_bytes: number;
  seconds: number;
}

/** A board that the engine has accepted, and the `request` that names it. */
interface SetUp {
  request: { puzzle: string; start: string; goal: string; file?: string };
  board: Drawing;
  strategies: { algo: string; heuristic: boolean; weight: boolean; width: boolean }[];
  heuristics: string[];
  plain: string;
}

interface Reply {
  answer?: any;
  error?: string;
}

interface Move {
  name: string;
  cell: number | null;
  direction: string | null;
  board: string;
  labels: string[];
}

/** From `playground/tree.rs`. */
interface SearchTree {
  nodes: TreeNode[];
  steps: { open: number[]; frontier: number; nodes: [number, number] }[];
}

interface TreeNode {
  board: string;
  parent: number | null;
  is_backward: boolean;
  g: number;
  h: number | null;
  f: number | null;
  is_on_path: boolean;
}
