// A board as a grid or a ring, whose tiles slide when it is shown another arrangement.

import { svg } from "shared/dom.js";

const CELL = 100;
/** A longer row is folded into lines, so that its cells stay readable on a phone. */
const LONGEST_ROW = 16;

/**
 * @param {string} text A board as the engine writes it.
 * @returns {string[]}
 */
export const labelsOf = (text) => text.split(/[ /]/);

/**
 * @param {Drawing} board
 * @param {string[]} [goal] Tiles that are where this has them are filled.
 */
export function boardView(board, goal) {
  const { centres, box, rim } = board.is_ring ? ringLayout(board) : gridLayout(board);
  const shape = (attributes) =>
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

  function show(labels) {
    // Labels may repeat, so a tile stays put if it can, and otherwise takes any free cell of its label.
    const movers = tiles.filter((tile) => labels[tile.cell] !== tile.text);
    const taken = new Set(tiles.filter((tile) => !movers.includes(tile)).map((tile) => tile.cell));
    for (const tile of movers) {
      tile.cell = labels.findIndex((text, cell) => text === tile.text && !taken.has(cell));
      taken.add(tile.cell);
    }
    for (const tile of tiles) {
      const [x, y] = centres[tile.cell];
      tile.element.style.transform = `translate(${x}px, ${y}px)`;
      tile.element.dataset.cell = tile.cell;
      tile.element.setAttribute("class", goal?.[tile.cell] === tile.text ? "tile home" : "tile");
    }
    element.setAttribute("aria-label", labels.join(" "));
  }

  show(board.labels);
  return { element, show };
}

function gridLayout({ labels, columns: width }) {
  const lines = width === labels.length ? Math.ceil(width / LONGEST_ROW) : 1;
  const columns = Math.ceil(width / lines);
  const centre = (_, cell) => [CELL * (cell % columns), CELL * Math.floor(cell / columns)];
  const size = [CELL * columns, CELL * Math.ceil(labels.length / columns)];
  return { centres: labels.map(centre), box: [-CELL / 2, -CELL / 2, ...size], rim: null };
}

/** Clockwise from the top. */
function ringLayout({ labels }) {
  const radius = Math.max(CELL, (1.25 * CELL * labels.length) / (2 * Math.PI));
  const centre = (_, cell) => {
    const angle = (2 * Math.PI * cell) / labels.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  const reach = radius + CELL / 2;
  return {
    centres: labels.map(centre),
    box: [-reach, -reach, 2 * reach, 2 * reach],
    rim: svg("circle", { class: "rim", r: radius }),
  };
}

/**
 * @param {Drawing} board
 * @param {string} text
 */
export function smallBoard(board, text) {
  return boardView({ ...board, labels: labelsOf(text) }, labelsOf(board.goal)).element;
}
