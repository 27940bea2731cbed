// Small functions on arrays that JavaScript does not provide.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const leastBy = (items, key) => items.reduce((best, item) => (key(item) < key(best) ? item : best));
const mostBy = (items, key) => leastBy(items, (item) => -key(item));
