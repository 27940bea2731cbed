// Small functions on arrays that JavaScript does not provide.

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const leastBy = (items, key) =>
  items.reduce((best, item) => (key(item) < key(best) ? item : best));
export const mostBy = (items, key) => leastBy(items, (item) => -key(item));
