// Small functions on arrays that JavaScript does not provide.

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * Returns the last item of an array that is not empty.
 * @template T
 * @param {T[]} items
 */
export const lastOf = (items) => items[items.length - 1];

/**
 * Returns the first item that has the smallest key. The array must not be empty.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} key
 */
export const leastBy = (items, key) =>
  items.reduce((best, item) => (key(item) < key(best) ? item : best));

/**
 * Returns the first item that has the largest key. The array must not be empty.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} key
 */
export const mostBy = (items, key) => leastBy(items, (item) => -key(item));
