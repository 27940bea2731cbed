// Draws a map or a graph, with the nodes that a search has expanded on it. A node is given by its number.

import { svg } from "shared/dom.js";
import { amount } from "shared/words.js";
import { placeNames, spreadOut } from "playground/map/labels.js";

/** @import { Child } from "shared/dom.js" */
/** @import { Grid } from "playground/map/grid.js" */
/** @import { GraphOutline, Visit } from "playground/types.js" */

/**
 * @typedef {object} Scene
 * @property {number[]} size The width and the height, in the units of the drawing.
 * @property {number} radius The size of the mark on a node.
 * @property {number} start
 * @property {number[]} goals
 * @property {(node: number) => number[]} centre
 * @property {(node: number) => string} name
 * @property {Child} under What lies beneath the search.
 * @property {Child} over What lies above it.
 * @property {(visits: Visit[]) => Child} visits
 */

/** On a map with more cells, the lines between them and their costs would be too small to see. */
const MOST_CELLS_IN_DETAIL = 2500;
/** A graph with more edges is drawn without their costs, and one with more nodes without names. */
const MOST_LABELS = 60;
const GRAPH_SIZE = [600, 370];
const MARGIN = [50, 28];

/**
 * @param {Grid} grid
 * @param {number} cursor
 * @returns {Scene}
 */
export function mapScene(grid, cursor) {
  const { width, height, cells } = grid;
  const squares = (/** @type {number[]} */ numbers) =>
    numbers.map((cell) => `M${grid.place(cell)}h1v1h-1z`).join("");
  const those = (/** @type {RegExp} */ ground) =>
    [...cells.keys()].filter((cell) => ground.test(cells[cell]));
  const centre = (/** @type {number} */ cell) => grid.place(cell).map((value) => value + 0.5);
  const [isDetailed, costly] = [cells.length <= MOST_CELLS_IN_DETAIL, those(/\d/)];
  const lines = [
    ...Array.from({ length: width + 1 }, (_, x) => `M${x},0V${height}`),
    ...Array.from({ length: height + 1 }, (_, y) => `M0,${y}H${width}`),
  ];
  const cost = (/** @type {number} */ cell) =>
    svg(
      "text",
      { class: "cost", transform: `translate(${centre(cell)}) scale(0.05)` },
      cells[cell],
    );
  return {
    size: [width, height],
    radius: Math.max(0.55, width / 70),
    start: grid.start,
    goals: grid.goals,
    centre,
    name: (cell) => `${grid.place(cell)}`,
    under: svg("path", { class: "water", d: squares(those(/~/)) }),
    over: [
      svg("path", { class: "costly", d: squares(costly) }),
      isDetailed && [svg("path", { class: "lines", d: lines.join("") }), costly.map(cost)],
      svg("path", { class: "wall", d: squares(those(/#/)) }),
      svg("path", { class: "cursor", d: squares([cursor]) }),
    ],
    visits: (visits) => svg("path", { class: "cells", d: squares(visits.map(([cell]) => cell)) }),
  };
}

/**
 * @param {GraphOutline} outline
 * @param {number[][]} points The place of each node, with y growing upward.
 * @param {{ start: number, goals: number[] }} ends
 * @returns {Scene}
 */
export function graphScene({ names, edges, is_directed }, points, { start, goals }) {
  const ranges = [0, 1].map((axis) =>
    [Math.min, Math.max].map((pick) => pick(...points.map((point) => point[axis]))),
  );
  const scaled = points.map((point) =>
    ranges.map(([low, high], axis) => {
      const share = high > low ? (point[axis] - low) / (high - low) : 0.5;
      return (
        MARGIN[axis] + (axis === 0 ? share : 1 - share) * (GRAPH_SIZE[axis] - 2 * MARGIN[axis])
      );
    }),
  );
  const hasNames = names.length <= MOST_LABELS;
  const bounds = MARGIN.map((margin, axis) => [margin, GRAPH_SIZE[axis] - margin]);
  const centres = hasNames ? spreadOut(scaled, bounds) : scaled;
  const centre = (/** @type {number} */ node) => centres[node];
  const radius = hasNames ? 9 : 5;
  /** @type {(from: number, to: number, share: number) => number[]} */
  const along = (from, to, share) =>
    centre(from).map((value, axis) => value + share * (centre(to)[axis] - value));
  /** @type {(from: number, to: number) => string} */
  const line = (from, to) => `M${centre(from)}L${centre(to)}`;
  const circle = (/** @type {number} */ node) =>
    svg(
      "circle",
      { r: radius, transform: `translate(${centre(node)})` },
      svg("title", {}, names[node]),
    );
  /** @type {(edge: number[]) => SVGElement} */
  const arrow = ([from, to]) => {
    const [[x, y], [toX, toY]] = [centre(from), centre(to)];
    const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    return svg("path", {
      class: "arrow",
      d: `M${-radius},0l-11,-4v8z`,
      transform: `translate(${toX} ${toY}) rotate(${angle})`,
    });
  };
  /** @type {(kind: string, place: number[], words: string) => SVGElement} */
  const text = (kind, [x, y], words) => svg("text", { class: kind, x, y }, words);
  const showsCosts = edges.length <= MOST_LABELS && edges.some(([, , cost]) => cost !== 1);
  const shortNames = hasNames ? names.map((name) => name.slice(0, 20)) : [];
  // The middle of an edge counts twice, since its cost stands there.
  const onEdges = edges.flatMap(([from, to]) =>
    [0.15, 0.3, 0.4, 0.5, 0.5, 0.6, 0.7, 0.85].map((share) => along(from, to, share)),
  );
  const namePlaces = placeNames(shortNames, centres, onEdges, GRAPH_SIZE);
  return {
    size: GRAPH_SIZE,
    radius,
    start,
    goals,
    centre,
    name: (node) => names[node],
    under: [
      svg("path", { class: "edges", d: edges.map(([from, to]) => line(from, to)).join("") }),
      svg("g", { class: "nodes" }, [...names.keys()].map(circle)),
    ],
    over: [
      is_directed && edges.map(arrow),
      // The cost of a one-way edge stands nearer to its start, so that two do not collide.
      showsCosts &&
        edges.map(([from, to, cost]) =>
          text("length", along(from, to, is_directed ? 0.35 : 0.5), amount(cost)),
        ),
      namePlaces.map((place, node) => text("name", place, shortNames[node])),
    ],
    visits: (visits) => [
      svg("path", {
        class: "branches",
        d: visits.map(([node, , parent]) => line(parent ?? node, node)).join(""),
      }),
      visits.map(([node]) => circle(node)),
    ],
  };
}
