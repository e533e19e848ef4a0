// One HTTP request to the API, with its timeout and its retries.
import { BattleshipError } from "./error.ts";
import { backOff, isTemporary } from "./retry.ts";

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
  /** For a Worker's service binding, or an agent of your own. Long polls then stand in for sockets. */
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** For sockets that go another way than the platform's own, as through a proxy. */
  readonly WebSocket?: typeof WebSocket;
}

export interface CallOptions {
  readonly signal?: AbortSignal;
}

export interface CommandOptions extends CallOptions {
  /** Pass one of your own to retry a command after your program restarts. Otherwise each call makes one. */
  readonly idempotencyKey?: string;
  /** The earlier name of `idempotencyKey`, which still works. */
  readonly key?: string;
}

export interface Call extends CallOptions {
  readonly idempotencyKey?: string;
  /** How to read a reply that is not JSON. */
  readonly readAs?: "text" | "bytes";
  readonly token?: string;
  readonly body?: object;
  /** The seconds that a long poll may take, which are added to the timeout. */
  readonly wait?: number;
}

/** An allowance comes back at midnight UTC, or at once if the operator changes plan, so a loop asks again this often. */
const ALLOWANCE_RETRY_SECONDS = 120;

export function urlOf({ url }: ClientOptions, path: string): string {
  return `${String(url).replace(/(\/v1)?\/*$/, "")}/v1${path}`;
}

export function newIdempotencyKey(): string {
  // `randomUUID` is missing on pages served over plain HTTP.
  return crypto.getRandomValues(new Uint32Array(6)).join("-");
}

/** Every attempt of one call carries the same idempotency key, so the command counts once. */
export function withIdempotencyKey({
  signal,
  key,
  idempotencyKey = key,
}: CommandOptions = {}): Pick<Call, "signal" | "idempotencyKey"> {
  return { signal, idempotencyKey: idempotencyKey ?? newIdempotencyKey() };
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
  if (call.idempotencyKey !== undefined) headers.set("Idempotency-Key", call.idempotencyKey);
  if (call.body) headers.set("Content-Type", "application/json");
  const init = { method, headers, body: JSON.stringify(call.body) };

  for (let failures = 0; ; failures++) {
    const outcome = await attempt<Reply>(client, path, init, call);
    if (!(outcome instanceof BattleshipError)) return outcome;
    call.signal?.throwIfAborted();
    if (!isTemporary(outcome) || failures >= retries || outcome.retryAfter > maxRetrySeconds) throw outcome;
    await backOff(failures, outcome.retryAfter, call.signal);
  }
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
    const body = await response[(response.ok && call.readAs) || "text"]();
    status = response.status;
    retryAfter = Number(response.headers.get("Retry-After")) || 0;
    if (type.includes("problem+json")) {
      const problem = JSON.parse(`${body}`);
      // The client calls only routes that its own release has.
      if (/^There is no such route/.test(problem.detail))
        problem.detail = `The server at ${client.url} is older than this client, and must be upgraded.`;
      return new BattleshipError(problem, retryAfter);
    }
    if (response.ok && !type.includes("html"))
      return call.readAs ? (body as Reply) : JSON.parse(status === 204 ? "null" : `${body}`);
    // Cloudflare answers in the Worker's place. Its other limits, which soon pass, come with a Retry-After.
    if (response.headers.has("CF-Ray") && (/\b1027\b/.test(`${body}`) || (status === 429 && !retryAfter))) {
      const detail = "The server has used up its daily Cloudflare allowance. Games are kept, and go on at 00:00 UTC.";
      return new BattleshipError({ code: "allowance_spent", detail, status }, ALLOWANCE_RETRY_SECONDS);
    }
  } catch (error) {
    cause = error;
  }
  const detail = status
    ? `The answer from ${client.url} was a ${status}, and not from the game server. Check the address, and any proxy or login in front of it.`
    : `There is no answer from the game server at ${client.url}.`;
  return new BattleshipError({ code: "unreachable", detail, status }, retryAfter, cause);
}
