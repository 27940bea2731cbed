// Whatever the board and the limits, the page is whole, fits a phone, and keeps users' text as text.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { PHONE, example, folder, launch, visit, writeLesson } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const BRIEF = ["--timeout", "30ms"];

/** The arguments, and what the page should say under the title of picture 3. */
const CASES = {
  "no board": [BRIEF, /^Standard board:/],
  "an 8-puzzle": [[...BRIEF, "sliding", "8 6 7/2 5 4/3 0 1"], /^Your board/],
  "a ring": [[...BRIEF, "grasshopper:5"], /^Your board/],
  "a solved board": [[...BRIEF, "sliding", "1 2/3 0"], /too short/],
  "an unsolvable board": [[...BRIEF, "sliding", "2 1 3/4 5 0"], /it has no solution/],
  "a board that is too hard": [[...BRIEF, "grasshopper:30"], /not solved within the limits/],
  "repeated labels": [[...BRIEF, example("frogs")], /^Your board/],
  "named moves": [[...BRIEF, example("pancakes")], /^Your board/],
  "one thread and no time": [["--threads", "1", "--timeout", "0s"], /^Standard board:/],
  "little memory": [[...BRIEF, "--max-memory", "100k"], /^Standard board:/],
};

async function assertWhole(page) {
  assert.equal(await page.locator("section .notice:has(li)").count(), 8);
  assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|undefined|Infinity|null|false</);
  assert.doesNotMatch(await page.locator("body").innerText(), /`/);
  for (const summary of await page.locator("summary").all()) await summary.click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
}

for (const [name, [words, source]] of Object.entries(CASES)) {
  test(name, () =>
    visit(
      browser,
      writeLesson(...words),
      async (page) => {
        assert.match(await page.locator("#cost .source").textContent(), source);
        await assertWhole(page);
      },
      { viewport: PHONE },
    ),
  );
}

test("labels, moves and file names that look like markup stay text", () => {
  const file = "</script><img src=x onerror=console.log(1)>.toml";
  const labels = ["<script>", "<!--", "&amp", "<img>", "w".repeat(30)];
  const move = "<u>";
  const puzzle = [
    `start = "${labels.join(" ")}"`,
    `goal = "${[...labels.slice(1), labels[0]].join(" ")}"`,
    `moves = { "${move}" = [4, 0, 1, 2, 3] }`,
  ];
  mkdirSync(path.join(folder, path.dirname(file)));
  writeFileSync(path.join(folder, file), puzzle.join("\n"));
  return visit(
    browser,
    writeLesson(...BRIEF, file),
    async (page) => {
      const stage = page.locator("#solution .card").first();
      assert.deepEqual(await stage.locator(".tile").allTextContents(), labels);
      assert.deepEqual(await stage.locator(".moves span").allTextContents(), Array(4).fill(move));
      assert.ok((await page.locator(".yours").textContent()).includes(file));
      assert.equal(await page.locator("img, u, main script, header script").count(), 0);
      await assertWhole(page);
    },
    { viewport: PHONE },
  );
});
