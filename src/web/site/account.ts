// Who is signed in on this browser, and what the server offers. The key stays on this origin.
import { useEffect, useMemo, useState } from "preact/hooks";
import { Battleship, type PlayerClient, type ServerReply } from "../../client/index.ts";
import { forgetSeat, recall, remember, savedSeats } from "../element/seat-storage.ts";

export const api = new Battleship({ url: location.origin, retries: 2, maxRetrySeconds: 5 });

/** It is stored, so it may only grow. */
export interface SavedAccount {
  readonly handle: string;
  readonly key: string;
}

export interface Account extends SavedAccount {
  readonly me: PlayerClient;
}

const ACCOUNT = "battleship account";
const SERVER = "battleship server";

export function signIn(account: SavedAccount): void {
  if (recall<SavedAccount>(ACCOUNT)?.handle !== account.handle) signOut();
  remember(ACCOUNT, account);
  dispatchEvent(new StorageEvent("storage"));
}

/** The player's seats go too, so that the next person at this browser cannot play them. The key brings them back. */
export function signOut(): void {
  for (const seat of savedSeats(location.origin)) if (seat.owner) forgetSeat(seat);
  remember(ACCOUNT);
  dispatchEvent(new StorageEvent("storage"));
}

/** It follows other tabs too. */
export function useAccount(): Account | undefined {
  const [saved, setSaved] = useState(() => recall<SavedAccount>(ACCOUNT));
  useEffect(() => {
    const reread = (): void =>
      setSaved((old) => (old?.key === recall<SavedAccount>(ACCOUNT)?.key ? old : recall(ACCOUNT)));
    const stop = new AbortController();
    for (const type of ["storage", "pageshow"]) addEventListener(type, reread, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return useMemo(() => saved && { ...saved, me: api.signIn(saved.key) }, [saved]);
}

let asked: Promise<ServerReply> | undefined;

/** Until the answer comes, the last one stands in, so that the page does not jump. */
export function useServer(): Omit<ServerReply, "version"> {
  const [server, setServer] = useState(() => recall<ServerReply>(SERVER) ?? { createKey: false, players: true });
  useEffect(() => {
    asked ??= api.server();
    asked.then(
      (reply) => {
        remember(SERVER, reply);
        setServer(reply);
      },
      () => {},
    );
  }, []);
  return server;
}
