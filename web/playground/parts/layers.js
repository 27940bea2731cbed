// Draws an overview of a whole search, however large: how many boards each side expanded at each
// distance from its end, and where the sides met.

import { sum } from "shared/arrays.js";
import { smallBoard } from "shared/board.js";
import { html, svg } from "shared/dom.js";
import { counted, grouped } from "shared/words.js";

/** @import { Drawing } from "shared/types.js" */
/** @import { SearchResult } from "playground/types.js" */

/** A search with more layers has several in each bar. */
const MOST_BARS = 80;
const HEIGHT = 100;

/**
 * @param {Drawing} board
 * @param {SearchResult} result
 */
export function layersView(board, { layers, meeting, record }) {
  if (!layers || record.expanded === 0) return null;
  const [forward, backward] = layers;
  // The start is at place 0, and the goal at the length of the path or, with none, past both sides.
  const goal = record.length ?? forward.length + backward.length + 1;
  const [first, last] = [
    Math.min(0, goal - backward.length + 1),
    Math.max(goal, forward.length - 1),
  ];
  const perBar = Math.ceil((last - first + 1) / MOST_BARS);
  const barOf = (/** @type {number} */ place) => Math.floor((place - first) / perBar);
  const heights = layers.map((counts, side) => {
    const bars = Array(barOf(last) + 1).fill(0);
    counts.forEach((count, depth) => (bars[barOf(side === 0 ? depth : goal - depth)] += count));
    return bars;
  });
  const tallest = Math.max(...heights[0].map((count, bar) => count + heights[1][bar]));
  const scaled = (/** @type {number} */ count) => count && Math.max(3, (HEIGHT * count) / tallest);
  const bars = heights.map((counts, side) =>
    counts.map((count, bar) => {
      const y = HEIGHT - scaled(count) - (side === 0 ? 0 : scaled(heights[0][bar]));
      const box = { x: bar + 0.08, y, width: 0.84, height: scaled(count) };
      const kind = side === 0 ? "forward" : "backward";
      return (
        count > 0 &&
        svg("rect", { class: kind, ...box }, svg("title", {}, `${grouped(count)} expanded`))
      );
    }),
  );
  const met = meeting && record.meeting != null ? { board: meeting, at: record.meeting } : null;
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${barOf(last) + 1} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": "The boards expanded at each distance from the start",
    },
    bars,
    met && svg("path", { class: "meeting", d: `M${barOf(met.at) + 0.5},0V${HEIGHT}` }),
  );
  const totals =
    backward.length > 0 || met
      ? `${grouped(sum(forward))} forward, ${grouped(sum(backward))} backward`
      : `from 0 to ${counted(forward.length - 1, "move")} from the start`;
  return [
    html("figure", {}, picture, html("figcaption", {}, `Expanded in each layer: ${totals}`)),
    met &&
      html(
        "div",
        { class: "met" },
        smallBoard(board, met.board),
        `They meet here, ${counted(met.at, "move")} from the start and ${grouped(goal - met.at)} from the goal.`,
      ),
  ];
}
