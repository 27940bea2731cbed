// The forms in which the user chooses a puzzle, a start and a goal, or has the engine
// deal a random start.

import { Catalogue } from "shared/catalogue.js";
import { findElement, html, partsOf, setChildren } from "shared/dom.js";
import { address } from "playground/parts/address.js";
import { numberOrText, onSubmit, selectOption, submitOnEnter } from "playground/parts/forms.js";

/** @import { Engines } from "playground/parts/engine.js" */
/** @import { SetUp } from "playground/types.js" */

const FILE_PUZZLE = "puzzle.toml";
const FIRST_START = "8 4 2/1 5 6/7 0 3";
const FIRST_FILE = `start = "W W W _ B B B"
goal = "B B B _ W W W"
blank = "_"

[slide]
steps = [1, 2, 3]`;

const BOARD_FIELDS = /^(puzzle|file|start|goal|cost|left|right|weight)/;

/** @type {Record<string, Record<string, string> | undefined>} The rules for costs that suit each puzzle. */
const COSTS = {
  sliding: { "": "1", tile: "the number on the tile" },
  grasshopper: { "": "1", tile: "the number on the tile" },
  pancake: { "": "1", flip: "the pancakes turned" },
};
const FILE_COSTS = {
  "": "what the file says",
  unit: "1",
  tile: "the number on the tile",
  flip: "the pancakes turned",
};

/**
 * @param {Engines} engines
 * @param {(setUp: SetUp) => void} onSetUp Called each time that the engine accepts a board.
 */
export function setUpSection({ quick, dealer }, onSetUp) {
  const part = partsOf("setup");
  const [puzzle, cost] = ["puzzle", "cost"].map((name) =>
    findElement(`#setup [name=${name}]`, HTMLSelectElement),
  );
  const [file, start, goal] = ["file", "start", "goal"].map((name) =>
    findElement(`#setup [name=${name}]`, HTMLTextAreaElement),
  );
  const [size, depth] = ["size", "depth"].map((name) =>
    findElement(`#setup [name=${name}]`, HTMLInputElement),
  );
  const isFile = () => puzzle.value === FILE_PUZZLE;
  /** @param {HTMLTextAreaElement | HTMLInputElement} field */
  const given = (field) => field.value.trim() || undefined;
  const typed = () => ({
    puzzle: puzzle.value,
    file: isFile() ? file.value : undefined,
    start: given(start),
    goal: given(goal),
    cost: cost.value || undefined,
  });
  /** Whether the start and the goal came from a deal or a link, and so belong to the file as it was. */
  let isInherited = false;

  function showFields() {
    part("file").hidden = !isFile();
    part("size").hidden = isFile();
    const rules = COSTS[puzzle.value.split(":")[0]] ?? FILE_COSTS;
    setChildren(
      cost,
      Object.entries(rules).map(([value, title]) => html("option", { value }, title)),
    );
  }

  /**
   * Shows an error beside the form, or clears it.
   * @param {string} error
   * @param {boolean} isOfBoard Whether the form's board was refused, so that the page has an older one.
   */
  function showError(error, isOfBoard) {
    const stale = findElement("#stale", HTMLElement);
    part("error").textContent = error;
    stale.hidden = !(error && isOfBoard);
    stale.textContent = document.body.classList.contains("has-board")
      ? "The set-up has an error. The game, the searches and the link are still those of the last board that was accepted."
      : "The set-up has an error. Correct it under “Set up and play”.";
    if (error) part("error").scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  /**
   * Sends the form to the engine. If the engine rejects it, the text stays in the form to be
   * corrected, and the other sections keep the last board that was accepted.
   */
  async function submit({ isNewEntry = true } = {}) {
    const request = typed();
    let { answer, error } = await quick.ask("set up", { task: "set up", ...request });
    const [kind, isSized] = request.puzzle.split(":");
    if (error && isSized) {
      // A link or a deal may have fixed the size, as in `sliding:1x5`. The user may since have typed
      // a board of another size, so the request is tried again without the size.
      ({ answer } = await quick.ask("set up", { task: "set up", ...request, puzzle: kind }));
      if (answer && request.start) [error, request.puzzle, puzzle.value] = [undefined, kind, kind];
    }
    if (error && isFile() && (request.start || request.goal)) {
      const alone = await quick.ask("set up", {
        task: "set up",
        ...request,
        start: null,
        goal: null,
      });
      if (alone.answer)
        error = `The file can be read, but the Start or Goal box does not suit it: ${error}`;
    }
    showError(error ?? "", true);
    if (error || !answer) return;
    address.write(request, { isNewEntry });
    const { board } = answer;
    setChildren(
      part("rules"),
      `${board.rules.join(" ")} The goal is `,
      html("code", {}, board.goal),
    );
    onSetUp({
      ...answer,
      catalogue: new Catalogue(answer.catalogue),
      request: { ...request, puzzle: board.puzzle, start: board.start, goal: board.goal },
    });
  }

  async function deal() {
    const request = {
      ...typed(),
      depth: numberOrText(depth.value),
      seed: Math.floor(Math.random() * 1e9),
    };
    const [kind] = puzzle.value.split(":");
    if (given(size) && !isFile()) request.puzzle = `${kind}:${given(size)}`;
    const { answer, error } = await dealer.ask("Dealing", { task: "deal", ...request });
    if (!answer) return showError(error, !findElement("#stale", HTMLElement).hidden);
    // The text of a board does not show that it is a grid of one row, so that size is kept.
    selectOption(puzzle, /^sliding:1x/.test(answer.puzzle) ? answer.puzzle : kind);
    start.value = answer.start;
    isInherited = true;
    await submit();
  }

  /** Fills the form from the page's address, and submits it. */
  function load() {
    const fields = address.read();
    selectOption(puzzle, fields.file ? FILE_PUZZLE : (fields.puzzle ?? "sliding"));
    file.value = fields.file ?? FIRST_FILE;
    start.value = fields.start ?? (fields.puzzle || fields.file ? "" : FIRST_START);
    goal.value = fields.goal ?? "";
    isInherited = true;
    showFields();
    selectOption(cost, fields.cost ?? "");
    submit({ isNewEntry: false });
  }

  puzzle.addEventListener("change", () => {
    start.value = goal.value = size.value = "";
    showFields();
    submit();
  });
  onSubmit(findElement("#setup .board-form", HTMLFormElement), () => submit());
  onSubmit(findElement("#setup .deal-form", HTMLFormElement), deal);
  cost.addEventListener("change", () => submit());
  file.addEventListener("input", () => {
    if (isInherited) start.value = goal.value = "";
  });
  for (const field of [start, goal]) field.addEventListener("input", () => (isInherited = false));
  submitOnEnter([start, goal], [file]);
  address.follow((name) => BOARD_FIELDS.test(name), load);
}
