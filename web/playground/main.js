// Joining the sections to the engine. A second worker answers what is quick while the first searches.

import { Player } from "shared/controls.js";
import { partsOf, setChildren } from "shared/dom.js";
import { Engine } from "playground/parts/engine.js";
import { showExercises } from "playground/parts/exercises.js";
import { Game } from "playground/parts/play.js";
import { setUpSection } from "playground/parts/setup.js";
import { Side } from "playground/parts/side.js";
import { weightSection } from "playground/parts/weight.js";

/** Shows what the engine is doing, and for how long it has. */
function statusLine() {
  const part = partsOf("status");
  let [task, detail, started, timer] = ["", "", 0, 0];
  const show = () => {
    const seconds = Math.floor((performance.now() - started) / 1000);
    part("news").textContent = task
      ? [`${task}…`, detail, seconds > 0 && `(${seconds} s)`].filter(Boolean).join(" ")
      : "Ready.";
    part("stop").setAttribute("aria-disabled", !task);
  };
  return (/** @type {?string} */ asker, /** @type {string} */ news) => {
    [task, detail] = [asker, news];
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
