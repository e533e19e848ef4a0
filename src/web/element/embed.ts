// The entry of `embed.js`. It leaves out the package's `STRINGS`, which would bring the sentences of every part.
export { BattleshipGame } from "./element.ts";
