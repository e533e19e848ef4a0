// Keeps track of a restore, so that one which was cut off can go on, and none can overwrite what is in use.
import { accept, refuse } from "../../domain/result.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { RestoreStage } from "../../protocol/wire/admin.ts";
import { callShards } from "../calls.ts";
import type { Env } from "../env.ts";
import type { DirectoryStore, Note } from "./store.ts";

const STAGES: readonly RestoreStage[] = ["loading", "resuming", "done"];

const IN_USE: Failure = refuse(
  "not_allowed",
  "This server already has games or players. A backup is restored only into a new server, so that nothing is overwritten.",
);
const ANOTHER_BACKUP: Failure = refuse(
  "not_allowed",
  "The restore of another backup was begun on this server. Finish it with that file, or start again with a new server.",
);

export class Restore {
  readonly #env: Env;
  readonly #progress: Note<{ readonly backup: string; readonly stage: RestoreStage }>;

  constructor(env: Env, store: DirectoryStore) {
    this.#env = env;
    this.#progress = store.note("restore");
  }

  async advance(backup: string, stage: RestoreStage): Promise<CallResult<RestoreStage>> {
    if (stage === "loading" && (this.#progress.read()?.stage ?? "done") === "done") {
      const uses = await callShards(this.#env, (shard) => shard.isInUse());
      if (!uses.ok) return uses;
      if (uses.value.includes(true)) return IN_USE;
      // Another restore may have begun during the call.
      if ((this.#progress.read()?.stage ?? "done") === "done") this.#progress.save({ backup, stage });
    }
    const progress = this.#progress.read();
    if (!progress) return refuse("not_allowed", `A restore begins with the stage "loading".`);
    if (progress.backup !== backup) return ANOTHER_BACKUP;
    if (STAGES.indexOf(stage) <= STAGES.indexOf(progress.stage)) return accept(progress.stage);
    this.#progress.save({ backup, stage });
    return accept(stage);
  }

  check(backup: string, stage: RestoreStage): CallResult<null> {
    const progress = this.#progress.read();
    if (progress?.backup === backup && progress.stage === stage) return accept(null);
    return refuse("wrong_phase", `No restore of this backup is at the stage "${stage}".`);
  }
}
