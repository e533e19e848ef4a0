// The element's properties and events as TypeScript sees them, in plain code and in React's TSX.
import type { FleetInput, GameRecord, GameView, Shot } from "../../client/index.ts";
import type { RulesInput } from "../../domain/rules/rules.ts";
import type { Strings } from "./strings.ts";

/** Each sets the attribute of its name. `null`, `undefined` and `false` remove the attribute, and `true` leaves it empty. */
export interface AttributeProperties {
  api?: string | null;
  preset?: string | null;
  opponent?: string | null;
  level?: string | null;
  name?: string | null;
  rules?: RulesInput | string | null;
  fleet?: FleetInput | string | null;
  first?: number | string | null;
  seed?: number | string | null;
  match?: boolean | string | null;
  game?: string | null;
  puzzle?: boolean | string | null;
  rated?: boolean | string | null;
  token?: string | null;
  "player-key"?: string | null;
  playerKey?: string | null;
  sound?: boolean | string | null;
  "share-url"?: string | null;
  shareUrl?: string | null;
}

export interface BattleshipEventMap {
  "battleship-start": CustomEvent<{ game: GameView }>;
  "battleship-update": CustomEvent<{ game: GameView }>;
  "battleship-shot": CustomEvent<Shot>;
  "battleship-end": CustomEvent<Pick<GameView, "winner" | "reason"> & { game: GameView }>;
  "battleship-invite": CustomEvent<{ game: GameView }>;
  "battleship-error": CustomEvent<{ code: string; message: string }>;
}

/** What the tag takes in TSX, beside the attributes of any HTML element. */
export type BattleshipGameProps = AttributeProperties & {
  record?: GameRecord | null;
  strings?: Strings | null;
} & { [Type in keyof BattleshipEventMap as `on${Type}`]?: (event: BattleshipEventMap[Type]) => void };

declare global {
  // The events bubble, so elements, the document and the window can all be listened on.
  interface GlobalEventHandlersEventMap extends BattleshipEventMap {}
}
