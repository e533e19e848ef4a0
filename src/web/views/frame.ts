import type { Say } from "../element/say.ts";
import type { Stage } from "../element/stage.ts";
import type { Child } from "./dom.ts";

/** What every view gets from the element around it: its language, and the ways out of a game. */
export interface Frame {
  readonly say: Say;
  readonly stage: Stage;
  readonly newGame: Child;
  /** Leads to a game that the element left while it was going. */
  readonly goBack: Child;
}
