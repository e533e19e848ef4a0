// What is stored of a player, in the row of JSON beside their tables. These shapes belong to the storage format.
import type { Rating } from "../../competition/rating.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import type { Webhook } from "../shared/webhook.ts";
import { EMPTY_LIST, type GameList } from "./game-list.ts";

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
  readonly name: string;
  /** Who they are to the operator's app. */
  readonly userId: string | null;
  readonly banned: boolean;
  /** When those three last changed, or 0 for a player who has never been more than their handle. */
  readonly cardChangedAt: number;
  readonly bot: boolean;
  readonly createdAt: number;
  /** With it, a retried registration can be given its key again. It also signs the keys of an app's user. */
  readonly salt: string;
  readonly keyHash: string;
  /** Of a key that has been given out, and takes over when it is first used. */
  readonly nextKeyHash: string | null;
  readonly keyChangedAt: number;
  /** Copies of the ladders' ratings, so that a profile is read from one object. */
  readonly ratings: Readonly<Partial<Record<PresetName, Rating>>>;
  readonly list: GameList;
  /** When the list's version last rose. */
  readonly listChangedAt: number;
  readonly resultCount: number;
  readonly tournaments: readonly ListedTournament[];
  readonly blocks: readonly string[];
  /** The program that last said that it plays for them. */
  readonly runner: string | null;
  readonly webhook?: Webhook;
}

/** What is left of a deleted player. It keeps the handle taken, and stops late news from bringing anything back. */
export interface DeletedPlayer {
  readonly handle: string;
  readonly deletedAt: number;
}

export function newPlayer(given: Pick<PlayerState, "handle" | "bot" | "salt" | "keyHash">): PlayerState {
  return {
    name: given.handle,
    userId: null,
    banned: false,
    cardChangedAt: 0,
    createdAt: Date.now(),
    nextKeyHash: null,
    keyChangedAt: 0,
    ratings: {},
    list: EMPTY_LIST,
    listChangedAt: Date.now(),
    resultCount: 0,
    tournaments: [],
    blocks: [],
    runner: null,
    ...given,
  };
}
