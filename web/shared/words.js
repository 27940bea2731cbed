// Names, numbers and sentences that the pictures share.

import { html } from "shared/dom.js";

export const STRATEGIES = {
  bfs: { name: "BFS", colour: "vermilion", shape: "circle" },
  bidir: { name: "Bidirectional BFS", colour: "orange", shape: "square" },
  astar: { name: "A*", colour: "blue", shape: "triangle" },
  idastar: { name: "IDA*", colour: "green", shape: "diamond" },
  baestar: { name: "BAE*", colour: "purple", shape: "wedge" },
  dfs: { name: "Depth-first", colour: "vermilion", shape: "wedge" },
  iddfs: { name: "Iterative deepening", colour: "green", shape: "wedge" },
  greedy: { name: "Greedy", colour: "vermilion", shape: "square" },
  beam: { name: "Beam", colour: "green", shape: "circle" },
  anytime: { name: "Anytime", colour: "purple", shape: "diamond" },
};

export const HEURISTICS = {
  zero: { name: "Zero", idea: "is 0 for every board" },
  misplaced: {
    name: "Misplaced",
    idea: "counts the tiles that are out of place, divides by the most that one move shifts, and rounds up",
  },
  gap: {
    name: "Gap",
    idea: "counts the neighbours that are not neighbours in the goal, divides by the most pairs that one move parts, and rounds up; a wrong first or last cell counts too, where that does not raise the divisor",
  },
  distance: {
    name: "Distance",
    idea: "adds up the fewest moves that would take each tile, by itself, to a cell where it may end",
  },
  conflict: {
    name: "Conflicts",
    idea: "adds to the Manhattan distance the moves that tiles need to get past each other",
  },
  pdb: { name: "Patterns", idea: "looks groups of tiles up in tables, the pattern databases" },
  "pdb-large": { name: "Large patterns", idea: "looks larger groups of tiles up in tables" },
};

/**
 * @param {Drawing} board
 * @param {string} heuristic
 * @returns {{ name: string, idea: string }}
 */
export function heuristicOn(board, heuristic) {
  const idea =
    "adds up the rows and columns between each tile and its place: the Manhattan distance";
  return board.is_grid && heuristic === "distance"
    ? { name: "Manhattan", idea }
    : HEURISTICS[heuristic];
}

export const nameOf = (run) => STRATEGIES[run.algo].name;
export const isStopped = (run) => run.status === "stopped";

export const grouped = (number) => number.toLocaleString("en-US");
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
export const rounded = (number, digits = 3) =>
  number.toLocaleString("en-US", { maximumSignificantDigits: digits });
export const percent = (share) => `${rounded(100 * share, 2)}%`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Each of `units` is a thousand times the one before. */
function inUnits(amount, units) {
  const thousands = Math.floor(Math.log10(Number(amount.toPrecision(3))) / 3);
  const power = Math.max(0, Math.min(thousands, units.length - 1));
  return rounded(amount / 1000 ** power) + units[power];
}

export const brief = (count) => inUnits(count, ["", "k", "M", "G"]);
export const bytes = (count) => inUnits(count, ["\u00a0B", "\u00a0kB", "\u00a0MB", "\u00a0GB"]);
export const duration = (seconds) =>
  seconds === 0 ? "0" : inUnits(seconds * 1e9, ["\u00a0ns", "\u00a0µs", "\u00a0ms", "\u00a0s"]);

/**
 * The engine's sentence, with quotation marks for the backticks of a terminal.
 * @param {string} text
 */
export const inProse = (text) => text.replace(/`([^`]*)`/g, "“$1”");

/** @param {string[]} commands */
export function commandsView(commands, title = "To get the same counts:") {
  const lines = commands.map((command) => html("code", {}, command));
  return html("p", { class: "commands" }, title, lines);
}

/** @param {{ g: number, h?: number, f?: number }} costs */
export function costsView({ g, h, f }) {
  const terms = Object.entries({ g, h, f }).filter(([, value]) => value != null);
  return terms.map(([letter, value], index) => [
    index > 0 && ", ",
    html("i", {}, letter),
    "\u00a0=\u00a0",
    html("b", {}, rounded(value, 4)),
  ]);
}
