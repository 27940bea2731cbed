// The playground runs the engine that the command does.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { PHONE, engine, example, folder, grouped, runPrinted, search, visit } from "./harness.js";
import { boardsIn, browser, countsOf, flat, open, press, settled, until } from "./playground.js";

const START = "1 8 2/0 4 3/7 6 5";
test("the page is under 3 MB", () => assert.ok(statSync(process.env.PLAYGROUND).size < 3e6));

const FROGS = readFileSync(example("frogs"), "utf8");
const SEARCHES = [
  ..."bfs bidir astar idastar baestar dfs iddfs greedy beam mm nbs"
    .split(" ")
    .map((left) => ({ left, start: START })),
  { left: "astar", "left-heuristic": "conflict", "left-weight": "2", start: "8 6 7/2 5 4/3 0 1" },
  { left: "idastar", puzzle: "grasshopper:6" },
  { left: "astar", file: FROGS },
  { left: "bidir-ucs", start: START, cost: "tile" },
  { left: "idastar", start: START, cost: "tile" },
  { left: "mm", "left-heuristic": "gap-2", puzzle: "pancake", cost: "flip" },
  { left: "baestar", file: readFileSync(example("pancakes"), "utf8") },
];

for (const [number, fields] of SEARCHES.entries()) {
  test(`search ${number}, by ${fields.left}, has the command's counts and trace`, () =>
    open(fields, async (page) => {
      await settled(page);
      const side = page.locator("#left");
      writeFileSync(path.join(folder, "puzzle.toml"), fields.file ?? "");
      const { command, counts } = await countsOf(side);
      const [run] = runPrinted(command);
      assert.deepEqual(
        counts,
        [run.expanded, run.generated, run.stored, run.peak_frontier].map(grouped),
      );

      const steps = readFileSync(path.join(folder, "steps.csv"), "utf8")
        .trim()
        .split(/\r?\n/)
        .slice(1, 25);
      for (const [, end, board, g, h, f, frontier] of steps.map((line) => line.split(","))) {
        const list = side.locator(`.open-list.${end}`);
        const [items, boards] = [await list.locator("li").allInnerTexts(), await boardsIn(list)];
        assert.equal(boards[0], flat(board));
        assert.ok(items[0].replace(/\s/g, "").endsWith(`g=${g}${h && `,h=${h},f=${f}`}`), items[0]);
        assert.equal(
          boards.length + Number(items.at(-1).match(/and (\d+) more/)?.[1] ?? 0),
          Number(frontier),
        );
        await page.locator("#compare").getByRole("button", { name: "Step" }).click();
      }
    }));
}

test("the open list is in the order of its turns, and a step can be taken back", () =>
  open({ start: START, view: "compare" }, async (page) => {
    await settled(page);
    const slider = page.locator("#compare").getByRole("slider");
    await slider.fill("9");
    const [waiting, tree] = [
      await boardsIn(page.locator("#left .boards")),
      await page.locator("#left .tree").innerHTML(),
    ];
    assert.ok(waiting.length > 4);
    for (const board of waiting) {
      assert.equal((await boardsIn(page.locator("#left .boards")))[0], board);
      await slider.press("ArrowRight");
    }
    for (let step = 0; step < waiting.length; step++)
      await page.locator("#compare").getByRole("button", { name: "Back" }).press("Enter");
    assert.equal(await page.locator("#left .tree").innerHTML(), tree);
    await slider.press("End");
    assert.equal(
      await page.locator("#right .node.on-path").count(),
      engine("sliding", START).length + 1,
    );
  }));

test("play by keys and pointer is set against the shortest", () =>
  open({ start: "1 2 3/4 0 6/7 5 8" }, async (page) => {
    await until(page, ".score", "The shortest solution has 2");
    await page.locator(".field").press("ArrowDown");
    await until(page, ".score", "From here it takes 3, which is 2 over");
    await press(page, "Hint");
    await until(page, ".score", "Hint: move 2");
    await page.locator(".field .hinted").click();
    await page.locator(".field").pressSequentially("58");
    await until(page, ".score", "Solved in 4 moves. The shortest solution has 2. Yours is 2 over.");
  }));

test("a label of two digits can be typed, and a refused deal ends no search", () =>
  open(
    { start: "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", left: "beam", view: "board" },
    async (page) => {
      await until(page, ".score", "The shortest solution has 1");
      await page.locator(".field").pressSequentially("15");
      await until(page, ".score", "Solved in 1 move");
      await settled(page);
      await press(page, "Two searches");
      await page.locator("#compare").getByRole("slider").press("End");
      assert.equal(await page.locator("#left .node.on-path").count(), 2);

      await press(page, "Set up and play");
      await page
        .getByRole("textbox", { name: "Start" })
        .fill("15 7 14 4/3 11 9 12/0 13 5 10/2 6 1 8");
      await page.getByRole("textbox", { name: "Depth" }).fill("abc");
      await press(page, "Set up");
      await until(page, "#status .news", "…");
      await press(page, "Deal");
      await until(page, "#setup .error", "depth cannot be “abc”");
      await settled(page);
      await until(page, ".score", "The shortest solution has");
      assert.equal(await page.locator(".side .error").count(), 0);
    },
  ));

test("a deal has its depth, and the address holds it", () =>
  open({}, async (page) => {
    await page.getByRole("textbox", { name: "Depth" }).fill("14");
    await page.getByRole("textbox", { name: "Depth" }).press("Enter");
    await until(page, ".score", "The shortest solution has 14");
    await press(page, "Two searches");
    await page.locator("#right").getByLabel("Strategy").selectOption("greedy");
    const [address, board] = [page.url(), await boardsIn(page.locator(".field"))];
    assert.equal(engine("sliding", board[0]).length, 14);
    await visit(browser, address, async (sent) => {
      await settled(sent);
      assert.deepEqual(await boardsIn(sent.locator(".field")), board);
      assert.equal(await sent.locator("#right").getByLabel("Strategy").inputValue(), "greedy");
    });
  }));

test("the weight trades length for expansions", () =>
  open({ start: "8 6 7/2 5 4/3 0 1", view: "weight" }, async (page) => {
    await page.getByLabel("Weight W").fill("2.7");
    const { length, expanded } = engine(
      "sliding",
      "8 6 7/2 5 4/3 0 1",
      "--algo",
      "astar",
      "--heuristic",
      "distance",
      "--weight",
      "2.7",
    );
    await until(
      page,
      "#weight .result",
      new RegExp(`W = 2.7.* ${length} moves.* expanded ${grouped(expanded)} boards`),
    );
  }));

test("the engine marks the exercises", () =>
  open({ start: START, view: "exercises" }, async (page) => {
    const answer = async (kind, text, words) => {
      await page.locator(`#${kind} input`).fill(text);
      await page.locator(`#${kind} input`).press("Enter");
      await until(page, `#${kind} .mark`, words);
    };
    await page.locator("#estimate .board").waitFor();
    const { estimate } = engine(
      "sliding",
      (await boardsIn(page.locator("#estimate")))[0],
      "--heuristic",
      "distance",
    );
    await answer("estimate", `${estimate + 1}`, "Not yet: h is less");
    const terms = (await page.locator("#estimate .mark").textContent()).matchAll(/(\d+) for tile/g);
    assert.equal(
      [...terms].reduce((sum, [, term]) => sum + Number(term), 0),
      estimate,
    );
    await answer("estimate", `${estimate}`, "Right");
    for (let round = 0; round < 8; round++) {
      const [[asked], shown] = [
        await boardsIn(page.locator("#estimate")),
        await boardsIn(page.locator("#next")),
      ];
      assert.ok(!shown.includes(asked), asked);
      await page.locator("#estimate").getByRole("button", { name: "Another" }).click();
      await page.locator(`#estimate [aria-label="${asked}"]`).waitFor({ state: "detached" });
    }
    await answer("path", "4", "Not yet: the answer is incomplete");
    await answer("path", engine("sliding", START).moves.join(" "), "Right");

    const choices = await page.locator("#next li button").all();
    const costs = await Promise.all(
      choices.map(async (each) =>
        (await each.locator("b").allTextContents()).reduce((f, part) => f + Number(part), 0),
      ),
    );
    for (const [f, words] of [
      [Math.max(...costs), "Not yet"],
      [Math.min(...costs), "Right"],
    ]) {
      await choices[costs.indexOf(f)].press("Enter");
      await until(page, "#next .mark", words);
    }
  }));

test("bad input gets the command's message", () =>
  open({ start: "1 2 3/4 4 0" }, async (page) => {
    assert.equal(
      `error: ${await page.locator("#setup .error").textContent()}\n`,
      search("sliding", "1 2 3/4 4 0").stderr.replace(/`([^`]*)`/g, "“$1”"),
    );
    assert.equal(await page.getByRole("textbox", { name: "Start" }).inputValue(), "1 2 3/4 4 0");
  }));

test("an address is only text", () => {
  const file = 'start = "<img> <u> b"\ngoal = "b <img> <u>"\nmoves = { "<s>" = [1, 2, 0] }';
  return open(
    { file, left: "<img src=x>", "right-heuristic": "__proto__", weight: "<u>" },
    async (page) => {
      await settled(page);
      assert.match(
        await page.locator("#left .error").textContent(),
        /unknown algorithm “<img src=x>”/,
      );
      assert.match(await page.locator("#right .error").textContent(), /unknown heuristic/);
      assert.deepEqual(await page.locator(".field .tile").allTextContents(), ["<img>", "<u>", "b"]);
      assert.equal(await page.locator("img, u, s").count(), 0);
    },
  );
});

test("a random 15-puzzle is solved, and a 10x10 gets a path, on a phone", () =>
  open(
    {},
    async (page) => {
      for (const [size, words] of [
        ["4x4", "The shortest solution has"],
        ["10x10", "is known from here"],
      ]) {
        const start = engine("generate", `sliding:${size}`, "--seed", "3").start;
        await page.getByRole("textbox", { name: "Start" }).fill(start);
        await press(page, "Set up");
        await page.locator(`.field [aria-label="${flat(start)}"]`).waitFor();
        await until(
          page,
          ".score",
          size === "4x4"
            ? `${words} ${engine("sliding", start, "--cache-dir", "cache").length}.`
            : words,
        );
        await settled(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
      }
      const known = async () =>
        Number(
          (await page.locator(".score").textContent())
            .match(/path of ([\d,]+)/)[1]
            .replace(",", ""),
        );
      const before = await known();
      await press(page, "Hint");
      await page.locator("#play .moves button.hinted").waitFor();
      await page.locator("#play .moves button:not(.hinted)").first().click();
      await until(page, ".score", "made 1 move");
      await press(page, "Hint");
      await until(page, ".score", "Hint: move");
      assert.ok((await known()) <= before + 1);
    },
    { viewport: PHONE },
  ));

test("a search shows its progress, can be stopped, and keeps to its memory", () =>
  open(
    {
      start: "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15",
      goal: "blank-first",
      left: "iddfs",
      right: "bfs",
    },
    async (page) => {
      await settled(page);
      const paused = await countsOf(page.locator("#right"));
      assert.equal(grouped(runPrinted(paused.command)[0].generated), paused.counts[1]);
      await page.locator("#left").getByRole("button", { name: "Search on" }).click();
      await until(page, "#status .news", /depth \d+, [\d,]+ expanded/);
      await press(page, "Stop");
      await until(page, "#left .error", "You stopped it");
      await page.locator("#right").getByRole("button", { name: "Search on" }).click();
      await until(page, "#right .outcome", "the memory limit was reached");
      await until(page, "#right summary", "depend on its memory");
    },
  ));
