// Picture 1: every strategy expands the same small space, a board a step.

const part = partsOf("race");
const { states, goal, runners, board } = lesson.race;

const columns = arrangeColumns();
const tallest = Math.max(...columns.map((column) => column.length));
let selected = 0;

const speed = choice("Speed", { Normal: 30, Slow: 4, Fast: 150 });
const player = new Player({
  noun: "Step",
  last: Math.max(...runners.map((runner) => runner.steps.length)),
  perSecond: () => speed.value,
  onChange: () => tracks.forEach((track) => track.showProgress()),
});
const tracks = runners.map(makeTrack);
const inspector = makeInspector();

setChildren(part("source"), sourceOf(lesson.race));
setChildren(part("controls"), player.element, speed.element);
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
  inspector.element,
);
showNotice(part("notice"), observations());
inspector.show();

/** The states at each depth, ordered to lie near their parents so that few lines cross. */
function arrangeColumns() {
  const arranged = [];
  states.forEach(({ g }, state) => (arranged[g] ??= []).push(state));
  for (let depth = 1; depth < arranged.length; depth++) {
    const parentsRow = (state) => {
      const rows = states[state].neighbours.map((next) => arranged[depth - 1].indexOf(next));
      const parents = rows.filter((row) => row >= 0);
      return sum(parents) / parents.length;
    };
    arranged[depth].sort((one, other) => parentsRow(one) - parentsRow(other));
  }
  return arranged;
}

/** How many rows below the middle of its column a state lies. */
function rowOf(state) {
  const column = columns[states[state].g];
  return column.indexOf(state) - (column.length - 1) / 2;
}

/** What each state is to `runner` after `count` steps, as the class of its dot. */
function kindsAfter(runner, count) {
  const kinds = states.map(() => "unseen");
  const keepsFrontier = runner.algo !== "idastar";
  for (const { state, is_backward } of runner.steps.slice(0, count)) {
    const isNew = kinds[state] === "unseen" || kinds[state] === "waiting";
    kinds[state] = !isNew ? "repeated" : is_backward ? "backward" : "forward";
    for (const next of keepsFrontier ? states[state].neighbours : []) {
      if (kinds[next] === "unseen") kinds[next] = "waiting";
    }
  }
  return kinds;
}

function dot(kind) {
  return svg("rect", { class: `dot ${kind}`, x: -1, y: -1, width: 2, height: 2 });
}

function dotKey(kind, text) {
  return key(swatch(svg("g", { transform: "scale(4.5)" }, dot(kind))), text);
}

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
    field.setAttribute("height", height);
    cursor.setAttribute("r", size + 4);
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
    const ending = runner.path ? `solved in ${counted(runner.path.length - 1, "move")}` : "stopped";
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

  function pickNearest(event) {
    const { left, top } = field.getBoundingClientRect();
    const distance = ([x, y]) => Math.hypot(left + x - event.clientX, top + y - event.clientY);
    select(places.indexOf(leastBy(places, distance)));
  }

  field.addEventListener("pointermove", pickNearest);
  field.addEventListener("pointerdown", pickNearest);
  field.addEventListener("keydown", pickByArrow);
  onWidth(element, layOut);
  return { element, showProgress, showCursor };
}

/** A name on a pole, clear of the dots around the state and of the edges of the field. */
function flag(text, [x, y], width) {
  const isNearTop = y < 5.5 * rem();
  const tip = y + (isNearTop ? 4.5 : -4.5) * rem();
  const anchor = x < width / 2 ? "start" : "end";
  return [
    svg("path", { class: "pole", d: `M${x},${y}V${tip}` }),
    label(text, x + (anchor === "start" ? -3 : 3), tip + (isNearTop ? 0.7 : -0.25) * rem(), anchor),
  ];
}

function pickByArrow(event) {
  const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
    event.key
  ];
  if (!arrow) return;
  event.preventDefault();
  const [column, row] = [columns[states[selected].g + arrow[0]], rowOf(selected) + arrow[1]];
  if (column) select(leastBy(column, (state) => Math.abs(rowOf(state) - row)));
}

function select(state) {
  if (state === selected) return;
  selected = state;
  tracks.forEach((track) => track.showCursor());
  inspector.show();
}

function makeInspector() {
  const view = boardView(board, states[goal].labels);
  const costs = html("p", { class: "costs" });
  const element = html(
    "div",
    { class: "card inspector", "aria-live": "polite" },
    view.element,
    html(
      "div",
      {},
      costs,
      html("p", { class: "detail" }, "Point at a dot, or use the arrow keys in a panel."),
    ),
  );
  function show() {
    const { labels, g, h } = states[selected];
    const term = (letter, value) => [html("i", {}, letter), " = ", html("b", {}, value)];
    view.show(labels);
    setChildren(costs, term("g", g), ", ", term("h", h), ", ", term("f", g + h));
  }
  return { element, show };
}

function observations() {
  const { bfs, bidir, astar, idastar } = Object.fromEntries(
    runners.map((runner) => [runner.algo, runner]),
  );
  const work = (runner) => runner.steps.length;
  const distinct = new Set(idastar.steps.map((step) => step.state)).size;
  const finishers = runners.filter((runner) => runner.path);
  const least = Math.min(...finishers.map(work));
  const winners = finishers.filter((runner) => work(runner) === least);
  const tooDear = states.filter(({ g, h }) => g + h > board.length).length;
  return [
    bfs.path &&
      bidir.path &&
      `BFS sweeps column by column, and expands ${grouped(work(bfs))} of the ${grouped(states.length)} boards. ` +
        `From both ends it takes ${grouped(work(bidir))}.`,
    astar.path &&
      tooDear > 0 &&
      `A* expands ${grouped(work(astar))}. It never expands a board whose f is above ${board.length}, ` +
        `the length of the solution, and that rules out ${counted(tooDear, "board")}.`,
    work(idastar) > distinct
      ? `IDA* keeps no list of where it has been, so it spends ${grouped(work(idastar))} steps ` +
        `on only ${counted(distinct, "different board")}.`
      : "IDA* keeps no list of where it has been, but on this board it never has to repeat itself.",
    winners.length > 0 &&
      `First to finish: ${listed(winners.map(nameOf))}, after ${counted(least, "step")}. ` +
        "A step is not a unit of time, though, and the order can change on a larger puzzle: see picture 3.",
  ];
}
