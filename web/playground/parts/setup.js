// Section 1 has the forms in which the user chooses a puzzle, a start and a goal, or has the engine
// deal a random start.

import { Catalogue } from "shared/catalogue.js";
import { findElement, html, partsOf, setChildren } from "shared/dom.js";
import { address } from "playground/parts/address.js";
import { numberOrText, onSubmit, selectOption } from "playground/parts/forms.js";

/** @import { Engines } from "playground/parts/engine.js" */
/** @import { SetUp } from "playground/types.js" */

const FILE_PUZZLE = "puzzle.toml";
const FIRST_START = "8 4 2/1 5 6/7 0 3";
const FIRST_FILE = `start = "W W W _ B B B"
goal = "B B B _ W W W"
blank = "_"

[slide]
steps = [1, 2, 3]`;

/**
 * @param {Engines} engines
 * @param {(setUp: SetUp) => void} onSetUp Called each time that the engine accepts a board.
 */
export function setUpSection({ quick, slow }, onSetUp) {
  const part = partsOf("setup");
  const puzzle = findElement("#setup [name=puzzle]", HTMLSelectElement);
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
  });

  function showFields() {
    part("file").hidden = !isFile();
    part("size").hidden = isFile();
  }

  /**
   * Sends the form to the engine. If the engine rejects it, the text stays in the form to be
   * corrected, and the other sections keep the last board that was accepted.
   */
  async function submit() {
    const request = typed();
    let { answer, error } = await quick.ask("set up", { task: "set up", ...request });
    const [kind, isSized] = request.puzzle.split(":");
    if (error && isSized) {
      // A link or a deal may have fixed the size, as in `sliding:1x5`. The user may since have typed
      // a board of another size, so the request is tried again without the size.
      ({ answer } = await quick.ask("set up", { task: "set up", ...request, puzzle: kind }));
      if (answer && request.start) [error, request.puzzle, puzzle.value] = [undefined, kind, kind];
    }
    part("error").textContent = error ?? "";
    if (error || !answer) return;
    address.write(request);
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
    slow.stop("It gave way to a deal.");
    const { answer, error } = await slow.ask("Dealing", { task: "deal", ...request });
    part("error").textContent = error ?? "";
    if (!answer) return;
    // The text of a board does not show that it is a grid of one row, so that size is kept.
    selectOption(puzzle, /^sliding:1x/.test(answer.puzzle) ? answer.puzzle : kind);
    start.value = answer.start;
    await submit();
  }

  /** Fills the form from the page's address, and submits it. */
  function load() {
    const fields = address.read();
    selectOption(puzzle, fields.file ? FILE_PUZZLE : (fields.puzzle ?? "sliding"));
    file.value = fields.file ?? FIRST_FILE;
    start.value = fields.start ?? (fields.puzzle || fields.file ? "" : FIRST_START);
    goal.value = fields.goal ?? "";
    showFields();
    submit();
  }

  puzzle.addEventListener("change", () => {
    start.value = goal.value = size.value = "";
    showFields();
    submit();
  });
  onSubmit(findElement("#setup .board-form", HTMLFormElement), submit);
  onSubmit(findElement("#setup .deal-form", HTMLFormElement), deal);
  addEventListener("hashchange", load);
  load();
}
