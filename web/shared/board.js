// Draws a board as a grid or as a ring. When it is given a new arrangement, its tiles slide there.

import { svg } from "shared/dom.js";

/** @import { Attributes } from "shared/dom.js" */
/** @import { Drawing } from "shared/types.js" */

/**
 * @typedef {object} Layout
 * @property {number[][]} centres The x and y of the centre of each cell.
 * @property {number[]} box The SVG's `viewBox`: left, top, width and height.
 * @property {SVGElement | null} rim The circle that is drawn behind the cells of a ring.
 */

/** The width and height of a cell, in SVG units. */
const CELL = 100;
/**
 * A board of one row wraps if it has more cells than this, so that it stays readable on a phone.
 */
const LONGEST_ROW = 16;

/**
 * Splits a board into the labels of its cells: "1 2/3 0" becomes ["1", "2", "3", "0"].
 * @param {string} text A board as the engine writes it.
 */
export const labelsOf = (text) => text.split(/[ /]/);

/**
 * Draws a board. Returns its element, and a function `show` that moves the tiles to new cells.
 * @param {Drawing} board
 * @param {string[]} [goal] The labels of the goal. A tile that is on its goal cell is filled in.
 */
export function boardView(board, goal) {
  const { centres, box, rim } = board.is_ring ? ringLayout(board) : gridLayout(board);
  const shape = (/** @type {Attributes} */ attributes) =>
    svg("rect", {
      x: -45,
      y: -45,
      width: 90,
      height: 90,
      rx: board.is_ring ? 45 : 12,
      ...attributes,
    });
  const tiles = board.labels.flatMap((text, cell) => {
    if (text === board.blank) return [];
    const fontSize = Math.min(42, 120 / [...text].length);
    return {
      text,
      cell,
      element: svg("g", {}, shape({}), svg("text", { "font-size": fontSize }, text)),
    };
  });
  const element = svg(
    "svg",
    { class: "board", viewBox: box.join(" "), role: "img", style: `--across: ${box[2] / CELL}` },
    rim,
    centres.map((centre) => shape({ class: "cell", transform: `translate(${centre})` })),
    tiles.map((tile) => tile.element),
  );

  /** @param {string[]} labels The label that each cell should now hold. */
  function show(labels) {
    // Several tiles may have the same label. A tile stays where it is if that cell still needs its
    // label. Otherwise it moves to the first free cell that does.
    const movers = tiles.filter((tile) => labels[tile.cell] !== tile.text);
    const taken = new Set(tiles.filter((tile) => !movers.includes(tile)).map((tile) => tile.cell));
    for (const tile of movers) {
      tile.cell = labels.findIndex((text, cell) => text === tile.text && !taken.has(cell));
      taken.add(tile.cell);
    }
    for (const tile of tiles) {
      const [x, y] = centres[tile.cell];
      tile.element.style.transform = `translate(${x}px, ${y}px)`;
      tile.element.dataset.cell = String(tile.cell);
      tile.element.setAttribute("class", goal?.[tile.cell] === tile.text ? "tile home" : "tile");
    }
    element.setAttribute("aria-label", labels.join(" "));
  }

  show(board.labels);
  return { element, show };
}

/**
 * Places the cells in rows, from the top left.
 * @param {Drawing} board
 * @returns {Layout}
 */
function gridLayout({ labels, columns: width }) {
  const lines = width === labels.length ? Math.ceil(width / LONGEST_ROW) : 1;
  const columns = Math.ceil(width / lines);
  const centres = labels.map((_, cell) => [
    CELL * (cell % columns),
    CELL * Math.floor(cell / columns),
  ]);
  const size = [CELL * columns, CELL * Math.ceil(labels.length / columns)];
  return { centres, box: [-CELL / 2, -CELL / 2, ...size], rim: null };
}

/**
 * Places the cells on a circle, clockwise from the top.
 * @param {Drawing} board
 * @returns {Layout}
 */
function ringLayout({ labels }) {
  const radius = Math.max(CELL, (1.25 * CELL * labels.length) / (2 * Math.PI));
  const centres = labels.map((_, cell) => {
    const angle = (2 * Math.PI * cell) / labels.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  const reach = radius + CELL / 2;
  return {
    centres,
    box: [-reach, -reach, 2 * reach, 2 * reach],
    rim: svg("circle", { class: "rim", r: radius }),
  };
}

/**
 * Draws one arrangement of a puzzle as a still picture.
 * @param {Drawing} board The puzzle.
 * @param {string} text The arrangement, as the engine writes it.
 */
export function smallBoard(board, text) {
  return boardView({ ...board, labels: labelsOf(text) }, labelsOf(board.goal)).element;
}
