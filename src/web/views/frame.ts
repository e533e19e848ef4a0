import type { Link } from "../../client/game/link.ts";
import type { MatchRequest } from "../../client/index.ts";
import type { Say } from "../element/say.ts";
import type { Child } from "./dom.ts";

/** What every view gets from the element around it: its language, and the ways out of a game. */
export interface Frame {
  readonly say: Say;
  readonly newGame: Child;
  /** Leads to a game that the element left while it was going. */
  readonly goBack: Child;
  /** Chooses afresh what to show. */
  resume(): void;
  /** Starts a quick match. Without a request, it is the one that the attributes spell. */
  search(request?: MatchRequest): void;
  showRematch(id: string): void;
  /** Without a link, the page's own address. */
  linkTo(link?: Link): string;
  /** Takes `shot` out of the address once the replay has moved, so that the same link can lead to that shot again. */
  forgetShot(): void;
}
