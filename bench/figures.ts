import { cpus } from "node:os";

export function mean(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0) / values.length;
}

export function standardError(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export async function millisecondsFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** In Markdown, ready for the docs. */
export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const lines = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`);
  console.log(`\n## ${title}\n\n${lines.join("\n")}`);
}

/** Runs the parts that the command line names, or all of them. */
export async function runParts(parts: Readonly<Record<string, () => unknown>>): Promise<void> {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
  const unknown = names.find((name) => !(name in parts));
  if (unknown) throw new Error(`There is no part called ${unknown}. Choose from ${Object.keys(parts).join(", ")}.`);
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
  for (const name of names) await parts[name]();
}

/**
 * Measures each contender in every round, in an order that reverses, after one round to warm up.
 * Prints the first one's figure over each other's.
 */
export async function printRatios(
  title: string,
  rounds: number,
  contenders: Readonly<Record<string, () => Promise<number>>>,
): Promise<void> {
  const names = Object.keys(contenders);
  const figures = new Map(names.map((name) => [name, [] as number[]]));
  for (let round = 0; round <= rounds; round++) {
    for (const name of round % 2 ? names.toReversed() : names) {
      const figure = await contenders[name]();
      if (round > 0) figures.get(name)?.push(figure);
    }
  }
  const [first] = figures.values();
  const rows = [...figures].map(([name, each]) => {
    const ratios = each.map((figure, round) => first[round] / figure);
    const [least, middle, most] = [0, 0.5, 1].map((share) => quantile(ratios, share).toFixed(2));
    return [name, Math.round(median(each)), each === first ? "" : `${middle} (${least} to ${most})`];
  });
  printTable(title, ["", "Median", "The first ÷ this: median (range)"], rows);
}
