// The status line shows what the engine is doing and how long that has taken, and has the Stop button.

import { partsOf, setAttributes } from "shared/dom.js";
import { Engine } from "playground/parts/engine.js";

const part = partsOf("status");
/** @type {Map<Engine, { task: string, detail: string, started: number }>} The engines at work. */
const busy = new Map();

function show() {
  const [{ task, detail, started } = { task: "", detail: "", started: 0 }] = [
    ...busy.values(),
  ].reverse();
  const seconds = Math.floor((performance.now() - started) / 1000);
  const news = task
    ? [`${task}…`, detail, seconds > 0 && `(${seconds} s)`].filter(Boolean).join(" ")
    : "Ready.";
  if (part("news").textContent !== news) part("news").textContent = news;
  setAttributes(part("stop"), { "aria-disabled": !task });
}

setInterval(show, 1000);
part("stop").addEventListener("click", () =>
  [...busy.keys()].forEach((engine) => engine.stop("You stopped it.")),
);

/** Makes an engine whose work the status line shows, and which Stop ends. */
export function watchedEngine() {
  const engine = new Engine((task, detail = "") => {
    const started = (detail && busy.get(engine)?.started) || performance.now();
    if (task) busy.set(engine, { task, detail, started });
    else busy.delete(engine);
    show();
  });
  return engine;
}
