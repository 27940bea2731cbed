// Each sentence of the lesson follows from the data that its picture draws.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import {
  PHONE,
  editedLesson,
  engine,
  example,
  folder,
  grouped,
  launch,
  visit,
  writeLesson,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const BRIEF = ["--timeout", "30ms"];
const notice = (page, picture) => page.locator(`#${picture} .notice`).textContent();

test("IDA* is said to be cut off where it is", () => {
  const edges = "[[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0], [0, 2]]";
  writeFileSync(
    path.join(folder, "loop.toml"),
    `start = "012345"\ngoal = "312054"\nslide.edges = ${edges}`,
  );
  const { expanded } = engine("loop.toml", "--algo", "idastar", "--heuristic", "distance");
  return visit(browser, writeLesson(...BRIEF, "loop.toml"), async (page) => {
    await page.locator("#race").getByRole("slider").press("End");
    assert.equal(
      await page.locator("[data-algo=idastar] .detail").textContent(),
      "4,000 expanded, then cut off",
    );
    assert.match(
      await notice(page, "race"),
      new RegExp(`cut off here, .* a whole run takes ${grouped(expanded)}`),
    );
  });
});

test("levels that rise again are not said to shrink", () =>
  visit(browser, writeLesson(...BRIEF, "sliding", "8 6 7/2 5 4/3 0 1"), async (page) => {
    assert.match(await notice(page, "frontiers"), /fall and rise, growing again at depths? \d/);
    assert.doesNotMatch(await notice(page, "frontiers"), /shrink/);
  }));

test("a stopped run gives no share, and equal runs tie", () => {
  const address = editedLesson(({ cost, memory }) => {
    Object.assign(memory.guided[0].idastar, {
      status: "stopped",
      reason: "the time limit was reached",
      length: null,
      lower_bound: 99,
    });
    for (const run of cost.series.flat()) run.expanded = 7;
  });
  return visit(browser, address, async (page) => {
    assert.match(await notice(page, "memory"), /A limit stopped IDA/);
    assert.doesNotMatch(await notice(page, "memory"), /%/);
    assert.match(await notice(page, "cost"), /tie for the fewest boards expanded \(7\)/);
  });
});

test("threads pay from the width past the last loss", () => {
  const address = editedLesson(({ threads }) => {
    threads.widths = [200, 20_000, 40_000, 80_000, 160_000];
    threads.cores = 2;
    threads.series = [
      { threads: 1, seconds: [1, 1, 2, 2, 4] },
      { threads: 2, seconds: [1, 0.5, 3, 1, 2] },
    ];
  });
  return visit(browser, address, async (page) => {
    assert.match(await notice(page, "threads"), /Threads pay from a width of 80,000 boards/);
    assert.match(await notice(page, "threads"), /Amdahl.* 10% .* gives 1\.82×, .* at most 10×/);
    assert.deepEqual(await page.locator("#threads td:last-child").allTextContents(), [
      "1×",
      "2×",
      "0.667×",
      "2×",
      "2×",
    ]);
    for (const word of ["Manhattan", "admissible", "bidirectional"])
      assert.ok((await page.locator("body").innerText()).includes(word));
  });
});

test("a puzzle file is explained, and readable on a phone", () =>
  visit(
    browser,
    writeLesson(...BRIEF, example("frogs")),
    async (page) => {
      assert.match(
        await page.locator(".yours").textContent(),
        /1, 2 or 3 cells away along the row.*W@0 is the W on cell 0/,
      );
      await page.locator("#race .track").last().scrollIntoViewIfNeeded();
      assert.ok((await page.locator(".inspector .cell").first().boundingBox()).width > 20);
      assert.ok((await page.locator("#race .play").boundingBox()).y >= 0);
      for (const summary of await page.locator("summary").all()) await summary.click();
      assert.ok(
        await page
          .locator(".numbers div")
          .evaluateAll((all) => all.every((table) => table.scrollWidth <= table.clientWidth)),
      );
    },
    { viewport: PHONE },
  ));

test("heuristics that are missing are accounted for", () =>
  visit(browser, writeLesson(...BRIEF, example("top-spin")), async (page) => {
    assert.match(
      await notice(page, "memory"),
      /the pattern databases, is missing, because it needs a blank/,
    );
  }));
