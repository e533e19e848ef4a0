// The server that these pages came from, and what it offers.
import { useEffect } from "preact/hooks";
import { Battleship, type ClientOptions, type ServerReply } from "../../client/index.ts";
import { remember } from "../element/seat-storage.ts";
import { useStored } from "./ui/hooks.ts";

export const CLIENT: ClientOptions = { url: location.origin, retries: 2, maxRetrySeconds: 5 };
export const api = new Battleship(CLIENT);

const SERVER = "battleship server";
let hasAsked = false;

/** The answer from the last visit stands in until this one's comes, so that the page does not jump. */
export function useServer(): Partial<ServerReply> {
  useEffect(() => {
    if (hasAsked) return;
    hasAsked = true;
    api.server().then(
      (reply) => remember(SERVER, reply),
      () => {},
    );
  }, []);
  return useStored<ServerReply>(SERVER) ?? { players: true, puzzles: true };
}
