// The part for games with shaped ships, land, hidden results and the like. All that they add to a first shot is words.
export { VARIANT_STRINGS as strings } from "./strings.ts";
