// The playground shows one view at a time, under a bar that always has the goal.

import { smallBoard } from "shared/board.js";
import { findElement, html, setAttributes, setChildren } from "shared/dom.js";
import { address } from "playground/parts/address.js";

/** @import { Drawing } from "shared/types.js" */

/** The goal of a larger board would be too small to read in the bar, so only its text is shown. */
const MOST_CELLS_DRAWN = 16;

/** The view that a link names or, if it names none, the one that its other fields are for. */
function wantedView() {
  const fields = address.read();
  const has = (/** @type {RegExp} */ pattern) =>
    Object.keys(fields).some((name) => pattern.test(name));
  if (fields.view) return fields.view;
  if (has(/^(map|edges|network)/)) return "map";
  if (has(/^(left|right)/)) return "compare";
  return has(/^weight$/) ? "weight" : "board";
}

/** @param {(view: string) => void} onShow Called with the id of each view that is shown. */
export function startViews(onShow) {
  const tabs = [...document.querySelectorAll("nav button")];
  const viewOf = (/** @type {Element} */ tab) => tab.getAttribute("data-view") ?? "";

  function show() {
    const view = viewOf(tabs.find((tab) => viewOf(tab) === wantedView()) ?? tabs[0]);
    address.write({ view });
    document.body.dataset.view = view;
    for (const tab of tabs) {
      setAttributes(tab, { "aria-current": viewOf(tab) === view });
      findElement(`#${viewOf(tab)}`, HTMLElement).hidden = viewOf(tab) !== view;
    }
    onShow(view);
  }

  for (const tab of tabs)
    tab.addEventListener("click", () => {
      address.write({ view: viewOf(tab) }, { isNewEntry: true });
      show();
    });
  address.follow((name) => name === "view", show);
}

/** @param {Drawing} board */
export function showGoal(board) {
  const isDrawn = !board.is_ring && board.labels.length <= MOST_CELLS_DRAWN;
  setChildren(
    findElement("#target", HTMLElement),
    "Goal",
    isDrawn ? smallBoard(board, board.goal) : html("code", { title: board.goal }, board.goal),
  );
}
