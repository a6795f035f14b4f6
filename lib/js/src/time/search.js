/**
 * How many items at the front pass `test`, which no item passes after one has failed it.
 * @template Item
 * @param {readonly Item[]} items
 * @param {(item: Item) => boolean} test
 */
export function countWhile(items, test) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
