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

const TIMEOUT_SECONDS = 15;

export function urlOf({ url }: ClientOptions, path: string): string {
  return `${String(url).replace(/(\/v1)?\/*$/, "")}/v1${path}`;
}

/** Every attempt of one call carries the same key, so the command counts once. */
export function withKey({ signal, key }: CommandOptions = {}): CommandOptions {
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

export function isPassing({ code }: BattleshipError): boolean {
  return code === "unreachable" || code === "unavailable" || code === "rate_limited";
}

async function attempt<Reply>(
  client: ClientOptions,
  path: string,
  init: RequestInit,
  call: Call,
): Promise<Reply | BattleshipError> {
  const timeout = AbortSignal.timeout(Math.ceil(TIMEOUT_SECONDS + (call.wait ?? 0)) * 1000);
  const signal = call.signal ? AbortSignal.any([call.signal, timeout]) : timeout;
  const unreachable = { code: "unreachable", detail: `There is no answer from the game server at ${client.url}.` };
  try {
    const response = await (client.fetch ?? fetch)(urlOf(client, path), { ...init, signal });
    const type = response.headers.get("Content-Type") ?? "";
    const text = await response.text();
    if (response.ok) return call.asText ? (text as Reply) : JSON.parse(text);
    // A reply that is no problem came from something in between, such as a proxy.
    const fields = type.includes("problem+json") ? JSON.parse(text) : { ...unreachable, status: response.status };
    return new BattleshipError(fields, Number(response.headers.get("Retry-After")) || 0);
  } catch (cause) {
    return new BattleshipError(unreachable, 0, cause);
  }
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
