// Who is signed in on this browser. The only record of it is in localStorage, so all tabs agree, and the key stays on
// this origin.
import { useMemo } from "preact/hooks";
import type { BattleshipError, PlayerClient } from "../../../client/index.ts";
import { followMyGames } from "../../../client/player/my-games.ts";
import { forgetSeat, recall, remember, savedSeats } from "../../element/seat-storage.ts";
import { api, CLIENT } from "../server.ts";
import { useIsVisible, useLoad, useStored } from "../ui/hooks.ts";

/** Browsers hold this from earlier releases, so fields may be added but not changed. */
export interface Credentials {
  readonly handle: string;
  readonly key: string;
  /** What an app's user is called. */
  readonly name?: string;
}

export interface SignedInPlayer extends Credentials {
  readonly me: PlayerClient;
}

const SIGNED_IN = "battleship account";
const REFUSED = "battleship refused";
const KEY_UNSAVED = "battleship key unsaved";

export function useSignedIn(): SignedInPlayer | undefined {
  const saved = useStored<Credentials>(SIGNED_IN);
  return useMemo(() => saved && { ...saved, me: api.signIn(saved.key) }, [saved?.key]);
}

/** A key that is `isNew` is shown until the player says that they have saved it. */
export function signIn(credentials: Credentials, { isNew = false } = {}): void {
  if (recall<Credentials>(SIGNED_IN)?.handle !== credentials.handle) signOut();
  remember(KEY_UNSAVED, isNew || undefined);
  remember(SIGNED_IN, credentials);
}

/** The player's seats go too, so that the next person at this browser cannot play them. The key brings them back. */
export function signOut(refused?: Credentials): void {
  for (const seat of savedSeats(location.origin)) if (seat.owner) forgetSeat(seat);
  remember(REFUSED, refused);
  remember(SIGNED_IN);
}

/**
 * The credentials that the server refused, if that is why nobody is signed in. They are kept until the visitor has been
 * told, since this may be the only copy of a key, and a server that was started on the wrong data refuses good keys too.
 */
export function useRefused(): Credentials | undefined {
  return useStored(REFUSED);
}

export function forgetRefused(): void {
  remember(REFUSED);
}

export function useIsKeyUnsaved(): boolean {
  return useStored(KEY_UNSAVED) === true;
}

export function noteKeySaved(): void {
  remember(KEY_UNSAVED);
}

/** Signs the player out when their key stops working, which the server tells by closing their socket. */
export function useKeyWatch(player: SignedInPlayer | undefined): void {
  useLoad(
    async (_, signal) => {
      if (!player) return;
      const { handle, key } = player;
      try {
        // With every game taken as known, a change to the list costs no read.
        for await (const _list of followMyGames(CLIENT, key, { signal }, () => true));
      } catch (error) {
        // Another tab of this browser may have stored the new key already.
        const isCurrent = recall<Credentials>(SIGNED_IN)?.key === key;
        if ((error as BattleshipError).code === "unauthorized" && isCurrent) signOut({ handle, key });
      }
    },
    [player],
    !useIsVisible(),
  );
}
