import { type Report, reportOf, type TrueShot } from "../board/report.ts";
import type { Fleet } from "../fleet/fleet.ts";
import type { StoredSettings } from "../rules/settings.ts";
import type { Reason, Seal } from "./game.ts";
import type { Phrase } from "./phrases.ts";
import type { SeatIndex } from "./seat.ts";

/** A shot as everyone is told of it. */
export interface Shot extends Report {
  readonly seat: SeatIndex;
}

export type ShotFact = { readonly type: "shot"; readonly seat: SeatIndex } & TrueShot;

/** Facts that are told as they are stored. */
type OpenFact =
  | { readonly type: "started"; readonly turn: SeatIndex }
  | { readonly type: "cheated"; readonly seat: SeatIndex }
  | { readonly type: "said"; readonly seat: SeatIndex; readonly phrase: Phrase }
  | { readonly type: "finished"; readonly winner: SeatIndex | null; readonly reason: Reason }
  | { readonly type: "rematch"; readonly seat: SeatIndex; readonly game: string };

/** What happened, secrets included. Facts are stored, so their shapes belong to the storage format. */
export type Fact =
  | OpenFact
  | ShotFact
  | { readonly type: "created"; readonly settings: StoredSettings }
  | { readonly type: "joined"; readonly seat: SeatIndex; readonly name: string; readonly player?: string }
  | ({ readonly type: "deployed"; readonly seat: SeatIndex; readonly fleet: Fleet; readonly ownFleet?: true } & Seal);

/** A fact as everyone is told of it. */
export type GameEvent = { readonly seq: number; readonly time: string } & (
  | OpenFact
  | ({ readonly type: "shot" } & Shot)
  | { readonly type: "created" }
  | { readonly type: "joined"; readonly seat: SeatIndex; readonly name: string }
  | { readonly type: "deployed"; readonly seat: SeatIndex; readonly commitment: string }
);

/** Copies field by field, so that a secret added to a fact stays out of its event. */
export function eventOf(fact: Fact, seq: number, time: string): GameEvent {
  switch (fact.type) {
    case "created":
      return { seq, time, type: fact.type };
    case "joined":
      return { seq, time, type: fact.type, seat: fact.seat, name: fact.name };
    case "deployed":
      return { seq, time, type: fact.type, seat: fact.seat, commitment: fact.commitment };
    case "started":
      return { seq, time, type: fact.type, turn: fact.turn };
    case "shot":
      return { seq, time, type: fact.type, seat: fact.seat, ...reportOf(fact) };
    case "cheated":
      return { seq, time, type: fact.type, seat: fact.seat };
    case "said":
      return { seq, time, type: fact.type, seat: fact.seat, phrase: fact.phrase };
    case "finished":
      return { seq, time, type: fact.type, winner: fact.winner, reason: fact.reason };
    case "rematch":
      return { seq, time, type: fact.type, seat: fact.seat, game: fact.game };
  }
}

/** The shots that one seat fired, as they were told. */
export function shotsBy(seat: SeatIndex, facts: readonly (Fact | GameEvent)[]): Shot[] {
  const shots: Shot[] = [];
  for (const fact of facts) {
    if (fact.type === "shot" && fact.seat === seat) shots.push({ seat, ...reportOf(fact) });
  }
  return shots;
}
