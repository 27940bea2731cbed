// Shows how a search spreads over a map or a graph: each side in its own colour, and in the end the
// path and the place where the sides met.

import { html, setAttributes, setChildren, svg } from "shared/dom.js";
import { costsView, grouped } from "shared/words.js";

/** @import { Scene } from "playground/map/scenes.js" */
/** @import { SearchResult } from "playground/types.js" */

/** This share of the expansions so far, the latest, is drawn darker, so that the front stands out. */
const RECENT = 0.15;
/** The names of a longer path are not listed. */
const MOST_NAMED = 9;

export class SpreadDisplay {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {SearchResult | undefined} */
  #result;
  #position = 0;

  /** @param {string} title */
  constructor(title) {
    const layer = () => svg("g", {});
    const route = svg("polyline", { class: "route" });
    this.layers = { under: layer(), visits: layer(), route, over: layer(), marks: layer() };
    this.picture = svg(
      "svg",
      { class: "scene", tabindex: 0, "aria-label": title },
      Object.values(this.layers),
    );
    this.caption = html("p", { class: "detail caption" });
    this.element = html("div", { class: "display" }, this.picture, this.caption);
  }

  get steps() {
    return this.#result?.visits?.length ?? 0;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isEditable
   */
  setScene(scene, isEditable) {
    this.#scene = scene;
    setAttributes(this.picture, {
      viewBox: `0 0 ${scene.size.join(" ")}`,
      role: isEditable ? "application" : "img",
    });
    setChildren(this.layers.under, scene.under);
    setChildren(this.layers.over, scene.over);
    this.showStep(this.#position);
  }

  /** @param {SearchResult | undefined} result */
  setResult(result) {
    this.#result = result;
  }

  /** @param {number} wanted The number of expansions. A search that has fewer is shown at its end. */
  showStep(wanted) {
    const [scene, result] = [this.#scene, this.#result];
    this.#position = wanted;
    if (!scene) return;
    const visits = result?.visits?.slice(0, wanted) ?? [];
    const isOver = visits.length === result?.record.expanded;
    const path = (isOver && result.path) || [];
    const meeting = path[result?.record.meeting ?? -1];
    const old = isOver ? visits.length : Math.floor(visits.length * (1 - RECENT));
    setChildren(
      this.layers.visits,
      ["forward", "backward"].map((side) =>
        [visits.slice(0, old), visits.slice(old)].map((some, isRecent) => {
          const own = some.filter(([, isBackward]) => isBackward === (side === "backward"));
          return svg(
            "g",
            { class: `${side} ${isRecent ? "recent" : "earlier"}` },
            scene.visits(own),
          );
        }),
      ),
    );
    /** @type {(node: number, kind: string, letter: string) => SVGElement} */
    const mark = (node, kind, letter) =>
      svg(
        "g",
        {
          class: `mark ${kind}`,
          transform: `translate(${scene.centre(node)}) scale(${scene.radius / 10})`,
        },
        svg("circle", { r: 11 }),
        svg("text", {}, letter),
      );
    setAttributes(this.layers.route, { points: path.map(scene.centre).join(" ") });
    setChildren(
      this.layers.marks,
      mark(scene.start, "forward", "S"),
      scene.goals.map((goal) => mark(goal, "backward", "G")),
      meeting != null && mark(meeting, "meeting", "M"),
    );
    const [node, , , g = 0, h, f] = visits.at(-1) ?? [];
    setChildren(
      this.caption,
      result && `${grouped(visits.length)} expanded`,
      node != null && !isOver
        ? [`, the last at ${scene.name(node)}: `, costsView({ g, h, f }), "."]
        : result && ". ",
      meeting != null && `The sides meet at ${scene.name(meeting)}. `,
      path.length > 0 &&
        path.length <= MOST_NAMED &&
        `The path is ${path.map(scene.name).join(" → ")}.`,
    );
  }
}
