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
  numbers,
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

const WIDTHS = [200, 20_000, 40_000, 80_000];
/** The times of each level on 1, 2 and 4 threads, and what the notice must and must not say. */
const TIMINGS = {
  "a gain on one level that is lost in the whole": [
    {
      widths: WIDTHS,
      times: [
        [1, 4, 4, 1],
        [1, 5, 4, 0.5],
        [1, 5, 5, 2],
      ],
    },
    /No number of threads clearly beats one.*too little.*2 threads from 80,000/,
    /Threads pay|best speed-up/,
  ],
  "no shared level": [
    {
      widths: [200, 400, 800, 1600],
      times: [
        [2, 2, 2, 2],
        [1, 1, 1, 1],
        [1, 1, 1, 1],
      ],
    },
    /No level that was timed is wide enough/,
    /Threads pay|speed-up/,
  ],
  "a gain only on the levels that were not shared": [
    {
      widths: WIDTHS,
      times: [
        [9, 1, 1, 1],
        [1, 1, 1, 1],
        [1, 1, 1, 1],
      ],
    },
    /No number of threads clearly beats one/,
    /Threads pay|best speed-up/,
  ],
  "a second-best number of threads that pays sooner": [
    {
      widths: WIDTHS,
      times: [
        [1, 2, 2, 9],
        [1, 1, 1, 7],
        [1, 3, 3, 1],
      ],
    },
    /with 4 threads.*pay from a width of 20,000.*2 threads from 20,000 and 4 threads from 80,000/,
    /No number/,
  ],
};

for (const [name, [{ widths, times }, said, unsaid]] of Object.entries(TIMINGS)) {
  test(`the threads' sentences, given ${name}`, () => {
    const series = times.map((seconds, index) => ({ threads: 2 ** index, seconds }));
    const address = editedLesson(({ threads }) => Object.assign(threads, { widths, series }));
    return visit(browser, address, async (page) => {
      assert.match(await notice(page, "threads"), said);
      assert.doesNotMatch(await notice(page, "threads"), unsaid);
    });
  });
}

test("a stopped run keeps its colour and gives its reason, and one long path hides no others", () => {
  const stop = { status: "stopped", reason: "the time limit was reached", length: null };
  const address = editedLesson(({ cost, trade }) => {
    cost.series.forEach((runs) => Object.assign(runs.at(-1), stop));
    const over = (extra) => ({ status: "feasible", length: trade.board.length + extra });
    trade.runs.forEach((run, index) => Object.assign(run, over(index), { seconds: 1e-3 }));
    Object.assign(trade.runs[0], stop);
    Object.assign(trade.runs.at(-1), over(900));
  });
  return visit(browser, address, async (page) => {
    assert.match(await notice(page, "trade"), /W = 1, because the time limit was reached/);
    const boxes = (selector) =>
      page
        .locator(selector)
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const [markers, notes] = [await boxes("#trade .chart .marker"), await boxes("#trade .note")];
    assert.ok(markers[0].y - markers[3].y > 20 && notes.length >= 5);
    const apart = (a, b) =>
      a === b ||
      a.right <= b.left + 2 ||
      b.right <= a.left + 2 ||
      Math.abs(a.y - b.y) > 0.7 * a.height;
    assert.ok(notes.every((a) => notes.every((b) => apart(a, b))));

    const colours = await page
      .locator("#cost .chart .cross")
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).stroke));
    assert.equal(new Set(colours).size, 5);
    const lengths = (await numbers(page, "cost")).map((row) => Number(row[0]));
    assert.deepEqual(
      lengths,
      lengths.toSorted((a, b) => a - b),
    );
  });
});
