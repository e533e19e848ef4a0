import { BattleshipError } from "./error.ts";

export interface ClientOptions {
  /** The server's address, without `/v1`. */
  readonly url: string | URL;
  /** For a server whose operator has set `CREATE_KEY`. */
  readonly createKey?: string;
  /** How often to try again after a lost connection, a 429 or a 503. Default: 5. */
  readonly retries?: number;
  /** Give up at once if `Retry-After` asks for longer than this. Default: 60. */
  readonly maxRetrySeconds?: number;
  /** How long to wait for each answer, beyond a long poll's own wait. Default: 15. */
  readonly timeoutSeconds?: number;
  /** For a Worker's service binding, or an agent of your own. */
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface CallOptions {
  readonly signal?: AbortSignal;
}

export interface CommandOptions extends CallOptions {
  /** Pass a key of your own to retry across restarts. Otherwise each call makes one. */
  readonly key?: string;
}

export interface Call extends CommandOptions {
  /** The reply is text, and not JSON. */
  readonly asText?: boolean;
  readonly token?: string;
  readonly body?: object;
  readonly wait?: number;
}

export function urlOf({ url }: ClientOptions, path: string): string {
  return `${String(url).replace(/(\/v1)?\/*$/, "")}/v1${path}`;
}

/** Every attempt of one call carries the same key, so the command counts once. */
export function withKey({ signal, key }: CommandOptions = {}): CommandOptions & { readonly key: string } {
  // `randomUUID` is missing on pages served over plain HTTP.
  return { signal, key: key ?? crypto.getRandomValues(new Uint32Array(6)).join("-") };
}

export async function request<Reply>(
  client: ClientOptions,
  method: string,
  path: string,
  call: Call = {},
): Promise<Reply> {
  const { retries = 5, maxRetrySeconds = 60 } = client;
  const headers = new Headers();
  if (call.token !== undefined) headers.set("Authorization", `Bearer ${call.token}`);
  if (call.key !== undefined) headers.set("Idempotency-Key", call.key);
  if (call.body) headers.set("Content-Type", "application/json");
  const init = { method, headers, body: JSON.stringify(call.body) };

  for (let failures = 0; ; failures++) {
    const outcome = await attempt<Reply>(client, path, init, call);
    if (!(outcome instanceof BattleshipError)) return outcome;
    call.signal?.throwIfAborted();
    if (!isPassing(outcome) || failures >= retries || outcome.retryAfter > maxRetrySeconds) throw outcome;
    await backOff(failures, outcome.retryAfter, call.signal);
  }
}

/** Whether trying again could help. A 401 or a 404 from something that is not the API will not go away. */
export function isPassing({ code, status }: BattleshipError): boolean {
  if (code === "unreachable") return status === 0 || status === 408 || status === 429 || status >= 500;
  return code === "unavailable" || code === "rate_limited";
}

async function attempt<Reply>(
  client: ClientOptions,
  path: string,
  init: RequestInit,
  call: Call,
): Promise<Reply | BattleshipError> {
  const timeout = AbortSignal.timeout(Math.ceil(((client.timeoutSeconds ?? 15) + (call.wait ?? 0)) * 1000));
  const signal = call.signal ? AbortSignal.any([call.signal, timeout]) : timeout;
  let status = 0;
  let retryAfter = 0;
  let cause: unknown;
  try {
    const response = await (client.fetch ?? fetch)(urlOf(client, path), { ...init, signal });
    const type = response.headers.get("Content-Type") ?? "";
    const text = await response.text();
    status = response.status;
    retryAfter = Number(response.headers.get("Retry-After")) || 0;
    if (type.includes("problem+json")) return new BattleshipError(JSON.parse(text), retryAfter);
    if (response.ok && !type.includes("html"))
      return call.asText ? (text as Reply) : JSON.parse(status === 204 ? "null" : text);
  } catch (error) {
    cause = error;
  }
  const detail = status
    ? `The answer from ${client.url} was a ${status}, and not from the game server. Check the address, and any proxy or login in front of it.`
    : `There is no answer from the game server at ${client.url}.`;
  return new BattleshipError({ code: "unreachable", detail, status }, retryAfter, cause);
}

/** Waits longer after each failure, with jitter so that clients do not all return together. An abort ends it early. */
export function backOff(failures: number, leastSeconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(
      wake,
      leastSeconds * 1000 + Math.min(5000, 200 * 2 ** failures) * (0.5 + Math.random() / 2),
    );
    signal?.addEventListener("abort", wake);
    if (signal?.aborted) wake();
  });
}
