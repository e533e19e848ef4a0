// Prints what the first fleet and the first reply of a fresh process take, in milliseconds.
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { expertSettings, timedReplies } from "./replies.ts";

const settings = expertSettings(process.argv[2]);
const start = performance.now();
const fleet = randomFleet(settings.rules, Math.random);
const placing = performance.now() - start;
console.log(JSON.stringify([placing, timedReplies(settings, fleet, Math.random).next().value]));
