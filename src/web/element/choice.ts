// What an element shows is decided here, by pure functions of its attributes, the page's address, the stored seats
// and the server's answer. `GamePicker` gathers these facts and carries the choice out.
import type { Link } from "../../client/game/link.ts";
import type { GameView } from "../../client/index.ts";
import { type Attributes, BOOKMARKED, isRated, pinnedGame } from "./attributes.ts";
import type { SavedSeat } from "./seat-storage.ts";

export interface Situation {
  readonly attributes: Attributes;
  /** The game that the page's address names for this element. */
  readonly link?: Link;
  /** Which element of which page this is, as `path?query#slot`. */
  readonly home: string;
  /** The same, as bookmarks of the first format spell it. */
  readonly oldHome?: readonly string[];
  /** This server's, newest first. */
  readonly seats: readonly SavedSeat[];
}

/** A game to show. With a `token` that the page has lent, it is played from that seat and not from a stored one. */
export type Target = Link & { readonly token?: string };

export type Choice =
  /** A game that is only remembered may have expired, and then makes way for the next choice. */
  { readonly open: Target; readonly isRemembered?: true } | { readonly begin: "puzzle" | "match" | "game" };

/** Query parameters that say where a visitor came from, and not which page this is. */
const TRACKING = /^((utm|mc|mtm|pk|gad)_\w+|_hs\w+|_g[al]|\w*clid|\wbraid|igsh(id)?|mkt_tok|srsltid|ref(_src)?)=/i;

export function chooseGame(situation: Situation): Choice {
  const { attributes, link, seats } = situation;
  const pinned = pinnedGame(attributes);
  const token = attributes.token?.trim();
  if (pinned && token) return { open: { id: pinned.id, token } };
  if (link) return { open: link };
  if (!pinned && attributes.puzzle !== undefined) return { begin: "puzzle" };
  const last = seats.find((seat) => (pinned ? seat.rematchOf === pinned.id : isBookmarked(seat, situation)));
  if (last) return { open: { id: last.id }, isRemembered: true };
  return pinned ? { open: pinned } : { begin: attributes.match === undefined ? "game" : "match" };
}

/** Whether a visitor who has come by `link` is asked to join, told that they are too late, or just shown the game. */
export function chooseWelcome({ invite }: Link, seat: SavedSeat, { status }: GameView): "offer" | "taken" | "show" {
  if (!invite || seat.token || status === "finished") return "show";
  return status === "waiting" ? "offer" : "taken";
}

/**
 * What to store so that this element comes back to a game that it now shows. A game belongs to the first element that
 * played it: another that shows it, by a link or by the `game` attribute, must not take it away.
 */
export function bookmarkFor(seat: SavedSeat, situation: Situation): Partial<SavedSeat> | undefined {
  const { attributes, home } = situation;
  const isPinned = pinnedGame(attributes)?.id === seat.id;
  if (!seat.token || seat.puzzle || isPinned || (seat.place && !isAt(seat.place, home))) return undefined;
  return { place: home, bookmark: JSON.stringify([home, valuesOf(attributes)]) };
}

/** A game that this element left for `shown` while it was still going. */
export function gameLeft(shown: string, { seats, home }: Situation): SavedSeat | undefined {
  return seats.find(({ id, place, token, over }) => place && isAt(place, home) && token && !over && id !== shown);
}

/** Changing an attribute asks for another game, so the attributes are part of a bookmark. */
function isBookmarked({ bookmark }: SavedSeat, { attributes, home, oldHome }: Situation): boolean {
  const [place, values] = JSON.parse(bookmark ?? '[""]');
  const own = valuesOf(attributes);
  return (
    (isAt(place, home) && JSON.stringify(values) === JSON.stringify(own)) ||
    bookmark === JSON.stringify([...(oldHome ?? []), own])
  );
}

function valuesOf(attributes: Attributes): (string | null)[] {
  return [...BOOKMARKED.map((name) => attributes[name] ?? null), ...(isRated(attributes) ? ["rated"] : [])];
}

function isAt(place: string, home: string): boolean {
  const withoutTracking = (address: string): string =>
    `${address.split(/[?&#]/).filter((piece) => !TRACKING.test(piece))}`;
  return withoutTracking(place) === withoutTracking(home);
}
