// Reads the lesson's measurements from the page, and draws the parts that all pictures have in
// common: the line that names the board, the "What to notice" box, and the table of numbers.

import { Catalogue } from "shared/catalogue.js";
import { findElement, html, setChildren } from "shared/dom.js";
import { commandsView } from "shared/words.js";

/** @import { Child } from "shared/dom.js" */
/** @import { Drawing } from "shared/types.js" */
/** @import { Lesson, Picture } from "lesson/types.js" */

/** @type {Lesson} */
export const lesson = JSON.parse(findElement("#lesson", HTMLScriptElement).text);

export const catalogue = new Catalogue(lesson.catalogue);

/**
 * Returns the title of the strategy that made a run.
 * @param {{ algo: string }} run
 */
export const nameOf = (run) => catalogue.strategy(run.algo).title;

/** Two times that differ by no more than this fraction count as equal. */
export const NOISE = 0.05;

/**
 * Says which board a picture shows. If that is not the user's board, it also says why.
 * @param {{ board: Drawing, is_yours: boolean, passed_over?: string | null }} picture
 */
export function sourceOf({ board, is_yours, passed_over = null }) {
  return [
    html("b", {}, is_yours ? "Your board" : "Standard board"),
    passed_over && ` (not yours, because ${passed_over})`,
    `: ${board.puzzle}, from `,
    html("code", {}, board.start),
    " to ",
    html("code", {}, board.goal),
  ];
}

/**
 * Shows which board and heuristic a picture uses, and the commands that repeat its searches.
 * @param {(name: string) => HTMLElement} part Finds an element in the picture's section.
 * @param {Picture} picture
 * @param {string} [heuristic]
 */
export function showSource(part, picture, heuristic) {
  const guide =
    heuristic && `. The heuristic ${catalogue.heuristic(heuristic, picture.board).description}.`;
  setChildren(part("source"), sourceOf(picture), guide);
  part("notice").after(
    commandsView(picture.commands, "To get the counts of the runs that finish:"),
  );
}

/**
 * Fills a "What to notice" box.
 * @param {HTMLElement} box
 * @param {(string | false | null | undefined)[]} sentences Only the strings are shown, so a caller
 *   can write `condition && sentence` for a sentence that is true of some measurements only.
 */
export function showNotice(box, sentences) {
  const items = sentences.filter(Boolean).map((sentence) => html("li", {}, sentence));
  setChildren(box, html("h3", {}, "What to notice"), html("ul", {}, items));
}

/**
 * Fills a collapsible table with the numbers that a picture is drawn from.
 * @param {HTMLElement} details
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function showNumbers(details, headings, rows) {
  /** @type {(tag: "th" | "td", cells: Child[]) => HTMLElement} */
  const row = (tag, cells) =>
    html(
      "tr",
      {},
      cells.map((cell, column) => html(tag, { "data-heading": headings[column] }, cell)),
    );
  const table = html(
    "table",
    {},
    html("thead", {}, row("th", headings)),
    html(
      "tbody",
      {},
      rows.map((cells) => row("td", cells)),
    ),
  );
  setChildren(
    details,
    html("summary", {}, "The numbers"),
    html("div", { tabindex: 0, role: "region", "aria-label": "The numbers" }, table),
  );
}
