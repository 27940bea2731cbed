// Charts, drawn in pixels at the width they are shown, so that their text never shrinks.

import { html, onWidth, rem, setChildren, svg } from "shared/dom.js";

// A scale has `share(value)`, from 0 to 1 along its axis, and `ticks(most)`.

export function linearScale(values, { isWhole = false } = {}) {
  const greatest = Math.max(...values) || 1;
  const stepFor = (most) => {
    const power = 10 ** Math.floor(Math.log10(greatest / most));
    const step = [1, 2, 5, 10]
      .map((factor) => factor * power)
      .find((size) => greatest / size <= most);
    return isWhole ? Math.max(step, 1) : step;
  };
  const top = greatest * 1.04;
  return {
    share: (value) => value / top,
    ticks: (most) => multiples(stepFor(most), 0, top),
  };
}

/** From the power of ten at or below the least value. Zero is drawn on the axis. */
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

/** Equal slots for the bars 0 to `count - 1`. */
export function slotScale(count) {
  return {
    share: (slot) => (slot + 0.5) / count,
    ticks: (most) => multiples(Math.ceil(count / most / 1.5), 0, count - 1),
  };
}

function multiples(step, from, to) {
  return Array.from(
    { length: Math.floor((to - from) / step) + 1 },
    (_, index) => from + index * step,
  );
}

/**
 * A card with a chart in it. `describe()` gives `{ x, y, marks, detail }`: two axes, each a
 * `{ scale, format, title }`, a function from the plot to what is drawn on it, and a subtitle.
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

function drawChart(title, width, { x, y, marks }) {
  const unit = rem();
  const height = Math.min(Math.max(width * 0.7, 14 * unit), 19 * unit);
  const [left, right, top, bottom] = [3.4 * unit, width - 0.9 * unit, unit, height - 2.5 * unit];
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

export function rule(kind, plot, value) {
  return svg("path", { class: kind, d: `M${plot.left},${plot.y(value)}H${plot.right}` });
}

export function label(text, x, y, anchor = "middle", kind = "") {
  return svg("text", { x, y, class: kind, "text-anchor": anchor }, text);
}

/** A bar over `slot`, or over the part of it between two shares. Even the least is visible. */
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

const SHAPES = {
  circle: "M-1,0a1,1 0 0 0 2,0a1,1 0 0 0 -2,0",
  square: "M-.9,-.9h1.8v1.8h-1.8z",
  triangle: "M0,-1.3L1.2,.9H-1.2z",
  diamond: "M0,-1.3L1.3,0L0,1.3L-1.3,0z",
  wedge: "M0,1.3L1.2,-.9H-1.2z",
  cross: "M-1.2,-1.2L1.2,1.2M-1.2,1.2L1.2,-1.2",
};

export function marker(shape, x, y, size, tip) {
  const transform = `translate(${x} ${y}) scale(${size})`;
  return svg(
    "path",
    { class: `marker ${shape}`, d: SHAPES[shape], transform },
    tip && svg("title", {}, tip),
  );
}

/** A line through `points`, each `{ x, y, tip, isStopped }`. A stopped run is a cross. */
export function series(plot, { colour, shape }, points) {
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

// Legends

export function swatch(...marks) {
  return svg("svg", { class: "swatch", viewBox: "-14 -7 28 14", "aria-hidden": true }, marks);
}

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

export const key = (picture, text) => html("li", {}, picture, text);
export const seriesKey = (style) => key(seriesSwatch(style), style.name);
export const stoppedKey = () => key(swatch(marker("cross", 0, 0, 4)), "stopped by a limit");
export const barKey = (kind, text) =>
  key(swatch(svg("rect", { class: `bar ${kind}`, x: -7, y: -7, width: 14, height: 14 })), text);
