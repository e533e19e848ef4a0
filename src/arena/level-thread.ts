// The entry of a thread that plays games between levels, which would otherwise all share one core.
import { parentPort } from "node:worker_threads";
import type { Level } from "../domain/rules/rules.ts";
import { playLevels } from "./level-bot.ts";
import type { GameSetup } from "./referee.ts";

parentPort?.on("message", ([setup, levels]: [GameSetup, Level[]]) =>
  parentPort?.postMessage(playLevels(setup, levels)),
);
