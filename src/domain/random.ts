/** A source of numbers in [0, 1). */
export type Random = () => number;

export function randomBelow(limit: number, random: Random): number {
  return Math.floor(random() * limit);
}

export function pick<T>(items: readonly T[], random: Random): T {
  const item = items[randomBelow(items.length, random)];
  if (item === undefined) throw new RangeError("There is nothing to pick from.");
  return item;
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const rest = [...items];
  return items.flatMap(() => rest.splice(randomBelow(rest.length, random), 1));
}

/**
 * A repeatable stream from 128 bits of hex (Doty-Humphrey's Small Fast Counting generator).
 * The search for a tight layout depends on it, and stored rules depend on that search.
 */
export function seededRandom(hex: string): Random {
  const state = Int32Array.from([0, 8, 16, 24], (start) => Number.parseInt(hex.slice(start, start + 8), 16));
  const next = (): number => {
    const b = state[1];
    const c = state[2];
    const counter = state[3];
    const output = (state[0] + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + output;
    state[3] = counter + 1;
    return (output >>> 0) / 2 ** 32;
  };
  // Similar seeds give similar first outputs.
  for (let round = 0; round < 12; round++) next();
  return next;
}
