// The directory is what the operator sees of a server. It is never the truth: every object tells it of itself
// (shared/reporter.ts), and it can be rebuilt from them. It is several objects of this one class:
//   Each shard has a share of the lists (entries.ts), of the use by day (usage.ts) and of the addresses (address-counts.ts).
//   Each night it wakes those of its objects whose alarms may have been lost (patrol.ts).
//   "policy" has the banned addresses and the server's secrets.
//   "webhook" sends the operator's webhook (results-webhook.ts).
//   "restore" keeps track of a restore (restore.ts).
import { accept, refuse } from "../../domain/result.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { ObjectDump, RestoreStage, UsageReply } from "../../protocol/wire/admin.ts";
import type { WebhookReply, WebhookRequest } from "../../protocol/wire/webhooks.ts";
import { callDirectory } from "../calls.ts";
import type { Env } from "../env.ts";
import { BaseObject } from "../shared/base-object.ts";
import type { Delivery } from "../shared/courier.ts";
import { dumpStorage } from "../shared/dump.ts";
import { webhookReply } from "../shared/webhook.ts";
import { AddressCounts } from "./address-counts.ts";
import { Entries } from "./entries.ts";
import { Patrol } from "./patrol.ts";
import { Recent } from "./recent.ts";
import { Restore } from "./restore.ts";
import { ResultsWebhook } from "./results-webhook.ts";
import type { Charge, DirectoryEntry, DirectoryRpc, EntryKind, Farewell, GameEnd, Policy, ShardPage } from "./rpc.ts";
import { DirectoryStore } from "./store.ts";
import { Usage } from "./usage.ts";

/** Every Worker holds them all in memory. */
const MAX_BANNED_ADDRESSES = 5000;

const OVERTAKEN: Failure = refuse("unavailable", "A later call from the same object has arrived first.");

export class Directory extends BaseObject implements DirectoryRpc {
  readonly #store = new DirectoryStore(this.ctx.storage);
  readonly #usage = new Usage(this.#store);
  readonly #entries = new Entries(this.#store, this.#usage);
  readonly #addresses = new AddressCounts(this.#store);
  readonly #patrol = new Patrol(this.env, this.#store, this.context.alarm);
  readonly #webhook = new ResultsWebhook(this.env, this.#store);
  readonly #restore = new Restore(this.env, this.#store);
  readonly #secrets = this.#store.note<Policy["secrets"]>("secrets");
  readonly #forwardsResults = this.#store.note<boolean>("forwards results");
  /** When each object's latest call was sent. One that was held up must not undo it. */
  readonly #lastSent = new Recent<number>();

  constructor(state: DurableObjectState, env: Env) {
    super(state, env, "directory");
  }

  record(entry: DirectoryEntry, sentAt: number): Promise<CallResult<boolean>> {
    return this.guard(async () => {
      const refusal = (await this.#forwardResult(entry)) ?? this.#checkOrder(entry, sentAt);
      if (refusal) return refusal;
      this.#entries.record(entry);
      this.#patrol.schedule();
      return accept(this.#forwardsResults.read() === true);
    });
  }

  strike(farewell: Farewell, sentAt: number): Promise<CallResult<null>> {
    return this.guard(async () => {
      const refusal = (await this.#forwardResult(farewell.last)) ?? this.#checkOrder(farewell, sentAt);
      return refusal ?? this.#do(() => this.#entries.strike(farewell));
    });
  }

  search(kind: EntryKind, text: string, limit: number, before?: string): Promise<CallResult<ShardPage<object>>> {
    return this.#answer(() => this.#entries.search(kind, text, limit, before));
  }

  ids(kind: EntryKind, limit: number, after?: string): Promise<CallResult<ShardPage<string>>> {
    return this.#answer(() => this.#entries.ids(kind, limit, after));
  }

  count(): Promise<CallResult<Partial<Record<EntryKind, number>>>> {
    return this.#answer(() => this.#entries.count());
  }

  isInUse(): Promise<CallResult<boolean>> {
    return this.#answer(() => this.#entries.hasGamesOrPlayers());
  }

  bannedPlayers(): Promise<CallResult<string[]>> {
    return this.#answer(() => this.#entries.bannedPlayers());
  }

  usage(): Promise<CallResult<UsageReply>> {
    return this.#answer(() => ({ days: this.#usage.days(), addresses: this.#addresses.busiest() }));
  }

  reserveGames(charge: Charge, limit: number): Promise<CallResult<{ isReserved: boolean; left: number }>> {
    return this.#answer(() => this.#addresses.reserve(charge, limit));
  }

  settleGames(charge: Charge, hasStarted: boolean): Promise<CallResult<null>> {
    return this.#do(() => {
      this.#addresses.settle(charge, hasStarted);
      if (hasStarted) this.#patrol.schedule();
    });
  }

  forwardResults(isWanted: boolean): Promise<CallResult<null>> {
    return this.#do(() => this.#forwardsResults.save(isWanted));
  }

  readPolicy(): Promise<CallResult<Policy>> {
    return this.#answer(() => ({ bannedAddresses: this.#bannedAddresses(), secrets: this.#secrets.read() ?? {} }));
  }

  setAddressBanned(address: string, isBanned: boolean): Promise<CallResult<null>> {
    return this.guard(() => {
      const others = this.#bannedAddresses().filter((each) => each !== address);
      if (isBanned && others.length >= MAX_BANNED_ADDRESSES)
        return refuse("not_allowed", `At most ${MAX_BANNED_ADDRESSES} addresses can be banned. Lift a ban first.`);
      const statement = isBanned ? "REPLACE INTO bans VALUES (?)" : "DELETE FROM bans WHERE address = ?";
      this.#store.write((sql) => sql.exec(statement, address));
      return accept(null);
    });
  }

  keepSecret(name: string, candidate: string): Promise<CallResult<string>> {
    return this.#answer(() => {
      const secrets = this.#secrets.read();
      if (secrets?.[name] === undefined) this.#secrets.save({ ...secrets, [name]: candidate });
      return secrets?.[name] ?? candidate;
    });
  }

  putWebhook(request: WebhookRequest): Promise<CallResult<Json<WebhookReply>>> {
    return this.guard(async () => {
      const webhook = await this.#webhook.put(request);
      void this.context.sendPending();
      return webhook.ok ? webhookReply(webhook.value) : webhook;
    });
  }

  readWebhook(): Promise<CallResult<Json<WebhookReply>>> {
    return this.guard(() => {
      // This takes up the sending if the alarm was lost.
      void this.context.sendPending();
      return webhookReply(this.#webhook.read());
    });
  }

  deleteWebhook(): Promise<CallResult<null>> {
    return this.guard(() => this.#webhook.delete());
  }

  queueResult(end: GameEnd): Promise<CallResult<null>> {
    return this.#do(() => {
      this.#webhook.queue(end);
      void this.context.sendPending();
    });
  }

  advanceRestore(backup: string, stage: RestoreStage): Promise<CallResult<RestoreStage>> {
    return this.guard(() => this.#restore.advance(backup, stage));
  }

  checkRestore(backup: string, stage: RestoreStage): Promise<CallResult<null>> {
    return this.guard(() => this.#restore.check(backup, stage));
  }

  /** A backup has no lists, since restored objects tell of themselves again, and no addresses but the banned ones. */
  protected override snapshot(): ObjectDump {
    this.#usage.fold(Date.now() + 1);
    return dumpStorage(this.ctx.storage, ["entries", "addresses"]);
  }

  protected override restored(): void {
    this.#usage.inherit();
  }

  protected override deliveries(): Delivery[] {
    return this.#webhook.deliveries();
  }

  protected override async ring(): Promise<void> {
    if (this.#addresses.forgetPastDays()) this.#patrol.schedule();
    if (this.#store.open()) this.#usage.fold();
    await super.ring();
    await this.#patrol.walk();
  }

  /** The webhook has the result before the end is recorded here, so a crash between the two can only repeat it. */
  async #forwardResult(entry: DirectoryEntry | null): Promise<Failure | null> {
    if (entry?.kind !== "game" || !entry.end?.result || !this.#forwardsResults.read()) return null;
    const { end } = entry;
    if (!this.#entries.hasNewUses(entry) || this.#usage.isInherited(end.finishedAt)) return null;
    const queued = await callDirectory(this.env, "webhook", (webhook) => webhook.queueResult(end));
    return queued.ok ? null : queued;
  }

  #checkOrder({ kind, id }: Pick<Farewell, "kind" | "id">, sentAt: number): Failure | null {
    const name = `${kind} ${id}`;
    if (sentAt < (this.#lastSent.get(name) ?? 0)) return OVERTAKEN;
    this.#lastSent.set(name, sentAt);
    return null;
  }

  #bannedAddresses(): string[] {
    return this.#store.rows<{ address: string }>("SELECT address FROM bans").map(({ address }) => address);
  }

  #answer<T>(read: () => T): Promise<CallResult<T>> {
    return this.guard(() => accept(read()));
  }

  #do(change: () => void): Promise<CallResult<null>> {
    return this.#answer(() => {
      change();
      return null;
    });
  }
}
