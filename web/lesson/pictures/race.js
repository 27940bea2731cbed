// Picture 1, the race, replays each strategy's search of the same small puzzle, one expansion a step.
//
// Each strategy has a panel, called a track, that draws the whole state space. A state is a dot, and
// its column is its distance from the start. In this file a state is an index into `states`.

import { leastBy, sum } from "shared/arrays.js";
import { boardView } from "shared/board.js";
import { key, label, swatch } from "shared/chart.js";
import { Player, choice } from "shared/controls.js";
import { html, onWidth, partsOf, rem, setAttributes, setChildren, svg } from "shared/dom.js";
import { costsView, counted, grouped, listed } from "shared/words.js";
import { catalogue, lesson, nameOf, showNotice, showSource } from "lesson/parts.js";

/** @import { Runner } from "lesson/types.js" */

/**
 * How far each arrow key moves the selection, in columns and rows.
 * @type {Record<string, [number, number] | undefined>}
 */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const part = partsOf("race");
const { states, goal, runners, board } = lesson.race;

const columns = arrangeColumns();
const tallest = Math.max(...columns.map((column) => column.length));
/** The state whose board and costs are shown beside the controls. */
let selected = 0;
/** Whether a click or a key made the selection. If so, moving the pointer does not change it. */
let isChosen = false;

const speed = choice("Speed", { Slow: 4, Normal: 30, Fast: 150 }, null, 1);
const player = new Player({
  noun: "Step",
  last: Math.max(...runners.map((runner) => runner.steps.length)),
  perSecond: () => speed.value,
  onChange: () => tracks.forEach((track) => track.showProgress()),
});
const tracks = runners.map(makeTrack);
const inspector = makeInspector();

showSource(part, lesson.race, "distance");
setChildren(part("controls"), player.element, speed.element, inspector.element);
setChildren(
  part("legend"),
  dotKey("unseen", "not seen"),
  dotKey("waiting", "seen, waiting"),
  dotKey("forward", "expanded"),
  dotKey("backward", "expanded from the goal"),
  dotKey("repeated", "expanded again"),
  key(swatch(svg("path", { class: "route", d: "M-12,0H12" })), "solution"),
);
setChildren(
  part("tracks"),
  tracks.map((track) => track.element),
);
showNotice(part("notice"), observations());
inspector.show();

/**
 * Returns the states at each depth. Each column is sorted by the average row of a state's parents,
 * so that few lines cross. In graph drawing this is called the barycentre method.
 */
function arrangeColumns() {
  /** @type {number[][]} */
  const arranged = [];
  states.forEach(({ g }, state) => (arranged[g] ??= []).push(state));
  for (let depth = 1; depth < arranged.length; depth++) {
    const parentsRow = (/** @type {number} */ state) => {
      const rows = states[state].neighbours.map((next) => arranged[depth - 1].indexOf(next));
      const parents = rows.filter((row) => row >= 0);
      return sum(parents) / parents.length;
    };
    arranged[depth].sort((one, other) => parentsRow(one) - parentsRow(other));
  }
  return arranged;
}

/**
 * Returns how many rows below the middle of its column a state lies.
 * @param {number} state
 */
function rowOf(state) {
  const column = columns[states[state].g];
  return column.indexOf(state) - (column.length - 1) / 2;
}

/**
 * Returns the CSS class of each state's dot, after a strategy has taken `count` steps.
 * @param {Runner} runner
 * @param {number} count
 */
function kindsAfter(runner, count) {
  const kinds = states.map(() => "unseen");
  const keepsFrontier = !catalogue.strategy(runner.algo).holds_one_path;
  for (const { state, is_backward } of runner.steps.slice(0, count)) {
    const isNew = kinds[state] === "unseen" || kinds[state] === "waiting";
    kinds[state] = !isNew ? "repeated" : is_backward ? "backward" : "forward";
    for (const next of keepsFrontier ? states[state].neighbours : []) {
      if (kinds[next] === "unseen") kinds[next] = "waiting";
    }
  }
  return kinds;
}

/** @param {string} kind Its CSS class. */
function dot(kind) {
  return svg("rect", { class: `dot ${kind}`, x: -1, y: -1, width: 2, height: 2 });
}

/**
 * Makes the legend's entry for one kind of dot.
 * @param {string} kind
 * @param {string} text
 */
function dotKey(kind, text) {
  return key(swatch(svg("g", { transform: "scale(4.5)" }, dot(kind))), text);
}

/**
 * Makes the panel of one strategy.
 * @param {Runner} runner
 */
function makeTrack(runner) {
  const dots = states.map(() => dot("unseen"));
  const route = svg("polyline", { class: "route" });
  const cursor = svg("circle", { class: "cursor" });
  const status = html("p", { class: "detail" });
  const field = svg("svg", {
    width: "100%",
    tabindex: 0,
    role: "application",
    "aria-label": `The boards under ${nameOf(runner)}. Arrow keys pick one.`,
  });
  const element = html(
    "figure",
    { class: "card track", "data-algo": runner.algo },
    html("h3", {}, nameOf(runner)),
    status,
    field,
  );
  /** @type {number[][]} The x and y of each state's dot, in pixels. */
  let places = [];

  function layOut() {
    const [width, height, margin] = [field.clientWidth, 12.5 * rem(), 0.5 * rem()];
    const across = (width - 2 * margin) / (columns.length - 1);
    const down = Math.min((height - margin) / tallest, 1.5 * rem());
    const size = Math.min(0.46 * Math.min(across, down), 0.3 * rem());
    places = states.map(({ g }, state) => [margin + g * across, height / 2 + rowOf(state) * down]);
    const moves = states.flatMap(({ neighbours }, state) =>
      neighbours.filter((next) => next > state).map((next) => `M${places[state]}L${places[next]}`),
    );
    setAttributes(field, { height });
    setAttributes(cursor, { r: size + 4 });
    setChildren(
      field,
      svg("path", { class: "moves", d: moves.join("") }),
      route,
      dots.map((shape, state) =>
        svg("g", { transform: `translate(${places[state]}) scale(${size})` }, shape),
      ),
      flag("start", places[0], width),
      flag("goal", places[goal], width),
      cursor,
    );
    route.setAttribute("points", (runner.path ?? []).map((state) => places[state]).join(" "));
    showProgress();
    showCursor();
  }

  function showProgress() {
    const count = Math.min(player.position, runner.steps.length);
    const isDone = count === runner.steps.length;
    kindsAfter(runner, count).forEach((kind, state) =>
      dots[state].setAttribute("class", `dot ${kind}`),
    );
    route.style.visibility = isDone ? "visible" : "hidden";
    const ending = runner.path
      ? `solved in ${counted(runner.path.length - 1, "move")}`
      : "then cut off";
    setChildren(
      status,
      html("b", {}, grouped(count)),
      " expanded",
      isDone && [", ", html("b", {}, ending)],
    );
  }

  function showCursor() {
    cursor.setAttribute("transform", `translate(${places[selected] ?? 0})`);
  }

  /**
   * Returns the state whose dot is nearest to the pointer.
   * @param {MouseEvent} event
   */
  function nearest(event) {
    const { left, top } = field.getBoundingClientRect();
    const distance = (/** @type {number[]} */ [x, y]) =>
      Math.hypot(left + x - event.clientX, top + y - event.clientY);
    return places.indexOf(leastBy(places, distance));
  }

  field.addEventListener("pointermove", (event) => isChosen || select(nearest(event), false));
  field.addEventListener("click", (event) =>
    select(nearest(event), !isChosen || nearest(event) !== selected),
  );
  field.addEventListener("keydown", pickByArrow);
  onWidth(element, layOut);
  return { element, showProgress, showCursor };
}

/**
 * Labels a dot. A vertical line leads to the text, which keeps it away from the other dots and
 * from the edges of the panel.
 * @param {string} text
 * @param {number[]} place The x and y of the dot.
 * @param {number} width The width of the panel.
 */
function flag(text, [x, y], width) {
  const isNearTop = y < 5.5 * rem();
  const tip = y + (isNearTop ? 4.5 : -4.5) * rem();
  const anchor = x < width / 2 ? "start" : "end";
  return [
    svg("path", { class: "pole", d: `M${x},${y}V${tip}` }),
    label(text, x + (anchor === "start" ? -3 : 3), tip + (isNearTop ? 0.7 : -0.25) * rem(), anchor),
  ];
}

/**
 * Moves the selection to a neighbouring dot for an arrow key, and releases it for Escape.
 * @param {KeyboardEvent} event
 */
function pickByArrow(event) {
  if (event.key === "Escape") select(selected, false);
  const arrow = ARROWS[event.key];
  if (!arrow) return;
  event.preventDefault();
  const [column, row] = [columns[states[selected].g + arrow[0]], rowOf(selected) + arrow[1]];
  if (column)
    select(
      leastBy(column, (state) => Math.abs(rowOf(state) - row)),
      true,
    );
}

/**
 * @param {number} state
 * @param {boolean} chooses Whether the selection should stay when the pointer moves on.
 */
function select(state, chooses) {
  if (state === selected && chooses === isChosen) return;
  [selected, isChosen] = [state, chooses];
  tracks.forEach((track) => track.showCursor());
  inspector.show();
}

/** Makes the box that shows the selected state's board, with its g, h and f. */
function makeInspector() {
  const view = boardView(board, states[goal].labels);
  const [costs, advice] = [html("p", { class: "costs" }), html("p", { class: "detail" })];
  const element = html(
    "div",
    { class: "inspector", "aria-live": "polite" },
    view.element,
    html("div", {}, costs, advice),
  );
  function show() {
    const { labels, g, h } = states[selected];

    view.show(labels);
    setChildren(costs, costsView({ g, h, f: g + h }));
    advice.textContent = isChosen
      ? "Click it again to let go."
      : "Click a dot, or use the arrow keys.";
  }
  return { element, show };
}

function observations() {
  const [bfs, bidir, astar, idastar] = ["bfs", "bidir", "astar", "idastar"].map((algo) =>
    runners.find((runner) => runner.algo === algo),
  );
  const work = (/** @type {Runner} */ runner) => runner.steps.length;

  const finishers = runners.filter((runner) => runner.path);
  const least = Math.min(...finishers.map(work));
  const winners = finishers.filter((runner) => work(runner) === least);
  const tooDear = states.filter(({ g, h }) => g + h > board.length).length;
  return [
    bfs?.path &&
      bidir?.path &&
      `BFS works column by column, and expands ${grouped(work(bfs))} of the ${grouped(states.length)} boards. ` +
        `From both ends it takes ${grouped(work(bidir))}.`,
    astar?.path &&
      tooDear > 0 &&
      `A* expands ${grouped(work(astar))}. It never expands a board whose f is above ${board.length}, ` +
        `the length of the solution, and that rules out ${counted(tooDear, "board")}.`,
    idastar && repeats(idastar),
    winners.length > 0 &&
      `${winners.length > 1 ? "A tie for first" : "First to finish"}: ${listed(winners.map(nameOf))}, after ${counted(least, "step")}. ` +
        "A step is not a unit of time, though, and the order can change on a larger puzzle: see picture 3.",
  ];
}

/**
 * Says how much of its work IDA* repeats.
 * @param {Runner} idastar
 */
function repeats({ steps, path, needed }) {
  const distinct = new Set(steps.map((step) => step.state)).size;
  const spent = `${grouped(steps.length)} steps on only ${counted(distinct, "different board")}`;
  const start = "IDA* keeps no list of where it has been";
  if (!path) {
    const whole = needed ? `; a whole run takes ${grouped(needed)}` : "";
    return `${start}. It is cut off here, after ${spent}${whole}.`;
  }
  return steps.length > distinct
    ? `${start}, so it spends ${spent}.`
    : `${start}, but on this board it never has to repeat itself.`;
}
