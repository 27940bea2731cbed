// Makes room for the labels of a drawn graph. All places are in the units of the drawing.

/** Two nodes that are nearer than this leave no room for a cost between them. */
const LEAST_DISTANCE = 52;
const ROUNDS = 40;
const [LETTER_WIDTH, LINE_HEIGHT] = [7.4, 14];
/** The directions from a node in which its name may stand. Earlier ones are preferred. */
const DIRECTIONS = [-90, 90, 0, 180, -45, -135, 45, 135].map((angle) => (angle * Math.PI) / 180);

/**
 * Moves nodes that are too near each other apart.
 * @param {number[][]} centres
 * @param {number[][]} bounds The least and the greatest value on each axis.
 */
export function spreadOut(centres, bounds) {
  const moved = centres.map((centre) => [...centre]);
  for (let round = 0; round < ROUNDS; round++)
    for (const [node, one] of moved.entries())
      for (const other of moved.slice(0, node)) {
        const offset = [one[0] - other[0] || 0.1, one[1] - other[1]];
        const push = Math.max(0, LEAST_DISTANCE / Math.hypot(...offset) - 1) / 2;
        bounds.forEach(([low, high], axis) => {
          one[axis] = Math.min(high, Math.max(low, one[axis] + push * offset[axis]));
          other[axis] = Math.min(high, Math.max(low, other[axis] - push * offset[axis]));
        });
      }
  return moved;
}

/**
 * Returns the centre of each name: the place beside its node where it covers the least.
 * @param {string[]} names
 * @param {number[][]} centres
 * @param {number[][]} obstacles Points that should stay visible, such as those along the edges.
 * @param {number[]} size The width and the height of the drawing.
 */
export function placeNames(names, centres, obstacles, size) {
  const taken = [...centres, ...obstacles];
  return names.map((name, node) => {
    const half = [(name.length * LETTER_WIDTH) / 2, LINE_HEIGHT / 2];
    const choices = DIRECTIONS.map((angle) =>
      [Math.cos(angle), Math.sin(angle)].map(
        (share, axis) => centres[node][axis] + share * 12 + Math.round(share) * half[axis],
      ),
    );
    const harm = choices.map((place) =>
      place.some((value, axis) => value < half[axis] || value > size[axis] - half[axis])
        ? Infinity
        : taken.filter((point) =>
            point.every((value, axis) => Math.abs(value - place[axis]) < half[axis] + 6),
          ).length,
    );
    const [x, y] = choices[harm.indexOf(Math.min(...harm))];
    for (let letter = 0; letter <= name.length; letter++)
      taken.push(...[-4, 4].map((down) => [x - half[0] + letter * LETTER_WIDTH, y + down]));
    return [x, y];
  });
}
