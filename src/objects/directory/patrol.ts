// While a daily allowance is spent, Cloudflare gives alarms up, and an object sets its alarm again only when it wakes.
// So just after midnight UTC, when the allowances are renewed, each shard wakes the objects that may be stuck.
import { DAY_MS } from "../../domain/time.ts";
import { operatorSettings } from "../../platform/operator.ts";
import { callDirectory, callStored } from "../calls.ts";
import type { Env } from "../env.ts";
import type { Alarm } from "../shared/alarm.ts";
import { placeAt, startOfToday } from "./places.ts";
import type { EntryKind } from "./rpc.ts";
import type { DirectoryStore, Note } from "./store.ts";

/** Objects are woken one at a time, and this many in one ring of the alarm. */
const BATCH = 100;
const AFTER_MIDNIGHT_MS = 60_000;
/** Under `battleship serve`, an object cannot be woken while open files are short. */
const RETRY_MS = 60_000;
/** A puzzle's retention begins a day and a half after its day does. */
const GRACE_MS = 2 * DAY_MS;

/** Some of the entries: those of one kind that were created in a span of time, and meet a condition in SQL. */
type Beat = readonly [kind: EntryKind, from: number, until: number, condition: string];

/** It is stored, so its shape belongs to the storage format. */
interface Progress {
  readonly today: number;
  readonly beat: number;
  readonly after: string;
}

export class Patrol {
  readonly #env: Env;
  readonly #store: DirectoryStore;
  readonly #alarm: Alarm;
  readonly #progress: Note<Progress>;

  constructor(env: Env, store: DirectoryStore, alarm: Alarm) {
    this.#env = env;
    this.#store = store;
    this.#alarm = alarm;
    this.#progress = store.note("patrol");
  }

  schedule(): void {
    this.#alarm.ringBy(startOfToday() + DAY_MS + AFTER_MIDNIGHT_MS);
  }

  /** The alarm's work. */
  async walk(): Promise<void> {
    if (this.#store.rows("SELECT 1 FROM entries WHERE kind IN ('game', 'puzzle', 'tournament') LIMIT 1").length === 0)
      return;
    const today = startOfToday();
    const stored = this.#progress.read();
    let { beat, after } = stored?.today === today ? stored : { beat: 0, after: "" };
    const beats = this.#beats(today);
    if (beat === beats.length) return this.schedule();

    const [kind, from, until, condition] = beats[beat];
    const entries = this.#store.rows<{ place: string; id: string }>(
      `SELECT place, id FROM entries WHERE kind = ? AND place > max(?, ?) AND place < ? AND ${condition} ORDER BY place LIMIT ?`,
      ...[kind, after, placeAt(from), placeAt(until), BATCH],
    );
    for (const { place, id } of entries) {
      const exists = await callStored(this.#env, kind, id, (object) => object.announce());
      if (!exists.ok && exists.code === "unavailable") {
        this.#progress.save({ today, beat, after });
        return this.#alarm.ringBy(Date.now() + RETRY_MS);
      }
      if (exists.ok && !exists.value)
        this.#store.write((sql) => sql.exec("DELETE FROM entries WHERE kind = ? AND place = ?", kind, place));
      after = place;
    }
    if (entries.length < BATCH) [beat, after] = [beat + 1, ""];
    this.#progress.save({ today, beat, after });
    if (beat === beats.length) await callDirectory(this.#env, "webhook", (webhook) => webhook.readWebhook());
    if (entries.length === BATCH) this.#alarm.ringBy(Date.now());
    else await this.walk();
  }

  #beats(today: number): Beat[] {
    const overdue = Math.max(0, today - operatorSettings(this.#env).retentionMs - GRACE_MS);
    return [
      ["game", today - DAY_MS, today, "shown ->> 'finishedAt' IS NULL"],
      ["tournament", overdue, today, "shown ->> 'status' = 'running'"],
      ...(["game", "tournament", "puzzle"] as const).map((kind): Beat => [kind, 0, overdue, "true"]),
    ];
  }
}
