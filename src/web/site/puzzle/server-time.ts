import { useEffect, useState } from "preact/hooks";
import { DAILY } from "../../../competition/puzzle.ts";
import { api } from "../server.ts";
import { type Loaded, useLoad } from "../ui/hooks.ts";

const TICK_MS = 30_000;

/** The time by the server's clock, since the device's may be wrong. It moves on, for a tab that is left open. */
export function useServerTime(): Loaded<Date> {
  const [, tick] = useState({});
  const { value: skew, error } = useLoad<number>(
    async (show, signal) => show(Date.parse((await api.puzzle(DAILY, { signal })).now) - Date.now()),
    [],
  );
  useEffect(() => {
    const timer = setInterval(() => tick({}), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return skew === undefined ? { error } : { value: new Date(Date.now() + skew) };
}
