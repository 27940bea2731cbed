// The pages take their strategies and heuristics from the engine, and need not know their names.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { editedLesson, launch, playground, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** A lesson in which BAE* is called `novel` and the distance heuristic is called `fresh`. */
function renamedLesson(editCatalogue) {
  return editedLesson((data) => {
    const text = JSON.stringify(data);
    Object.assign(
      data,
      JSON.parse(text.replaceAll('"baestar"', '"novel"').replaceAll('"distance"', '"fresh"')),
    );
    editCatalogue(data.catalogue);
  });
}

test("the lesson describes a new strategy and heuristic in the engine's words", () => {
  const address = renamedLesson(({ strategies, heuristics }) => {
    const named = (entries, name) => entries.find((entry) => entry.name === name);
    Object.assign(named(strategies, "novel"), { title: "Novel", description: "It is new." });
    named(heuristics, "fresh").on_grid = { title: "Fresh", description: "estimates well" };
  });
  return visit(browser, address, async (page) => {
    assert.equal(await page.locator(".strategies .card").last().textContent(), "NovelIt is new.");
    assert.equal(await page.locator("[data-algo=novel] h3").textContent(), "Novel");
    assert.match(await page.locator("#memory .notice").textContent(), /“Fresh” estimates well\./);
    const swatches = await page
      .locator("#cost .legend svg")
      .evaluateAll((all) => all.map((each) => each.innerHTML));
    assert.equal(new Set(swatches).size, swatches.length);
    assert.doesNotMatch(await page.locator("main").innerHTML(), /undefined/);
  });
});

test("the lesson shows a name as it is if the catalogue lacks it", () => {
  const address = renamedLesson((catalogue) =>
    Object.assign(catalogue, { strategies: [], heuristics: [] }),
  );
  return visit(browser, address, async (page) => {
    assert.equal(await page.locator("section .notice:has(li)").count(), 8);
    assert.equal(await page.locator("[data-algo=novel] h3").textContent(), "novel");
    assert.doesNotMatch(await page.locator("main").innerHTML(), /undefined/);
  });
});

/** Runs in the page. It makes the engine seem to have other names, by translating each message. */
function renameInMessages(renamings) {
  const translate = (text, from, to) =>
    renamings.reduce((result, pair) => result.replaceAll(`"${pair[from]}"`, `"${pair[to]}"`), text);
  window.Worker = class extends Worker {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", (event) =>
        Object.defineProperty(event, "data", { value: translate(event.data, 0, 1) }),
      );
    }
    postMessage(message) {
      super.postMessage(typeof message === "string" ? translate(message, 1, 0) : message);
    }
  };
}

test("the playground offers and runs a new strategy and heuristic", () =>
  visit(browser, playground({ view: "compare" }), async (page) => {
    await page.addInitScript(renameInMessages, [
      ["greedy", "novel"],
      ["Greedy", "Novel"],
      ["distance", "fresh"],
      ["Manhattan", "Fresh"],
    ]);
    await page.reload();
    const side = page.locator("#left");
    await side.getByLabel("Strategy").selectOption({ label: "Novel" });
    await side.locator(".commands", { hasText: "--algo greedy" }).waitFor({ state: "attached" });
    assert.equal(await side.getByLabel("Heuristic").inputValue(), "fresh");
    assert.equal(await side.locator(".node.next").count(), 1);
    await page
      .locator("#weight .result", { hasText: "with “Fresh”" })
      .waitFor({ state: "attached" });
  }));

test("a link may name a strategy that is never in the menu", () =>
  visit(browser, playground({ left: "bitset" }), async (page) => {
    await page
      .locator("#left .commands", { hasText: "--algo bitset" })
      .waitFor({ state: "attached" });
  }));

test("a link's choices are replaced if they suit only other puzzles", () => {
  const fields = { puzzle: "grasshopper:6", left: "anytime", "right-heuristic": "conflict" };
  return visit(browser, playground(fields), async (page) => {
    await page.locator("#right .figures").waitFor();
    assert.equal(await page.locator("#left").getByLabel("Strategy").inputValue(), "bfs");
    assert.equal(await page.locator("#right").getByLabel("Heuristic").inputValue(), "distance");
  });
});
