// The view in which two strategies spread over a map that the user draws, or over a graph.
//
// The address holds the whole state. Each change goes to the engine, and is written there once the engine
// has accepted it.

import { Catalogue } from "shared/catalogue.js";
import { choice } from "shared/controls.js";
import { button, findElement, html, partsOf, setAttributes, setChildren } from "shared/dom.js";
import { inProse } from "shared/words.js";
import { EDITOR_HELP, Editor } from "playground/map/editor.js";
import { Grid } from "playground/map/grid.js";
import { layOut } from "playground/map/layout.js";
import { graphScene, mapScene } from "playground/map/scenes.js";
import {
  FIRST_EDGES,
  FIRST_MAP,
  SOURCE_FIELDS,
  kindOf,
  requestOf,
} from "playground/map/sources.js";
import { SpreadDisplay } from "playground/map/spread.js";
import { address } from "playground/parts/address.js";
import { onSubmit, submitOnEnter } from "playground/parts/forms.js";
import { sideBySide } from "playground/parts/pair.js";

/** @import { Tool } from "playground/map/grid.js" */
/** @import { Fields } from "playground/parts/address.js" */
/** @import { Engine } from "playground/parts/engine.js" */
/** @import { MapAnswer } from "playground/types.js" */

/** @type {Record<string, Tool>} */
const TOOLS = {
  Wall: "wall",
  "Costly ground": "costly",
  Erase: "erase",
  Start: "start",
  Goal: "goal",
};
const TEXT_TITLES = {
  map: "A maze or a MovingAI map: # is a wall, . is floor, a digit is costly ground, and S and G are the ends (map.txt)",
  edges: "Two nodes and a cost on each line (edges.csv)",
};
const NO_SOURCE = Object.fromEntries(SOURCE_FIELDS.map((name) => [name, undefined]));

/**
 * @param {Engine} engine
 * @returns {() => void} A function to call whenever the view is shown.
 */
export function mapView(engine) {
  const part = partsOf("map");
  const [scene, neighbours, from, to] = ["scene", "neighbours", "from", "to"].map((name) =>
    findElement(`#map [name=${name}]`, HTMLSelectElement),
  );
  const [text, estimates] = ["text", "estimates"].map((name) =>
    findElement(`#map [name=${name}]`, HTMLTextAreaElement),
  );
  const directed = findElement("#map [name=directed]", HTMLInputElement);
  const displays = ["left", "right"].map((side) => new SpreadDisplay(`The ${side} search`));
  const sides = [
    { name: "map-left", usual: "ucs", display: displays[0] },
    { name: "map-right", usual: "bidir-ucs", display: displays[1] },
  ];
  const startSearches = sideBySide("map", engine, sides, true);
  const tool = choice("Draw", TOOLS, null);
  const editor = new Editor(tool, onEdit);
  /** The map as it was last drawn, and as the searches have it. */
  let [drawn, searched] = ["", ""];

  /** @param {boolean} isFinished */
  function onEdit(isFinished) {
    const { grid, cursor } = editor;
    if (!grid) return;
    if (grid.text() !== drawn) {
      [drawn, searched] = [grid.text(), ""];
      engine.drop(() => true);
      displays.forEach((display) => display.setResult(undefined));
    }
    displays.forEach((display) => display.setScene(mapScene(grid, cursor), true));
    if (isFinished && drawn !== searched)
      open({ map: (searched = drawn), neighbours: neighbours.value }, false);
  }

  /**
   * Asks the engine to open a map or a graph, and shows it.
   * @param {Fields} fields
   * @param {boolean} isNewEntry Whether Back should undo it. That would be too much for each stroke.
   */
  async function open(fields, isNewEntry = true) {
    engine.drop(() => true);
    fillForm(fields);
    const request = requestOf(fields);
    const { answer, error } = await engine.ask("Reading the map", {
      task: "set up map",
      ...request,
    });
    const stale = searched
      ? " The pictures and the link still have the last one that was accepted."
      : "";
    part("error").textContent = error ? `${error}.${stale}` : "";
    if (!answer) return showTexts(kindOf(fields) !== "romania");
    address.write({ ...NO_SOURCE, ...fields }, { isNewEntry });
    draw(answer);
    const [start, goal] = answer.names;
    startSearches({
      ...answer,
      catalogue: new Catalogue(answer.catalogue),
      is_grid: true,
      request: { ...request, start, goal },
    });
  }

  /**
   * This is done before the engine answers, so that a late answer does not replace what the user types.
   * @param {Fields} fields
   */
  function fillForm(fields) {
    const kind = kindOf(fields);
    scene.value = findElement("#map", HTMLElement).dataset.kind = kind;
    text.value = (kind === "edges" ? fields.edges : fields.map) ?? FIRST_MAP;
    [estimates.value, directed.checked] = [fields.estimates ?? "", Boolean(fields.directed)];
    part("text-title").textContent = kind === "edges" ? TEXT_TITLES.edges : TEXT_TITLES.map;
    if (kind === "romania") showTexts(false);
  }

  /** @param {MapAnswer} answer */
  function draw(answer) {
    const { outline, start, goals, notes } = answer;
    part("help").textContent = [
      outline.kind === "map" && EDITOR_HELP,
      ...notes.map((note) => `Note: ${inProse(note)}.`),
    ]
      .filter(Boolean)
      .join(" ");
    displays.forEach((display) => display.setResult(undefined));
    if (outline.kind === "map") {
      editor.grid = new Grid(outline, start, goals);
      editor.cursor = Math.min(editor.cursor, outline.cells.length - 1);
      neighbours.value = String(outline.neighbours);
      drawn = searched = editor.grid.text();
      return onEdit(false);
    }
    [editor.grid, searched] = [undefined, outline.kind];
    const points = outline.points ?? layOut(outline);
    displays.forEach((display) => display.setScene(graphScene(outline, points, answer), false));
    [from, to].forEach((menu, end) => {
      setChildren(
        menu,
        outline.names.toSorted().map((value) => html("option", { value }, value.slice(0, 30))),
      );
      menu.value = answer.names[end];
    });
  }

  /** @param {boolean} isShown */
  function showTexts(isShown) {
    part("texts").hidden = !isShown;
    setAttributes(part("paste"), { "aria-expanded": isShown });
  }

  const current = () =>
    Object.fromEntries(SOURCE_FIELDS.map((name) => [name, address.read()[name]]));

  function clear() {
    editor.grid?.cells.fill(".");
    open({ map: editor.grid?.text(), neighbours: neighbours.value });
  }

  function useText() {
    const graph = {
      edges: text.value || " ",
      estimates: estimates.value.trim() || undefined,
      directed: directed.checked ? "yes" : undefined,
    };
    open(scene.value === "edges" ? graph : { map: text.value });
  }

  setChildren(part("tools"), tool.element, button("Clear", clear));
  displays.forEach((display) => editor.listenTo(display.picture));
  scene.addEventListener("change", () => {
    showTexts(scene.value === "edges");
    open(
      { romania: { network: "romania" }, edges: { edges: FIRST_EDGES, to: "G" } }[scene.value] ??
        {},
    );
  });
  neighbours.addEventListener("change", () => open({ ...current(), neighbours: neighbours.value }));
  for (const menu of [from, to])
    menu.addEventListener("change", () => open({ ...current(), from: from.value, to: to.value }));
  part("paste").addEventListener("click", () => showTexts(part("texts").hidden === true));
  onSubmit(findElement("#map .map-form", HTMLFormElement), useText);
  submitOnEnter([], [text, estimates]);

  let isStarted = false;
  return () => {
    const matters = (/** @type {string} */ name) =>
      SOURCE_FIELDS.includes(name) || name.startsWith("map-");
    if (!isStarted) address.follow(matters, () => open(current(), false));
    isStarted = true;
  };
}
