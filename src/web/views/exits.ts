import type { Link } from "../../client/game/link.ts";
import type { Child } from "./dom.ts";

/** What leads out of a game, which is the element's business. */
export interface Exits {
  readonly newGame: Child;
  /** To a game that the element left while it was going. */
  readonly goBack: Child;
  searchAgain(): void;
  show(id: string): void;
  linkTo(link: Link): string;
}
