// Import these from their own files. This one goes once nothing imports it.
export * from "./fixtures.ts";
export * from "./standings.ts";
export * from "./tally.ts";
