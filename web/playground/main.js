// Starts the playground, and connects its sections to the engine.
//
// There are two copies of the engine, each in its own worker. The slow one runs the searches. The
// quick one answers short requests, such as listing a board's moves, without waiting for a search.

import { Player } from "shared/controls.js";
import { partsOf, setAttributes, setChildren } from "shared/dom.js";
import { Engine } from "playground/parts/engine.js";
import { showExercises } from "playground/parts/exercises.js";
import { Game } from "playground/parts/play.js";
import { setUpSection } from "playground/parts/setup.js";
import { Side } from "playground/parts/side.js";
import { weightSection } from "playground/parts/weight.js";

/**
 * Returns a function that updates the status line, which shows what the engine is doing and how
 * long that has taken.
 * @returns {(asker: string | null, news?: string) => void}
 */
function statusLine() {
  const part = partsOf("status");
  let [task, detail, started, timer] = ["", "", 0, 0];
  const show = () => {
    const seconds = Math.floor((performance.now() - started) / 1000);
    part("news").textContent = task
      ? [`${task}…`, detail, seconds > 0 && `(${seconds} s)`].filter(Boolean).join(" ")
      : "Ready.";
    setAttributes(part("stop"), { "aria-disabled": !task });
  };
  return (asker, news = "") => {
    [task, detail] = [asker ?? "", news];
    if (!news) started = performance.now();
    clearInterval(timer);
    if (task) timer = setInterval(show, 1000);
    show();
  };
}

function main() {
  const engines = { quick: new Engine(), slow: new Engine(statusLine()) };
  partsOf("status")("stop").addEventListener("click", () => engines.slow.stop("You stopped it."));

  const player = new Player({
    noun: "Step",
    last: 0,
    perSecond: () => 3,
    onChange: () => sides.forEach((side) => side.showStep(player.position)),
  });
  const restart = () => player.reset(Math.max(...sides.map((side) => side.steps)));
  /** @type {Side[]} */
  const sides = [
    new Side(engines.slow, "left", "bfs", restart),
    new Side(engines.slow, "right", "astar", restart),
  ];
  setChildren(partsOf("compare")("stepper"), player.element);
  setChildren(
    partsOf("compare")("sides"),
    sides.map((side) => side.element),
  );
  const startWeights = weightSection(engines.slow);

  setUpSection(engines, (setUp) => {
    Object.values(engines).forEach((engine) => engine.drop(() => true));
    document.querySelectorAll("section").forEach((section) => (section.hidden = false));
    new Game(engines, setUp);
    sides.forEach((side) => side.start(setUp));
    startWeights(setUp);
    showExercises(engines, setUp);
  });
}

main();
