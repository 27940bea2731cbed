// Turns the fields of the page's address into the options with which the engine opens a map or a graph.

/** @import { Fields } from "playground/parts/address.js" */

/** The fields that describe the map or the graph. Those of the two searches begin with `map-`. */
export const SOURCE_FIELDS = [
  "map",
  "neighbours",
  "network",
  "edges",
  "estimates",
  "directed",
  "from",
  "to",
];

export const FIRST_MAP = `\
...................................
...................................
...................................
...................................
...................................
...............55555...............
...............55555...............
...............55555...............
.................#.................
.................#.................
............S....#....G............
.................#.................
...............###.................
...................................
...................................
...................................
...................................
...................................
...................................
...................................
...................................`;

export const FIRST_EDGES = `\
from,to,cost
S,A,1
S,B,4
A,B,2
A,C,5
B,C,2
B,D,6
C,D,3
C,G,7
D,G,2`;

/**
 * Which entry of the menu the fields stand for.
 * @param {Fields} fields
 */
export const kindOf = ({ network, edges }) => (network ? "romania" : edges ? "edges" : "map");

/**
 * @param {Fields} fields
 * @returns {Record<string, string | boolean | undefined>}
 */
export function requestOf(fields) {
  const { map = FIRST_MAP, neighbours, edges, estimates, directed, from: start, to: goal } = fields;
  switch (kindOf(fields)) {
    case "romania":
      return {
        puzzle: "graph:examples/romania.csv",
        coordinates: "examples/romania-coordinates.csv",
        // The book's table of straight-line distances serves only this goal.
        estimates:
          (goal ?? "Bucharest") === "Bucharest" ? "examples/romania-estimates.csv" : undefined,
        start: start ?? "Arad",
        goal: goal ?? "Bucharest",
      };
    case "edges":
      return {
        puzzle: "graph:edges.csv",
        file: edges,
        estimates: estimates && "estimates.csv",
        estimates_text: estimates,
        directed: Boolean(directed),
        start,
        goal,
      };
    default:
      return { puzzle: "map:map.txt", file: map, neighbours };
  }
}
