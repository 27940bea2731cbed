// Places the nodes of a graph that has no coordinates, by stress majorisation (Gansner, Koren and North,
// 2004): each pair of nodes is drawn about as far apart as the edges between them.

/** @import { GraphOutline } from "playground/types.js" */

const ROUNDS = 150;

/**
 * Returns the x and y of each node. The same graph always gets the same places.
 * @param {GraphOutline} outline
 */
export function layOut({ names, edges }) {
  const hops = hopCounts(names.length, edges);
  const points = names.map((_, node) =>
    [Math.cos, Math.sin].map((wave) => wave(2.4 * node) * Math.sqrt(node + 1)),
  );
  for (let round = 0; round < ROUNDS && names.length > 1; round++)
    points.forEach((point, node) => {
      let [x, y, weights] = [0, 0, 0];
      points.forEach(([otherX, otherY], other) => {
        if (other === node) return;
        const wanted = hops[node][other];
        const stretch = wanted / (Math.hypot(point[0] - otherX, point[1] - otherY) || 1);
        x += (otherX + stretch * (point[0] - otherX)) / wanted ** 2;
        y += (otherY + stretch * (point[1] - otherY)) / wanted ** 2;
        weights += 1 / wanted ** 2;
      });
      points[node] = [x / weights, y / weights];
    });
  return points;
}

/**
 * The fewest edges between each pair of nodes, in either direction. A pair with no path counts as a
 * little farther apart than any other.
 * @param {number} count
 * @param {number[][]} edges
 */
function hopCounts(count, edges) {
  /** @type {number[][]} */
  const neighbours = Array.from({ length: count }, () => []);
  for (const [from, to] of edges) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  const found = neighbours.map((_, source) => {
    const hops = new Map([[source, 0]]);
    for (const [node, depth] of hops)
      for (const next of neighbours[node]) if (!hops.has(next)) hops.set(next, depth + 1);
    return hops;
  });
  const farthest = Math.max(...found.map((hops) => Math.max(...hops.values())));
  return found.map((hops) => neighbours.map((_, other) => hops.get(other) ?? farthest + 1));
}
