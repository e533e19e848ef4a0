// Gives each bot of a run a name of its own, since a class hands in thirty files that are all called bot.py.
import { basename, dirname, sep } from "node:path";
import { escapeUnprintable } from "../../domain/format/text.ts";
import type { BotSpec } from "./bot-spec.ts";

/** @example withDistinctNames(bots); // ann/src/bot.py and bob/src/bot.py are now ann and bob */
export function withDistinctNames(bots: readonly BotSpec[]): BotSpec[] {
  const wanted = bots.map((bot) => escapeUnprintable(nameAmong(bot, bots)));
  const taken = new Set<string>();
  return bots.map((bot, index) => {
    let name = wanted[index];
    for (let number = 2; taken.has(name) || (number > 2 && wanted.includes(name)); number++)
      name = `${wanted[index]}-${number}`;
    taken.add(name);
    return { ...bot, name };
  });
}

function nameAmong(bot: BotSpec, bots: readonly BotSpec[]): string {
  const { name, path, isNamed } = bot;
  const namesakes = bots.filter((other) => other.name === name && other.path !== path);
  if (path === undefined || isNamed || namesakes.length === 0) return name;
  const paths = namesakes.flatMap((other) => other.path ?? []);
  const depths = [...foldersOf(path).keys()];
  // The nearest folder that differs, or else the extension, or else as much of the path as it takes.
  const namings: ((file: string) => string | undefined)[] = [
    ...depths.map((depth) => (file: string) => foldersOf(file)[depth]),
    basename,
    ...depths.map(
      (depth) => (file: string) =>
        file
          .split(sep)
          .slice(-depth - 2)
          .join("/"),
    ),
  ];
  return namings.find((naming) => paths.every((other) => naming(other) !== naming(path)))?.(path) ?? name;
}

/** The nearest comes first. */
function foldersOf(path: string): string[] {
  return dirname(path).split(sep).filter(Boolean).reverse();
}
