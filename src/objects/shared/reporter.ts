// Keeps the directory told of one object. It has an outbox of its own, so that nothing else waits for the directory.
import { accept } from "../../domain/result.ts";
import type { Where } from "../../platform/errors.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { callShard, hasDirectory, unlessSlow } from "../calls.ts";
import type { DirectoryEntry, Farewell } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import type { Alarm } from "./alarm.ts";
import { LOCAL_KEYS } from "./dump.ts";
import { Outbox, type OutboxEntry } from "./outbox.ts";

/** It is stored, so its shape belongs to every object's storage format. */
interface Progress {
  /** The revision that the directory has. A room keeps it in its log instead. */
  readonly receipt?: string;
  /** The object has been erased while the directory could not be reached. */
  readonly farewell?: Farewell & { readonly since: number };
}

interface Owner {
  readonly env: Env;
  readonly storage: DurableObjectStorage;
  readonly alarm: Alarm;
  readonly where: Where;
}

/** Ends a room's receipt if the operator had no webhook. The end of such a game is not worth the write of an alarm. */
const NO_WEBHOOK = ".";
/** How long a result for the operator's webhook may wait for the alarm after a crash. */
const RESULT_PATIENCE_MS = 60_000;

export class Reporter {
  readonly #owner: Owner;
  readonly #readEntry: () => DirectoryEntry | null;
  readonly #outbox: Outbox;
  #progress: Progress;
  #isReceiptTaken = true;

  constructor(owner: Owner, readEntry: () => DirectoryEntry | null) {
    this.#owner = owner;
    this.#readEntry = readEntry;
    this.#outbox = new Outbox(owner.alarm, owner.where, () => this.#pending());
    this.#progress = owner.storage.kv.get(LOCAL_KEYS.directory) ?? {};
  }

  /** Sends the object's entry if it has changed, and again from the alarm until it has arrived. It never rejects. */
  async tell(): Promise<void> {
    // A store that cannot be read or written is reported by whoever asked for the work. The next call tries again.
    await this.#outbox.flush().catch(() => {});
  }

  /** Sends the entry, whatever the directory is thought to have, and says whether it arrived. */
  async tellNow(): Promise<CallResult<null>> {
    const entry = this.#readEntry();
    if (!entry || !hasDirectory(this.#owner.env)) return accept(null);
    const sent = await this.#send(entry);
    return sent.ok ? accept(null) : sent;
  }

  /** A row of its own would be billed, so a room adds its receipt to the next that it writes anyway. */
  takeReceipt(): string | undefined {
    const receipt = this.#isReceiptTaken ? undefined : this.#progress.receipt;
    this.#isReceiptTaken = true;
    return receipt;
  }

  /** Gives back the last receipt that a room has in its log. */
  recall(receipt: string | undefined): void {
    this.#progress = { receipt, ...this.#progress };
  }

  /** Takes the object off the lists, and then has it erased. If the directory does not answer, it is told later. */
  async leave(kind: string, id: string, erase: () => Promise<void>): Promise<void> {
    const farewell = hasDirectory(this.#owner.env) ? this.#farewell(kind, id) : null;
    const isTold = !farewell || (await unlessSlow(this.#sendFarewell(farewell)))?.ok;
    await erase();
    this.#progress = {};
    if (isTold) return;
    this.#store({ farewell: { ...farewell, since: Date.now() } });
    this.#owner.alarm.ringBy(Date.now());
  }

  #farewell(kind: string, id: string): Farewell | null {
    try {
      const last = this.#readEntry();
      return last && { kind, id: last.id, last };
    } catch {
      return { kind, id, last: null };
    }
  }

  #pending(): OutboxEntry[] {
    if (!hasDirectory(this.#owner.env)) return [];
    const { receipt, farewell } = this.#progress;
    const entry = this.#readEntry();
    if (!entry && farewell) {
      const acknowledge = (): Promise<void> => {
        this.#progress = {};
        return this.#owner.alarm.eraseObject();
      };
      return [{ name: "farewell", since: farewell.since, send: () => this.#sendFarewell(farewell), acknowledge }];
    }
    if (!entry) return [];
    const revision = revisionOf(entry);
    if (receipt === revision || receipt === revision + NO_WEBHOOK) return [];
    const since = (entry.kind === "game" && entry.end?.finishedAt) || entry.createdAt;
    const patienceMs = this.#patienceFor(entry);
    return [{ name: "directory", since, revision, patienceMs, send: () => this.#send(entry), acknowledge() {} }];
  }

  /** A room that dies while it is telling tells again when it next wakes, which is at its expiry at the latest. */
  #patienceFor(entry: DirectoryEntry): number | undefined {
    if (entry.kind !== "game") return undefined;
    const isNewResult = entry.end?.result && Date.now() < entry.end.finishedAt + RESULT_PATIENCE_MS;
    return isNewResult && !this.#progress.receipt?.endsWith(NO_WEBHOOK) ? RESULT_PATIENCE_MS : Infinity;
  }

  async #send(entry: DirectoryEntry): Promise<CallResult<unknown>> {
    const sentAt = Date.now();
    const hasWebhook = await callShard(this.#owner.env, entry.id, (shard) => shard.record(entry, sentAt));
    // The object may have been erased during the call, and must then store nothing.
    if (!hasWebhook.ok || !this.#readEntry()) return hasWebhook;
    if (entry.kind === "game") {
      this.#progress = { receipt: revisionOf(entry) + (hasWebhook.value ? "" : NO_WEBHOOK) };
      this.#isReceiptTaken = false;
    } else if (this.#progress.receipt !== revisionOf(entry)) this.#store({ receipt: revisionOf(entry) });
    return hasWebhook;
  }

  async #sendFarewell(farewell: Farewell): Promise<CallResult<null>> {
    const sentAt = Date.now();
    return callShard(this.#owner.env, farewell.id, (shard) => shard.strike(farewell, sentAt));
  }

  #store(progress: Progress): void {
    this.#owner.storage.kv.put(LOCAL_KEYS.directory, progress);
    this.#progress = progress;
  }
}

/** Changes when the directory must be told again. For a game that is when a seat is taken, and at its end. */
function revisionOf(entry: DirectoryEntry): string {
  if (entry.kind !== "game") return JSON.stringify(entry);
  return entry.hidden ? "deleted" : entry.end ? "ended" : entry.seats.includes(null) ? "waiting" : "seated";
}
