// The admin key is kept in sessionStorage, which outlasts a reload and ends with the tab.
import { useMemo, useState } from "preact/hooks";
import { Battleship, type BattleshipError, type ClientOptions, type OperatorClient } from "../../../client/index.ts";

export interface Session {
  /** `null` until a key has been given. */
  readonly operator: OperatorClient | null;
  /** The key that was kept has stopped working. */
  readonly wasRefused: boolean;
  signIn(typed: string): Promise<void>;
  signOut(): void;
}

/** What each view is given. */
export interface ViewProps {
  readonly operator: OperatorClient;
}

const KEY = "battleship admin key";
const WRONG_KEY = "That is not this server’s admin key.";
const CLIENT: ClientOptions = { url: location.origin, retries: 1, maxRetrySeconds: 3 };

export const api = new Battleship(CLIENT);

export function useSession(): Session {
  const [{ key, wasRefused }, setState] = useState(() => ({
    key: withStorage((kept) => kept.getItem(KEY)),
    wasRefused: false,
  }));
  const end = (isRefused: boolean): void => {
    withStorage((kept) => kept.removeItem(KEY));
    setState({ key: null, wasRefused: isRefused });
  };
  const operator = useMemo(() => {
    const noticingRefusal: ClientOptions["fetch"] = async (url, init) => {
      const reply = await fetch(url, init);
      if (reply.status === 401) end(true);
      return reply;
    };
    return key === null ? null : new Battleship({ ...CLIENT, fetch: noticingRefusal }).operator(key);
  }, [key]);

  async function signIn(typed: string): Promise<void> {
    const given = typed.replace(/^(Bearer\s+|ADMIN_KEY=)/i, "");
    // A header cannot carry other characters, so no key that works has them.
    if (/[^ -\xff]/.test(given)) throw new Error(WRONG_KEY);
    try {
      await api.operator(given).settings();
    } catch (error) {
      const { code, message } = error as BattleshipError;
      if (code !== "unauthorized") throw error;
      throw new Error(message.includes("no admin key") ? message : WRONG_KEY);
    }
    withStorage((kept) => kept.setItem(KEY, given));
    setState({ key: given, wasRefused: false });
  }
  return { operator, wasRefused, signIn, signOut: () => end(false) };
}

/** A browser that blocks storage throws. The key then lasts only until the page is left. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
