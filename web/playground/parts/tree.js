// A search tree after some steps, drawn from the top down.

import { setChildren, svg } from "shared/dom.js";
import { counted, rounded } from "shared/words.js";

/** In pixels, for the tree's font. */
const LETTER = { width: 6.7, height: 13 };
const TREE_GAP = { across: 8, down: 18 };
/** A larger board is shown only when it is pointed at, and in the open list. */
const MOST_CELLS_IN_A_NODE = 25;

/**
 * What each node is to the search before step `position`, as its class. Nodes yet to come have none.
 * @param {SearchTree} tree
 * @param {number} position
 * @param {boolean} showsPath
 * @returns {Map<number, string>}
 */
export function nodeKinds({ nodes, steps }, position, showsPath) {
  const step = steps[position];
  const [first, end] = step?.nodes ?? [steps.at(-1).nodes[0], nodes.length];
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
 * Leaves take a column each, and a parent stands over its children.
 * @param {TreeNode[]} nodes
 * @param {number[]} shown
 */
function treeColumns(nodes, shown) {
  const children = new Map([null, ...shown].map((number) => [number, []]));
  for (const number of shown) children.get(nodes[number].parent).push(number);
  /** @type {Map<number, number>} */
  const columns = new Map();
  let leaves = 0;
  const place = (/** @type {number} */ number) => {
    const below = children.get(number).map(place);
    columns.set(number, below.length > 0 ? (below[0] + below.at(-1)) / 2 : leaves++);
    return columns.get(number);
  };
  children.get(null).forEach(place);
  return { columns, leaves };
}

/**
 * @param {Drawing} board
 * @param {TreeNode} node
 */
function nodeLines({ labels, blank }, node) {
  const widest = Math.max(...labels.map((text) => text.length));
  const cell = (/** @type {string} */ text) => (text === blank ? "·" : text).padStart(widest);
  const rows = node.board.split("/").map((row) => row.split(" ").map(cell).join(" "));
  const costs = ["g", "h", "f"]
    .filter((letter) => node[letter] != null)
    .map((letter) => letter + rounded(node[letter], 4));
  const side = node.is_backward && node.g === 0 ? ["goal"] : [];
  return [...(labels.length <= MOST_CELLS_IN_A_NODE ? rows : []), [...costs, ...side].join(" ")];
}

/**
 * Draws into `area`, and scrolls it to the node that matters.
 * @param {HTMLElement} area
 * @param {Drawing} board
 * @param {TreeNode[]} nodes
 * @param {Map<number, string>} kinds
 */
export function drawTree(area, board, nodes, kinds) {
  const shown = [...kinds.keys()];
  const { columns, leaves } = treeColumns(nodes, shown);
  const lines = new Map(shown.map((number) => [number, nodeLines(board, nodes[number])]));
  const width =
    8 + LETTER.width * Math.max(...[...lines.values()].flat().map((line) => line.length));
  const height = 6 + LETTER.height * lines.get(shown[0]).length;
  const x = (/** @type {number} */ number) =>
    (columns.get(number) + 0.5) * (width + TREE_GAP.across);
  const y = (/** @type {number} */ number) =>
    TREE_GAP.across + nodes[number].g * (height + TREE_GAP.down);
  const edges = shown
    .filter((number) => nodes[number].parent !== null)
    .map(
      (number) =>
        `M${x(nodes[number].parent)},${y(number) - TREE_GAP.down}v${TREE_GAP.down / 2}H${x(number)}V${y(number)}`,
    );
  const drawNode = (/** @type {number} */ number) =>
    svg(
      "g",
      { class: `node ${kinds.get(number)}`, transform: `translate(${x(number)} ${y(number)})` },
      svg("title", {}, nodes[number].board),
      svg("rect", { x: -width / 2, width, height, rx: 4 }),
      lines.get(number).map((line, row) => svg("text", { y: (row + 1) * LETTER.height }, line)),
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
    shown.findLast((number) => ["next", "on-path"].includes(kinds.get(number))) ?? shown[0];
  area.scrollTo(x(focus) - area.clientWidth / 2, y(focus) + height - area.clientHeight * 0.7);
}
