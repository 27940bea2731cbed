// The measurements, and the parts that every picture has.

import { Catalogue } from "shared/catalogue.js";
import { html, setChildren } from "shared/dom.js";
import { commandsView } from "shared/words.js";

export const lesson = JSON.parse(document.getElementById("lesson").textContent);

export const catalogue = new Catalogue(lesson.catalogue);

export const nameOf = (run) => catalogue.strategy(run.algo).title;

/** Timings this close are a tie. */
export const NOISE = 0.05;

/** Which board a picture shows, and why if that is not the user's. */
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
 * Says what the picture in a section is of, and how to repeat it.
 * @param {(name: string) => any} part
 * @param {{ board: Drawing, is_yours: boolean, passed_over: ?string, commands: string[] }} picture
 * @param {string} [heuristic]
 */
export function showSource(part, picture, heuristic) {
  const guide =
    heuristic && `. The heuristic ${catalogue.heuristic(heuristic, picture.board).description}.`;
  setChildren(part("source"), sourceOf(picture), guide);
  part("notice").after(commandsView(picture.commands));
}

/** Fills a "What to notice" box. A sentence that the data does not bear out is passed as `false`. */
export function showNotice(box, sentences) {
  const items = sentences.filter(Boolean).map((sentence) => html("li", {}, sentence));
  setChildren(box, html("h3", {}, "What to notice"), html("ul", {}, items));
}

/** Fills a fold-out table with the figures behind a picture. */
export function showNumbers(details, headings, rows) {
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
