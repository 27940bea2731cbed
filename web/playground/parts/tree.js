// Draws a search tree as it is after some number of steps. The start's tree grows down from the top, and
// the goal's grows up from the bottom. In this file, a node's `number` is its index in the list of nodes.

import { lastOf } from "shared/arrays.js";
import { button, html, setChildren, svg } from "shared/dom.js";
import { counted, rounded } from "shared/words.js";

/** @import { Drawing } from "shared/types.js" */
/** @import { SearchTree, TreeNode } from "playground/types.js" */

/** The size of one character in the tree's monospaced font, in pixels. */
const LETTER = { width: 6.7, height: 13 };
const TREE_GAP = { across: 8, down: 18 };
/** A board with more cells does not fit in a node. It is shown in the node's tooltip instead. */
const MOST_CELLS_IN_A_NODE = 25;

const ZOOM_STEP = 1.6;

/**
 * Returns each side's open list just before step `position`. A new pass begins with its root.
 * @param {SearchTree} tree
 * @param {number} position
 */
export function openLists({ nodes, roots, steps }, position) {
  const lists = [...roots];
  for (const { node, open } of steps.slice(0, position))
    lists[Number(nodes[node].is_backward)] = open;
  const next = steps[position];
  if (next?.bound != null && lists[0].length === 0) lists[0] = [next.node];
  return lists;
}

/**
 * Returns the CSS class of each node that exists just before step `position`. A node is "dropped" if it
 * is neither expanded, nor cut off, nor on an open list.
 * @param {SearchTree} tree
 * @param {number} position
 * @param {boolean} showsPath Whether to highlight the path that the search found.
 * @returns {Map<number, string>}
 */
export function nodeKinds(tree, position, showsPath) {
  const { nodes, roots, steps } = tree;
  const [first, end] = steps[position - 1]?.nodes ?? [0, roots.flat().length];
  const kinds = new Map(
    nodes.slice(first, end).map((node, index) => [first + index, node.is_cut ? "cut" : "dropped"]),
  );
  /** @type {(numbers: number[], kind: string) => void} */
  const mark = (numbers, kind) =>
    numbers.forEach((number) => kinds.has(number) && kinds.set(number, kind));
  const those = (/** @type {"is_on_path" | "is_meeting"} */ field) =>
    [...kinds.keys()].filter((number) => nodes[number][field]);
  mark(openLists(tree, position).flat(), "open");
  mark(
    steps.slice(0, position).map((step) => step.node),
    "expanded",
  );
  if (showsPath) mark(those("is_on_path"), "on-path");
  if (those("is_meeting").length > 1)
    mark(those("is_meeting"), showsPath ? "on-path meeting" : "meeting");
  if (steps[position]) mark([steps[position].node], "next");
  return kinds;
}

/**
 * Gives each leaf a column of its own, and centres each parent over its first and last child.
 * Returns the column of each node, indexed by its number.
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
  return columns;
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
  return [...(labels.length <= MOST_CELLS_IN_A_NODE ? rows : []), costs.join(" ")];
}

/**
 * Returns the column and the row of each node. The goal's tree is shifted so that its meeting node, or
 * else its root, lies below the other tree's.
 * @param {TreeNode[]} nodes
 * @param {number[]} shown
 * @returns {Map<number, number[]>}
 */
function layOut(nodes, shown) {
  const sides = [false, true].map((isBackward) =>
    shown.filter((number) => nodes[number].is_backward === isBackward),
  );
  const columns = sides.map((numbers) => treeColumns(nodes, numbers));
  const meetings = sides.map((numbers) => numbers.find((number) => nodes[number].is_meeting) ?? -1);
  const anchors = meetings.includes(-1) ? sides.map((numbers) => numbers[0]) : meetings;
  const shift = sides[1].length > 0 ? columns[0][anchors[0]] - columns[1][anchors[1]] : 0;
  const shifts = [Math.max(0, -shift), Math.max(0, shift)];
  const [down, up] = sides.map((numbers) =>
    Math.max(...numbers.map((number) => nodes[number].depth)),
  );
  const place = (/** @type {number} */ number) => {
    const { depth, is_backward } = nodes[number];
    const side = Number(is_backward);
    return [columns[side][number] + shifts[side], is_backward ? down + 1 + up - depth : depth];
  };
  return new Map(shown.map((number) => [number, place(number)]));
}

/** A tree in a frame that scrolls, with buttons that zoom it. */
export class TreeView {
  /** @type {number | "fit"} */
  #zoom = 1;
  /** The size of the drawing, and the point of it to keep in view, in pixels at a zoom of 1. */
  #size = [1, 1];
  #focus = [0, 0];

  /** @param {string} title */
  constructor(title) {
    this.area = html("div", { class: "tree", tabindex: 0, role: "region", "aria-label": title });
    /** @type {(label: string, name: string, zoom: () => number | "fit") => HTMLElement} */
    const zoomButton = (label, name, zoom) =>
      button(
        label,
        () => {
          this.#zoom = zoom();
          this.#place();
        },
        { "aria-label": name },
      );
    const buttons = [
      zoomButton("−", "Zoom out", () => Math.max(this.#scale / ZOOM_STEP, this.#fittingScale)),
      zoomButton("+", "Zoom in", () => Math.min(2, Math.max(this.#scale * ZOOM_STEP, 0.1))),
      zoomButton("Fit", "Fit the whole tree", () => "fit"),
    ];
    this.element = html(
      "div",
      { class: "tree-frame" },
      this.area,
      html("div", { class: "zoom" }, buttons),
    );
  }

  get #fittingScale() {
    const [width, height] = this.#size;
    return Math.min(1, (this.area.offsetWidth - 4) / width, (this.area.offsetHeight - 4) / height);
  }

  get #scale() {
    return this.#zoom === "fit" ? Math.max(0, this.#fittingScale) : this.#zoom;
  }

  /** Sizes the drawing for the zoom, and scrolls to the focus. */
  #place() {
    const [{ area }, scale] = [this, this.#scale];
    const [width, height] = this.#size.map((pixels) => Math.max(0, pixels * scale));
    area.firstElementChild?.setAttribute("style", `width: ${width}px; height: ${height}px`);
    const [x, y] = this.#focus.map((pixels) => pixels * scale);
    area.scrollTo(x - area.clientWidth / 2, y - area.clientHeight / 2);
  }

  /**
   * Draws the tree, with the focus on the next node to be expanded, the meeting, or the end of the path.
   * @param {Drawing} board
   * @param {TreeNode[]} nodes
   * @param {Map<number, string>} kinds The nodes to draw, from `nodeKinds`.
   */
  draw(board, nodes, kinds) {
    const shown = [...kinds.keys()];
    const [places, lines] = [
      layOut(nodes, shown),
      shown.map((number) => nodeLines(board, nodes[number])),
    ];
    const width = 8 + LETTER.width * Math.max(...lines.flat().map((line) => line.length));
    const height = 6 + LETTER.height * lines[0].length;
    const pitch = [width + TREE_GAP.across, height + TREE_GAP.down];
    /** The centre of a node. */
    const centre = (/** @type {number} */ number) =>
      (places.get(number) ?? []).map((place, axis) => (place + 0.5) * pitch[axis]);
    /** @type {(from: number, to: number) => string} */
    const edge = (from, to) => {
      const [[x, y], [toX, toY]] = [centre(from), centre(to)];
      return `M${x},${y}V${(y + toY) / 2}H${toX}V${toY}`;
    };
    const edges = shown.map((number) => {
      const { parent } = nodes[number];
      return parent === null ? "" : edge(parent, number);
    });
    /** @type {(number: number, index: number) => SVGElement} */
    const drawNode = (number, index) => {
      const [[x, y], side] = [centre(number), nodes[number].is_backward ? "backward" : "forward"];
      return svg(
        "g",
        {
          class: `node ${side} ${kinds.get(number)}`,
          transform: `translate(${x} ${y - height / 2})`,
        },
        svg("title", {}, nodes[number].board),
        svg("rect", { x: -width / 2, width, height, rx: 4 }),
        lines[index].map((line, row) => svg("text", { y: (row + 1) * LETTER.height }, line)),
      );
    };
    const those = (/** @type {string} */ kind) =>
      shown.filter((number) => kinds.get(number)?.includes(kind));
    const meeting = those("meeting");
    this.#size = pitch.map(
      (step, axis) => step / 2 + Math.max(...shown.map((number) => centre(number)[axis])),
    );
    const focus = those("next")[0] ?? meeting[0] ?? those("on-path").at(-1) ?? lastOf(shown);
    const [x, y] = centre(focus);
    this.#focus = [x, focus === meeting[0] ? y + pitch[1] / 2 : y];
    setChildren(
      this.area,
      svg(
        "svg",
        {
          viewBox: `0 0 ${this.#size.join(" ")}`,
          role: "img",
          "aria-label": `A tree of ${counted(shown.length, "board")}`,
        },
        svg("path", { d: edges.join("") }),
        meeting.length > 1 && svg("path", { class: "meeting", d: edge(meeting[0], meeting[1]) }),
        shown.map(drawNode),
      ),
    );
    this.#place();
  }
}
