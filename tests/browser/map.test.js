// The playground's maps and graphs.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { PHONE, folder, grouped, runPrinted, visit } from "./harness.js";
import { browser, countsOf, open, press, settled, until } from "./playground.js";

const SMALL = "S....\n.....\n....G";
const mapOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("map");
const drawn = (page, map) =>
  page.waitForFunction(
    (map) => new URLSearchParams(location.hash.slice(1)).get("map") === map,
    map,
  );

/** The place on the screen of a cell of the left picture. */
const placeOf = (page, x, y) =>
  page.locator("#map-left .scene").evaluate(
    (scene, [x, y]) => {
      const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(scene.getScreenCTM());
      return [point.x, point.y];
    },
    [x, y],
  );

async function drag(page, from, to) {
  await page.mouse.move(...(await placeOf(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, ...to)));
  await page.mouse.up();
}

async function assertSameAsCommands(page) {
  await settled(page, "map-");
  for (const side of ["#map-left", "#map-right"]) {
    const { command, counts } = await countsOf(page.locator(side));
    const [run] = runPrinted(command);
    assert.deepEqual(
      counts,
      [run.expanded, run.generated, run.stored, run.peak_frontier].map(grouped),
    );
    if (run.meeting != null)
      await until(page, `${side} .caption`, `meet at ${run.path[run.meeting]}.`);
  }
}

test("walls, costly ground and the ends are drawn with the mouse, and a link restores them", () =>
  open({ map: SMALL }, async (page) => {
    await settled(page, "map-");
    await drag(page, [2, 0], [2, 1]);
    await drawn(page, "S.#..\n..#..\n....G");
    await page.getByRole("radio", { name: "Costly ground" }).check();
    await drag(page, [0, 2], [3, 2]);
    await drawn(page, "S.#..\n..#..\n5555G");
    await drag(page, [4, 2], [4, 0]);
    await drawn(page, "S.#.G\n..#..\n5555.");
    await until(page, "#map-right .outcome", "at a cost of 20");
    writeFileSync(path.join(folder, "map.txt"), mapOf(page));
    await assertSameAsCommands(page);
    await visit(browser, page.url(), (sent) =>
      until(sent, "#map-left .outcome", "at a cost of 20"),
    );
  }));

test("the same can be done with the keys", () =>
  open({ map: SMALL }, async (page) => {
    await settled(page, "map-");
    await page.locator("#map-right .scene").focus();
    for (const key of [
      "ArrowRight",
      "Space",
      "Shift+ArrowDown",
      "Shift+ArrowDown",
      "ArrowRight",
      "g",
    ])
      await page.keyboard.press(key);
    await drawn(page, "S#...\n.#...\n.#G..");
    await until(page, "#map-left .outcome", "There is no solution");
  }));

test("and by touch", () =>
  open(
    { map: SMALL },
    async (page) => {
      await settled(page, "map-");
      await page.locator("#map-left .scene").scrollIntoViewIfNeeded();
      await page.touchscreen.tap(...(await placeOf(page, 3, 1)));
      await drawn(page, "S....\n...#.\n....G");
    },
    { viewport: PHONE, hasTouch: true },
  ));

test("each side spreads in its own colour, and the meeting is marked only at the end", () =>
  open({ view: "map" }, async (page) => {
    await settled(page, "map-");
    assert.deepEqual(
      [
        await page.locator("#map-left .meeting").count(),
        await page.locator("#map-right .meeting").count(),
      ],
      [0, 1],
    );
    await page.locator("#map").getByRole("slider").fill("40");
    const sides = await page
      .locator("#map-right .cells")
      .evaluateAll((all) =>
        all.map((cells) => [
          getComputedStyle(cells).fill,
          cells.getAttribute("d").split("z").length - 1,
        ]),
      );
    assert.equal(
      sides.reduce((sum, [, cells]) => sum + cells, 0),
      40,
    );
    assert.equal(new Set(sides.filter(([, cells]) => cells > 0).map(([colour]) => colour)).size, 2);
    assert.equal(await page.locator("#map-right .meeting").count(), 0);
  }));

test("Romania is built in, with the textbook's A*", () =>
  open({ view: "map", "map-left": "astar", "map-right": "baestar" }, async (page) => {
    await page.getByLabel("Search in").selectOption("romania");
    await until(page, "#map-left .caption", "Arad → Sibiu → Rimnicu Vilcea → Pitesti → Bucharest");
    await assertSameAsCommands(page);
    await page.locator("#map").getByRole("slider").fill("2");
    await until(page, "#map-left .caption", /at Sibiu: g.=.140, h.=.253, f.=.393/);
    await page.locator("#map [name=to]").selectOption("Zerind");
    await until(page, "#map-left .outcome", "at a cost of 75");
  }));

test("no name on the map of Romania covers another name or a cost", () =>
  open({ network: "romania" }, async (page) => {
    await settled(page, "map-");
    const overlaps = await page.locator("#map-left :is(.name, .length)").evaluateAll((labels) =>
      labels.flatMap((one, index) =>
        labels.slice(0, index).flatMap((other) => {
          const [a, b] = [one, other].map((label) => label.getBBox());
          const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
          const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
          return Math.min(width, height) > 3 ? [[one.textContent, other.textContent]] : [];
        }),
      ),
    );
    assert.deepEqual(overlaps, []);
    assert.equal(await page.locator("#map-left .name").count(), 20);
  }));

test("a maze or an edge list can be pasted, and its names stay text", () =>
  open({ view: "map" }, async (page) => {
    await settled(page, "map-");
    const maze = readFileSync(path.join(folder, "examples/swamp.txt"), "utf8");
    await press(page, "Paste or copy");
    await page.locator("#map [name=text]").fill(maze);
    await press(page, "Use this text");
    await drawn(page, maze);
    writeFileSync(path.join(folder, "map.txt"), maze);
    await assertSameAsCommands(page);

    const edges = "<u>,<img>,2\n<img>,end,3\n<u>,end,9";
    await page.getByLabel("Search in").selectOption("edges");
    await page.locator("#map .name", { hasText: "A" }).first().waitFor();
    await page.locator("#map [name=text]").fill(edges);
    await page.getByLabel("one-way").check();
    await press(page, "Use this text");
    await until(page, "#map-left .caption", "<u> → <img> → end");
    writeFileSync(path.join(folder, "edges.csv"), edges);
    await assertSameAsCommands(page);
    assert.equal(await page.locator("img, u").count(), 0);
  }));
