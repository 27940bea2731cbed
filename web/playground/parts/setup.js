// Section 1: the forms that choose a puzzle, a start and a goal.

import { Catalogue } from "shared/catalogue.js";
import { html, partsOf, setChildren } from "shared/dom.js";
import { address } from "playground/parts/address.js";
import { numberOrText, onSubmit, selectOption } from "playground/parts/forms.js";

/** @import { Engine } from "playground/parts/engine.js" */

const FILE_PUZZLE = "puzzle.toml";
const FIRST_START = "8 4 2/1 5 6/7 0 3";
const FIRST_FILE = `start = "W W W _ B B B"
goal = "B B B _ W W W"
blank = "_"

[slide]
steps = [1, 2, 3]`;

/**
 * @param {{ quick: Engine, slow: Engine }} engines
 * @param {(setUp: SetUp) => void} onSetUp
 */
export function setUpSection({ quick, slow }, onSetUp) {
  const part = partsOf("setup");
  const { puzzle, file, start, goal } = part("board-form").elements;
  const { size, depth } = part("deal-form").elements;
  const isFile = () => puzzle.value === FILE_PUZZLE;
  /** @param {HTMLTextAreaElement} field */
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

  /** A bad set-up leaves the text to mend, and the last good one in place. */
  async function submit() {
    const request = typed();
    let { answer, error } = await quick.ask("set up", { task: "set up", ...request });
    const [kind, isSized] = request.puzzle.split(":");
    if (error && isSized) {
      // A size from a link or a deal gives way to a board that has another.
      ({ answer } = await quick.ask("set up", { task: "set up", ...request, puzzle: kind }));
      if (answer && request.start) [error, request.puzzle, puzzle.value] = [null, kind, kind];
    }
    part("error").textContent = error ?? "";
    if (error) return;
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
    if (error) return;
    // A grid of one row cannot be told from its text.
    selectOption(puzzle, /^sliding:1x/.test(answer.puzzle) ? answer.puzzle : kind);
    start.value = answer.start;
    await submit();
  }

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
  onSubmit(part("board-form"), submit);
  onSubmit(part("deal-form"), deal);
  addEventListener("hashchange", load);
  load();
}
