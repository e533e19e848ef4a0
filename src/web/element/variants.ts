// The part for games with hints, shaped ships, land, hidden results and the like, and for a replay's odds.
// They add only words and styles to a first shot.
export { VARIANT_SENTENCES as sentences } from "../../domain/words/catalogue.ts";
export { default as styles } from "../views/variants.css";
export { VARIANT_STRINGS as strings } from "./strings.ts";
