// What is stored of a player. These shapes belong to the storage format.
import type { RatedPreset } from "../../competition/level-ratings.ts";
import type { Rating } from "../../competition/rating.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import type { Webhook } from "../shared/webhook.ts";
import type { GameList } from "./game-list.ts";

export interface ListedTournament {
  readonly id: string;
  /** Only its organizer has this. */
  readonly invite: string | null;
  /** These are as the tournament last answered. It sends no news, so they can be out of date. */
  readonly entered: boolean;
  readonly withdrawn?: boolean;
  readonly finished: boolean;
}

export interface PlayerState {
  readonly handle: string;
  readonly bot: boolean;
  readonly createdAt: number;
  /** With it, a retried registration can be given its key again. */
  readonly salt: string;
  readonly keyHash: string;
  /** Of a key that has been given out, and takes over when it is first used. */
  readonly nextKeyHash: string | null;
  readonly keyChangedAt: number;
  /** Copies of the ladders' ratings, so that a profile is read from one object. */
  readonly ratings: Readonly<Partial<Record<PresetName, Rating>>>;
  readonly list: GameList;
  /** When the list's version last rose. */
  readonly listChangedAt?: number;
  readonly resultCount: number;
  readonly tournaments: readonly ListedTournament[];
  /** The program that last said that it plays for them. */
  readonly runner?: string;
  readonly webhook?: Webhook;
}

/** Those who have yet to acknowledge a deletion. The puzzles are in the table of attempts. */
export interface Receivers {
  readonly ladders: readonly RatedPreset[];
  readonly tournaments: readonly string[];
  readonly opponents?: readonly string[];
}

/** What is left of a deleted player. It keeps the handle taken, and stops late news from bringing anything back. */
export interface DeletedPlayer {
  readonly handle: string;
  readonly deletedAt: number;
  readonly byOperator?: boolean;
  readonly untold: Receivers | null;
}
