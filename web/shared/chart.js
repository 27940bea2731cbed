// Draws line charts, bar charts and their legends as SVG.
//
// A chart is drawn in pixels, and is redrawn when its width changes. It is never scaled down, so its
// text stays readable on a small screen.

import { html, onWidth, rem, setChildren, svg } from "shared/dom.js";

/** @import { Child } from "shared/dom.js" */

/**
 * @typedef {object} Scale
 * @property {(value: number) => number} share Maps a value to its place on the axis, from 0 to 1.
 * @property {(most: number) => number[]} ticks Returns about `most` values to label, or fewer.
 */

/** @typedef {{ scale: Scale, format: (value: number) => string | number }} Axis */

/**
 * The area inside the axes. Its edges are in pixels, and `x` and `y` convert values to pixels.
 * @typedef {object} Plot
 * @property {number} left
 * @property {number} right
 * @property {number} top
 * @property {number} bottom
 * @property {(value: number) => number} x
 * @property {(value: number) => number} y
 */

/**
 * @typedef {object} ChartDescription
 * @property {Axis & { title: string }} x
 * @property {Axis} y
 * @property {(plot: Plot) => Child} marks Draws the lines, bars and labels inside the axes.
 * @property {Child} [detail] A subtitle.
 */

/**
 * How a line looks. The colour is the name of a CSS variable in `page.css`.
 * @typedef {{ colour: string, shape: keyof typeof SHAPES }} Mark
 */
/** @typedef {Mark & { name: string }} SeriesStyle */
/** @typedef {{ x: number, y: number, tip: string, isStopped?: boolean }} Point */

/**
 * Makes a linear scale from 0 to a little above the largest value.
 * @param {number[]} values
 * @param {{ isWhole?: boolean }} options With `isWhole`, the ticks are whole numbers.
 * @returns {Scale}
 */
export function linearScale(values, { isWhole = false } = {}) {
  const greatest = Math.max(...values) || 1;
  const stepFor = (/** @type {number} */ most) => {
    const power = 10 ** Math.floor(Math.log10(greatest / most));
    const steps = [1, 2, 5].map((factor) => factor * power);
    const step = steps.find((size) => greatest / size <= most) ?? 10 * power;
    return isWhole ? Math.max(step, 1) : step;
  };
  const top = greatest * 1.04;
  return {
    share: (value) => value / top,
    ticks: (most) => multiples(stepFor(most), 0, top),
  };
}

/**
 * Makes a logarithmic scale that begins at the power of ten at or below the smallest value.
 * Zero has no logarithm, so it is drawn at the very start of the axis.
 * @param {number[]} values
 * @returns {Scale}
 */
export function logScale(values) {
  const powers = values.filter((value) => value > 0).map(Math.log10);
  if (powers.length === 0) powers.push(0);
  const low = Math.floor(Math.min(...powers));
  const high = Math.max(...powers, low + 1) + 0.15;
  return {
    share: (value) => Math.max(0, (Math.log10(value) - low) / (high - low)),
    ticks: (most) =>
      multiples(Math.ceil((high - low) / most), low, high).map((power) => 10 ** power),
  };
}

/**
 * Makes a scale from 0 that is nearly linear for small counts, and logarithmic for large ones.
 * @param {number[]} values
 * @returns {Scale}
 */
export function countScale(values) {
  const top = 1.5 * Math.max(3, ...values);
  const round = multiples(1, 0, Math.log10(top)).flatMap((power) => [10 ** power, 3 * 10 ** power]);
  return {
    share: (value) => Math.log1p(value) / Math.log1p(top),
    ticks: () => [0, ...round.filter((value) => value <= top)],
  };
}

/**
 * Makes a scale for a bar chart, with slots of equal width that are numbered from 0.
 * @param {number} count
 * @returns {Scale}
 */
export function slotScale(count) {
  return {
    share: (slot) => (slot + 0.5) / count,
    ticks: (most) => multiples(Math.ceil(count / most / 1.5), 0, count - 1),
  };
}

/**
 * Returns `from`, `from + step`, and so on, up to `to`.
 * @param {number} step
 * @param {number} from
 * @param {number} to
 */
function multiples(step, from, to) {
  return Array.from(
    { length: Math.floor((to - from) / step) + 1 },
    (_, index) => from + index * step,
  );
}

/**
 * Makes a card with a chart in it. Returns its element, and a function `draw` that redraws it.
 * @param {string} title
 * @param {() => ChartDescription} describe Called each time that the chart is drawn.
 */
export function chart(title, describe) {
  const [detail, area] = [html("p", { class: "detail" }), html("div", { class: "chart" })];
  const draw = () => {
    const description = describe();
    setChildren(detail, description.detail);
    setChildren(area, drawChart(title, area.clientWidth, description));
  };
  onWidth(area, draw);
  return { draw, element: html("figure", { class: "card" }, html("h3", {}, title), detail, area) };
}

/**
 * @param {string} title
 * @param {number} width In pixels.
 * @param {ChartDescription} description
 */
function drawChart(title, width, { x, y, marks }) {
  const unit = rem();
  const height = Math.min(Math.max(width * 0.7, 14 * unit), 19 * unit);
  const [left, right, top, bottom] = [3.4 * unit, width - 0.9 * unit, unit, height - 2.5 * unit];
  /** @type {Plot} */
  const plot = {
    left,
    right,
    top,
    bottom,
    x: (value) => left + x.scale.share(value) * (right - left),
    y: (value) => bottom - y.scale.share(value) * (bottom - top),
  };
  const yTicks = y.scale
    .ticks(6)
    .map((value) => [
      rule("grid", plot, value),
      label(y.format(value), left - 0.4 * unit, plot.y(value) + 0.25 * unit, "end"),
    ]);
  const xTicks = x.scale
    .ticks(Math.max(2, Math.floor((right - left) / (3.2 * unit))))
    .map((value) => [
      svg("path", { class: "axis", d: `M${plot.x(value)},${bottom}v4` }),
      label(x.format(value), plot.x(value), bottom + 1.1 * unit),
    ]);
  return svg(
    "svg",
    { width: "100%", height, role: "img", "aria-label": title },
    yTicks,
    xTicks,
    svg("path", { class: "axis", d: `M${left},${bottom}H${right}` }),
    label(x.title, (left + right) / 2, height - 0.3 * unit),
    marks(plot),
  );
}

/**
 * Draws a horizontal line across the plot.
 * @param {string} kind Its CSS class.
 * @param {Plot} plot
 * @param {number} value Its height on the y axis.
 */
export function rule(kind, plot, value) {
  return svg("path", { class: kind, d: `M${plot.left},${plot.y(value)}H${plot.right}` });
}

/**
 * Draws text at a position that is given in pixels.
 * @param {string | number} text
 * @param {number} x
 * @param {number} y
 * @param {"start" | "middle" | "end"} anchor The part of the text that lies at `x`.
 * @param {string} kind Its CSS class.
 */
export function label(text, x, y, anchor = "middle", kind = "") {
  return svg("text", { x, y, class: kind, "text-anchor": anchor }, text);
}

/**
 * Labels points so that no label covers another, or a point. One that finds no room is left out.
 * @param {Plot} plot
 * @param {{ x: number, y: number, text: string }[]} points
 */
export function pointLabels(plot, points) {
  const [letter, line] = [0.42 * rem(), 0.9 * rem()];
  const taken = points.map(({ x, y }) => ({ x: plot.x(x), y: plot.y(y), width: line / 2 }));
  return points.map(({ text }, index) => {
    const [{ x, y }, width] = [taken[index], text.length * letter];
    const aside = (width + line) / 2;
    const place = [-line, line, -2 * line, 2 * line]
      .flatMap((down) => [0, aside, -aside].map((right) => ({ x: x + right, y: y + down, width })))
      .find(
        (box) =>
          box.x - width / 2 >= plot.left &&
          box.x + width / 2 <= plot.right &&
          box.y + line / 2 <= plot.bottom &&
          taken.every(
            (other) =>
              Math.abs(other.x - box.x) >= (other.width + width) / 2 ||
              Math.abs(other.y - box.y) >= 0.99 * line,
          ),
      );
    if (!place || !text) return null;
    taken.push(place);
    return label(text, place.x, place.y + 0.25 * rem(), "middle", "note");
  });
}

/**
 * Draws a bar. It is at least 1.5 pixels tall, so that a very small value can still be seen.
 * @param {Plot} plot
 * @param {string} kind Its CSS class.
 * @param {number} slot
 * @param {number} value
 * @param {string} tip Its tooltip.
 * @param {number[]} span The part of the full width to fill: [0, 0.5] is the left half.
 */
export function bar(plot, kind, slot, value, tip, [from, to] = [0, 1]) {
  const width = 0.84 * (plot.x(1) - plot.x(0));
  const height = Math.max(plot.bottom - plot.y(value), 1.5);
  const x = plot.x(slot) + (from - 0.5) * width;
  return svg(
    "rect",
    { class: `bar ${kind}`, x, y: plot.bottom - height, width: (to - from) * width, height },
    svg("title", {}, tip),
  );
}

/** The SVG path of each marker, centred on the origin and about 2 units wide. */
const SHAPES = {
  circle: "M-1,0a1,1 0 0 0 2,0a1,1 0 0 0 -2,0",
  square: "M-.9,-.9h1.8v1.8h-1.8z",
  triangle: "M0,-1.3L1.2,.9H-1.2z",
  diamond: "M0,-1.3L1.3,0L0,1.3L-1.3,0z",
  wedge: "M0,1.3L1.2,-.9H-1.2z",
  cross: "M-1.2,-1.2L1.2,1.2M-1.2,1.2L1.2,-1.2",
};

/**
 * Draws one of the shapes, centred on a position that is given in pixels.
 * @param {keyof typeof SHAPES} shape
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} [tip] Its tooltip.
 */
export function marker(shape, x, y, size, tip) {
  const transform = `translate(${x} ${y}) scale(${size})`;
  return svg(
    "path",
    { class: `marker ${shape}`, d: SHAPES[shape], transform },
    tip && svg("title", {}, tip),
  );
}

/**
 * Draws a line through the points, with a marker on each. A stopped run is marked with a cross.
 * @param {Plot} plot
 * @param {Mark} mark
 * @param {Point[]} points
 */
export function series(plot, { colour, shape }, points) {
  /** @type {(point: Point) => [number, number]} */
  const place = (point) => [plot.x(point.x), plot.y(point.y)];
  return svg(
    "g",
    { style: `color: var(--${colour})` },
    svg("polyline", { class: "line", points: points.map(place).join(" ") }),
    points.map((point) =>
      marker(point.isStopped ? "cross" : shape, ...place(point), 0.25 * rem(), point.tip),
    ),
  );
}

// The rest of this file draws legends. A key is one entry of a legend, and a swatch is its picture.

/** @param {Child[]} marks */
export function swatch(...marks) {
  return svg("svg", { class: "swatch", viewBox: "-14 -7 28 14", "aria-hidden": true }, marks);
}

/** @param {Mark} mark */
export function seriesSwatch({ colour, shape }) {
  return swatch(
    svg(
      "g",
      { style: `color: var(--${colour})` },
      svg("path", { class: "line", d: "M-14,0H14" }),
      marker(shape, 0, 0, 5),
    ),
  );
}

/**
 * @param {SVGElement} picture
 * @param {string} text
 */
export const key = (picture, text) => html("li", {}, picture, text);
/** @param {SeriesStyle} style */
export const seriesKey = (style) => key(seriesSwatch(style), style.name);
export const stoppedKey = () => key(swatch(marker("cross", 0, 0, 4)), "stopped by a limit");
/**
 * @param {string} kind The CSS class of the bars.
 * @param {string} text
 */
export const barKey = (kind, text) =>
  key(swatch(svg("rect", { class: `bar ${kind}`, x: -7, y: -7, width: 14, height: 14 })), text);
