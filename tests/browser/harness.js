// Running the `search` binary, and opening what it writes in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

assert.ok(process.env.SEARCH, "set SEARCH to the path of the search binary");
const binary = path.resolve(process.env.SEARCH);

export const PHONE = { width: 390, height: 844 };
export const LAPTOP = { width: 1280, height: 800 };
export const PROJECTOR = { width: 1600, height: 900 };

export const folder = mkdtempSync(path.join(tmpdir(), "lesson-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
cpSync(new URL("../../examples", import.meta.url), path.join(folder, "examples"), {
  recursive: true,
});

export function search(...words) {
  const result = spawnSync(binary, words, { cwd: folder, encoding: "utf8" });
  assert.ifError(result.error);
  return result;
}

/** What the engine says, on one thread. */
export function engine(...words) {
  return JSON.parse(search(...words, "--json", "--threads", "1").stdout);
}

let pagesWritten = 0;

/** Writes a lesson, and returns its address. */
export function writeLesson(...words) {
  const out = path.join(folder, `${pagesWritten++}.html`);
  const { status, stderr } = search("lesson", "--out", out, "--cache-dir", "cache", ...words);
  assert.equal(status, 0, stderr);
  return pathToFileURL(out).href;
}

/** A lesson whose measurements are changed by `edit`. */
export function editedLesson(edit) {
  const address = writeLesson("--timeout", "30ms");
  const page = readFileSync(fileURLToPath(address), "utf8").replace(
    /(?<=application\/json">)[^<]*/,
    (text) => {
      const data = JSON.parse(text);
      edit(data);
      return JSON.stringify(data);
    },
  );
  writeFileSync(fileURLToPath(address), page);
  return address;
}

/** The address of the page that `web/build` wrote, with this set-up. */
export function playground(fields = {}) {
  assert.ok(process.env.PLAYGROUND, "set PLAYGROUND to the path of the playground's page");
  return `${pathToFileURL(process.env.PLAYGROUND).href}#${new URLSearchParams(fields)}`;
}

export const example = (name) =>
  fileURLToPath(new URL(`../../examples/${name}.toml`, import.meta.url));

/** Runs a command that a page prints, in a shell, and returns its JSON objects. */
export function runPrinted(command) {
  const script = `search() { "$0" --json "$@"; }; ${command}`;
  const env = { ...process.env, XDG_CACHE_HOME: folder };
  const { stdout, stderr } = spawnSync("bash", ["-c", script, binary], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: Infinity,
    env,
  });
  assert.ok(stdout, stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function program(...names) {
  const found = process.env.PATH.split(path.delimiter)
    .flatMap((place) => names.map((name) => path.join(place, name)))
    .find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

export function launch() {
  const executablePath = program("chromium", "chromium-browser");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs `check` on the page, and fails if the page logs, throws, or asks for anything else. */
export async function visit(browser, address, check, options = {}) {
  const page = await browser.newPage({
    viewport: PROJECTOR,
    reducedMotion: "reduce",
    offline: true,
    ...options,
  });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) =>
      /^data:/.test(request.url()) ||
      address.startsWith(request.url()) ||
      faults.push(request.url()),
  );
  try {
    await page.goto(address);
    await page
      .locator("#cost .chart svg, .field svg, .error:not(:empty)")
      .first()
      .waitFor({ state: "attached" });
    await check(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** The rows of a picture's table, as arrays of text. */
export function numbers(page, picture) {
  return page
    .locator(`#${picture} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

export const grouped = (number) => number.toLocaleString("en-US");
