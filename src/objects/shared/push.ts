// The browsers that a seat or a player has asked to be told on, and the Web Push messages that are on their way to them.
import { encryptNotification } from "@block65/webcrypto-web-push";
import { write } from "../../platform/errors.ts";
import { authorizePush } from "../../platform/push-key.ts";
import type { PushDevice, TurnNotice } from "../../protocol/wire/push.ts";
import type { Env } from "../env.ts";
import { isPushEndpoint, pushKeyOf } from "../push-devices.ts";
import type { Delivery } from "./courier.ts";
import type { ObjectContext } from "./object-context.ts";

/** The pause after each failure in a row. One more drops what was waiting, since a late notice is worth little. */
const RETRY_SECONDS = [5, 60, 600];
const ANSWER_SECONDS = 15;
/** How long a push service keeps a notice for a device that is switched off. */
const KEEP_SECONDS = 3 * 86_400;
const MAX_WAITING = 20;

/** It is stored, so its shape belongs to the formats of rooms and players. */
interface Subscriber {
  readonly device: PushDevice;
  /** Oldest first, and at most one for each game. */
  readonly waiting: readonly TurnNotice[];
  /** How many tries in a row have failed. */
  readonly failures: number;
  readonly retryAt: number;
}

type Outcome = "sent" | "refused" | "failed" | "gone";

const IDLE = { waiting: [], failures: 0, retryAt: 0 };

/** One owner's devices. Its object must list `deliveries()` among its own, and call `sendPending` after `notify`. */
export class PushSubscribers {
  readonly #kv: SyncKvStorage;
  readonly #env: Env;
  readonly #storageKey: string;
  readonly #most: number;
  #cached: readonly Subscriber[] | null = null;

  /** It keeps the newest `most` devices, as one value under `storageKey`. */
  constructor({ storage, env }: ObjectContext, storageKey: string, most: number) {
    this.#kv = storage.kv;
    this.#env = env;
    this.#storageKey = storageKey;
    this.#most = most;
  }

  /** Oldest first. */
  get devices(): PushDevice[] {
    return this.#all().map(({ device }) => device);
  }

  /** A page may subscribe at every visit, so a device that is the newest already costs no write. */
  subscribe(device: PushDevice): void {
    if (JSON.stringify(device) === JSON.stringify(this.devices.at(-1))) return;
    const others = this.#all().filter((each) => each.device.endpoint !== device.endpoint);
    this.#save([...others, { device, ...IDLE }].slice(-this.#most));
  }

  unsubscribeAll(): void {
    if (this.#all().length > 0) this.#save([]);
  }

  /** A notice replaces one of the same game that is still waiting. With no device, nothing is written. */
  notify(notice: TurnNotice): void {
    const withNotice = (each: Subscriber): Subscriber => ({
      ...each,
      waiting: [...each.waiting.filter(({ game }) => game !== notice.game), notice].slice(-MAX_WAITING),
    });
    if (this.#all().length > 0) this.#save(this.#all().map(withNotice));
  }

  /** For when the object's storage is erased. An answer that comes later then finds no device, and stores nothing. */
  forget(): void {
    this.#cached = [];
  }

  deliveries(): Delivery[] {
    return this.#all()
      .filter(({ waiting }) => waiting.length > 0)
      .map(({ device, waiting: [notice], retryAt }) => ({
        name: `${this.#storageKey} ${device.endpoint}`,
        notBefore: retryAt,
        attempt: async () => this.#settle(device, notice, await sendNotice(this.#env, device, notice)),
      }));
  }

  #settle(device: PushDevice, notice: TurnNotice, outcome: Outcome): void {
    const all = this.#all();
    const at = all.findIndex((each) => each.device === device);
    if (at >= 0) this.#save(outcome === "gone" ? all.toSpliced(at, 1) : all.with(at, after(all[at], notice, outcome)));
  }

  #all(): readonly Subscriber[] {
    this.#cached ??= this.#kv.get<Subscriber[]>(this.#storageKey) ?? [];
    return this.#cached;
  }

  #save(subscribers: readonly Subscriber[]): void {
    write(() =>
      subscribers.length > 0 ? this.#kv.put(this.#storageKey, subscribers) : this.#kv.delete(this.#storageKey),
    );
    this.#cached = subscribers;
  }
}

function after(subscriber: Subscriber, notice: TurnNotice, outcome: Outcome): Subscriber {
  const { device, waiting, failures } = subscriber;
  if (outcome !== "failed") return { device, ...IDLE, waiting: waiting.filter((each) => each !== notice) };
  if (failures >= RETRY_SECONDS.length) return { device, ...IDLE };
  return { device, waiting, failures: failures + 1, retryAt: Date.now() + RETRY_SECONDS[failures] * 1000 };
}

/** One try. The host is checked again, since the operator may have struck it off after the device subscribed. */
async function sendNotice(env: Env, { endpoint, keys, contact }: PushDevice, notice: TurnNotice): Promise<Outcome> {
  if (!isPushEndpoint(env, endpoint)) return "gone";
  const key = await pushKeyOf(env);
  if (!key.ok) return "failed";
  const text = new TextEncoder().encode(JSON.stringify(notice));
  const body = await encryptNotification({ endpoint, keys, expirationTime: null }, text, { pad: false });
  const headers = {
    Authorization: await authorizePush(key.value, new URL(endpoint), contact),
    "Content-Encoding": "aes128gcm",
    "Content-Type": "application/octet-stream",
    "User-Agent": "battleship-api",
    TTL: String(KEEP_SECONDS),
    Urgency: "high",
  };
  // A pending timer keeps an object awake, so this one is cleared, which that of `AbortSignal.timeout` cannot be.
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), ANSWER_SECONDS * 1000);
  try {
    const response = await fetch(endpoint, { method: "POST", headers, body, redirect: "manual", signal: limit.signal });
    void response.body?.cancel().catch(() => {});
    return judge(response.status);
  } catch {
    // The error itself is dropped, since it may quote the endpoint, which is a secret.
    return "failed";
  } finally {
    clearTimeout(timer);
  }
}

function judge(status: number): Outcome {
  if (status === 404 || status === 410) return "gone";
  if (status === 429 || status >= 500) return "failed";
  return status < 300 ? "sent" : "refused";
}
