// What the page shows equals what the engine prints.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { engine, grouped, launch, numbers, runPrinted, visit, writeLesson } from "./harness.js";

const address = writeLesson();
const browser = await launch();
after(() => browser.close());

const ALGORITHMS = {
  BFS: "bfs",
  "Bidirectional BFS": "bidir",
  "A*": "astar",
  "IDA*": "idastar",
  "BAE*": "baestar",
};
const HEURISTICS = { Manhattan: "distance", Conflicts: "conflict", Patterns: "pdb" };

function solve(name, board, heuristic = "distance") {
  const guide = name.endsWith("*") ? ["--heuristic", heuristic, "--cache-dir", "cache"] : [];
  return engine(...board, "--algo", ALGORITHMS[name], ...guide);
}

const startOf = (area) => area.locator(".source code").first().textContent();

test("the race", () =>
  visit(browser, address, async (page) => {
    await page.locator("#race").getByRole("slider").press("End");
    for (const [name, algorithm] of Object.entries(ALGORITHMS)) {
      const track = page.locator(`[data-algo=${algorithm}]`);
      const { expanded, length } = solve(name, ["sliding"]);
      assert.equal(await track.locator(".dot").count(), engine("census", "sliding:2x3").total);
      assert.equal(
        await track.locator(".detail").textContent(),
        `${grouped(expanded)} expanded, solved in ${length} moves`,
      );
    }
  }));

test("the commands under the pictures give their counts", () =>
  visit(browser, address, async (page) => {
    const printed = async (picture) =>
      runPrinted(
        `${await page.locator(`#${picture} .commands code`).last().textContent()} --runs 1 --warmup 0`,
      );
    await page.locator("#race").getByRole("slider").press("End");
    assert.deepEqual(
      await page.locator("#race .track .detail b:first-child").allTextContents(),
      (await printed("race")).map((run) => grouped(run.expanded)),
    );
    const runs = await printed("trade");
    const finished = (await numbers(page, "trade"))
      .map((row, place) => [row, runs[place]])
      .filter(([row]) => row[1] !== "stopped");
    assert.notEqual(finished.length, 0);
    for (const [row, run] of finished)
      assert.deepEqual(row.slice(1, 4), [run.status, `${run.length}`, grouped(run.expanded)]);
  }));

test("the frontiers", () =>
  visit(browser, address, async (page) => {
    const rows = await numbers(page, "frontiers");
    assert.deepEqual(
      rows.map((row) => row[1]),
      engine("census", "grasshopper").counts.map(grouped),
    );
    const runs = ["BFS", "Bidirectional BFS"].map((name) => solve(name, ["grasshopper"]));
    assert.deepEqual(
      await page.locator("#frontiers .detail b").allTextContents(),
      runs.map((run) => grouped(run.expanded)),
    );
    for (const { side, depth, states } of runs[1].levels) {
      assert.equal(side === "forward" ? rows[depth][3] : rows.at(-1 - depth)[4], grouped(states));
    }
  }));

test("the costs, with a cross for each stopped run", () =>
  visit(browser, address, async (page) => {
    const rows = await numbers(page, "cost");
    const solved = rows.filter((row) => row[2] === "solved");
    assert.deepEqual([...new Set(solved.map((row) => row[1]))], Object.keys(ALGORITHMS));
    for (const [moves, name, , expanded, , , start] of solved) {
      const run = solve(name, ["sliding", start]);
      assert.deepEqual(
        [moves, expanded],
        [run.length, run.expanded].map(grouped),
        `${name}: ${start}`,
      );
    }
    assert.ok(solved.length < rows.length);
    assert.equal(
      await page.locator("#cost .chart .cross").count(),
      3 * (rows.length - solved.length),
    );
  }));

test("the memory", () =>
  visit(browser, address, async (page) => {
    const board = ["sliding", await startOf(page.locator("#memory"))];
    const solved = (await numbers(page, "memory")).filter((row) => row[2] === "solved");
    assert.notEqual(solved.length, 0);
    for (const [name, heuristic, , expanded, , memory] of solved) {
      const run = solve(name, board, HEURISTICS[heuristic]);
      const [amount, unit] = memory.split(/\s/);
      const bytes = amount * { B: 1, kB: 1e3, MB: 1e6 }[unit];
      assert.equal(expanded, grouped(run.expanded));
      assert.ok(Math.abs(bytes / run.peak_bytes - 1) < 0.01, `${memory} for ${run.peak_bytes}`);
    }
  }));

test("the widths of the levels that threads share", () =>
  visit(browser, address, async (page) => {
    const rows = await numbers(page, "threads");
    const start = await startOf(page.locator("#threads"));
    const { counts } = engine("census", "sliding", start, "--max-depth", rows.at(-1)[0]);
    assert.deepEqual(
      rows.map((row) => row[1]),
      rows.map(([depth]) => grouped(counts[depth])),
    );
  }));

test("the solutions", () =>
  visit(browser, address, async (page) => {
    for (const [index, puzzle] of ["sliding", "grasshopper"].entries()) {
      const stage = page.locator("#solution .card").nth(index);
      const { moves, goal } = solve("IDA*", [puzzle, await startOf(stage)]);
      assert.deepEqual(await stage.locator(".moves span").allTextContents(), moves);
      await stage.getByRole("slider").press("End");
      assert.equal(
        await stage.locator(".board").getAttribute("aria-label"),
        goal.replaceAll("/", " "),
      );
      assert.equal(await stage.locator(".tile:not(.home)").count(), 0);
    }
  }));

test("one end or two", () =>
  visit(browser, writeLesson("--timeout", "1s"), async (page) => {
    const command = await page.locator("#two_ends .commands code").textContent();
    const runs = runPrinted(`${command} --runs 1 --warmup 0`);
    assert.deepEqual(
      await numbers(page, "two_ends"),
      ["gap", "gap-1", "gap-2", "gap-3"].map((heuristic) => {
        const own = runs.filter((run) => run.heuristic === heuristic);
        return [heuristic, ...[own[0].must_expand, ...own.map((run) => run.expanded)].map(grouped)];
      }),
    );
    assert.match(
      await page.locator("#two_ends .notice").textContent(),
      /than A\* with gap\..*both ends .* with gap-1, gap-2 and gap-3/,
    );
  }));
