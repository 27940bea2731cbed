// Draws a search tree as it is after some number of steps, with its root at the top.
// In this file, a node's `number` is its index in the tree's list of nodes.

import { lastOf } from "shared/arrays.js";
import { setChildren, svg } from "shared/dom.js";
import { counted, rounded } from "shared/words.js";

/** @import { Drawing } from "shared/types.js" */
/** @import { SearchTree, TreeNode } from "playground/types.js" */

/** The size of one character in the tree's monospaced font, in pixels. */
const LETTER = { width: 6.7, height: 13 };
const TREE_GAP = { across: 8, down: 18 };
/** A board with more cells does not fit in a node. It is shown in the node's tooltip instead. */
const MOST_CELLS_IN_A_NODE = 25;

/**
 * Returns the CSS class of each node just before step `position`. Nodes that the search has not
 * generated yet are left out. A node is "dropped" if it is neither expanded nor on an open list.
 * @param {SearchTree} tree
 * @param {number} position
 * @param {boolean} showsPath Whether to highlight the path that the search found.
 * @returns {Map<number, string>}
 */
export function nodeKinds({ nodes, steps }, position, showsPath) {
  const step = steps[position];
  const [first, end] = step?.nodes ?? [lastOf(steps).nodes[0], nodes.length];
  const kinds = new Map(nodes.slice(first, end).map((_, index) => [first + index, "dropped"]));
  /** @type {(numbers: number[], kind: string) => void} */
  const mark = (numbers, kind) =>
    numbers.forEach((number) => kinds.has(number) && kinds.set(number, kind));
  for (const isBackward of [false, true]) {
    const latest = steps
      .slice(0, position + 1)
      .findLast(({ open }) => nodes[open[0]].is_backward === isBackward);
    mark(latest?.open ?? [], "open");
  }
  mark(
    steps.slice(0, position).map(({ open }) => open[0]),
    "expanded",
  );
  if (step) mark([step.open[0]], "next");
  if (showsPath)
    mark(
      [...kinds.keys()].filter((number) => nodes[number].is_on_path),
      "on-path",
    );
  return kinds;
}

/**
 * Gives each leaf a column of its own, and centres each parent over its first and last child.
 * Returns the column of each node, indexed by its number, and the number of leaves.
 * @param {TreeNode[]} nodes
 * @param {number[]} shown The numbers of the nodes to draw.
 */
function treeColumns(nodes, shown) {
  /** @type {Map<number | null, number[]>} The roots are listed as the children of null. */
  const children = new Map([null, ...shown].map((number) => [number, []]));
  for (const number of shown) children.get(nodes[number].parent)?.push(number);
  /** @type {number[]} */
  const columns = [];
  let leaves = 0;
  /** @type {(number: number) => number} */
  const place = (number) => {
    const below = children.get(number)?.map(place) ?? [];
    columns[number] = below.length > 0 ? (below[0] + lastOf(below)) / 2 : leaves++;
    return columns[number];
  };
  children.get(null)?.forEach(place);
  return { columns, leaves };
}

/**
 * Returns the lines of text in a node: the rows of its board, and then its costs.
 * @param {Drawing} board
 * @param {TreeNode} node
 */
function nodeLines({ labels, blank }, node) {
  const widest = Math.max(...labels.map((text) => text.length));
  const cell = (/** @type {string} */ text) => (text === blank ? "·" : text).padStart(widest);
  const rows = node.board.split("/").map((row) => row.split(" ").map(cell).join(" "));
  const costs = Object.entries({ g: node.g, h: node.h, f: node.f }).flatMap(([letter, value]) =>
    value == null ? [] : letter + rounded(value, 4),
  );
  const side = node.is_backward && node.depth === 0 ? ["goal"] : [];
  return [...(labels.length <= MOST_CELLS_IN_A_NODE ? rows : []), [...costs, ...side].join(" ")];
}

/**
 * Draws the tree into `area`. It then scrolls to the next node to be expanded, or to the end of the
 * path if the search is over.
 * @param {HTMLElement} area
 * @param {Drawing} board
 * @param {TreeNode[]} nodes
 * @param {Map<number, string>} kinds The nodes to draw, from `nodeKinds`.
 */
export function drawTree(area, board, nodes, kinds) {
  const shown = [...kinds.keys()];
  const { columns, leaves } = treeColumns(nodes, shown);
  const lines = shown.map((number) => nodeLines(board, nodes[number]));
  const width = 8 + LETTER.width * Math.max(...lines.flat().map((line) => line.length));
  const height = 6 + LETTER.height * lines[0].length;
  const x = (/** @type {number} */ number) => (columns[number] + 0.5) * (width + TREE_GAP.across);
  const y = (/** @type {number} */ number) =>
    TREE_GAP.across + nodes[number].depth * (height + TREE_GAP.down);
  const edges = shown.map((number) => {
    const { parent } = nodes[number];
    if (parent === null) return "";
    return `M${x(parent)},${y(number) - TREE_GAP.down}v${TREE_GAP.down / 2}H${x(number)}V${y(number)}`;
  });
  /** @type {(number: number, index: number) => SVGElement} */
  const drawNode = (number, index) =>
    svg(
      "g",
      { class: `node ${kinds.get(number)}`, transform: `translate(${x(number)} ${y(number)})` },
      svg("title", {}, nodes[number].board),
      svg("rect", { x: -width / 2, width, height, rx: 4 }),
      lines[index].map((line, row) => svg("text", { y: (row + 1) * LETTER.height }, line)),
    );
  const size = {
    width: leaves * (width + TREE_GAP.across),
    height: Math.max(...shown.map(y)) + height + TREE_GAP.across,
  };
  setChildren(
    area,
    svg(
      "svg",
      { ...size, role: "img", "aria-label": `A tree of ${counted(shown.length, "board")}` },
      svg("path", { d: edges.join("") }),
      shown.map(drawNode),
    ),
  );
  const focus =
    shown.findLast((number) => ["next", "on-path"].includes(kinds.get(number) ?? "")) ?? shown[0];
  area.scrollTo(x(focus) - area.clientWidth / 2, y(focus) + height - area.clientHeight * 0.7);
}
