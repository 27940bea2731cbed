// Names, numbers and sentences that the pictures share.

const STRATEGIES = {
  bfs: { name: "BFS", colour: "vermilion", shape: "circle" },
  bidir: { name: "Two-ended BFS", colour: "orange", shape: "square" },
  astar: { name: "A*", colour: "blue", shape: "triangle" },
  idastar: { name: "IDA*", colour: "green", shape: "diamond" },
  baestar: { name: "BAE*", colour: "purple", shape: "wedge" },
};

const nameOf = (run) => STRATEGIES[run.algo].name;
const isStopped = (run) => run.status === "stopped";

const grouped = (number) => number.toLocaleString("en-US");
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
const rounded = (number, digits = 3) =>
  number.toLocaleString("en-US", { maximumSignificantDigits: digits });
const percent = (share) => `${rounded(100 * share, 2)}%`;
const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Each of `units` is a thousand times the one before. */
function inUnits(amount, units) {
  const thousands = Math.floor(Math.log10(Number(amount.toPrecision(3))) / 3);
  const power = Math.max(0, Math.min(thousands, units.length - 1));
  return rounded(amount / 1000 ** power) + units[power];
}

const brief = (count) => inUnits(count, ["", "k", "M", "G"]);
const bytes = (count) => inUnits(count, ["\u00a0B", "\u00a0kB", "\u00a0MB", "\u00a0GB"]);
const duration = (seconds) =>
  seconds === 0 ? "0" : inUnits(seconds * 1e9, ["\u00a0ns", "\u00a0µs", "\u00a0ms", "\u00a0s"]);

/** Which board a picture shows, and why if that is not the user's. */
function sourceOf({ board, is_yours, passed_over }) {
  return [
    html("b", {}, is_yours ? "Your board" : "Standard board"),
    passed_over && ` (not yours, because ${passed_over})`,
    `: ${board.puzzle}, from `,
    html("code", {}, board.start),
    " to ",
    html("code", {}, board.goal),
  ];
}

/** Fills a "What to notice" box. A sentence that the data does not bear out is passed as `false`. */
function showNotice(box, sentences) {
  const items = sentences.filter(Boolean).map((sentence) => html("li", {}, sentence));
  setChildren(box, html("h3", {}, "What to notice"), html("ul", {}, items));
}

/** Fills a fold-out table with the figures behind a picture. */
function showNumbers(details, headings, rows) {
  const row = (tag, cells) =>
    html(
      "tr",
      {},
      cells.map((cell) => html(tag, {}, cell)),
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
