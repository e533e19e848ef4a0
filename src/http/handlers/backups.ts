// The routes of `battleship backup` and `restore`. Each request is for one object, and its dump passes through as
// text, so the Worker stays within its limits however large the server is.
import { RATED_PRESETS } from "../../competition/level-ratings.ts";
import { accept, refuse } from "../../domain/result.ts";
import { type Call, callDirectory, callShards, callStored } from "../../objects/calls.ts";
import { type EntryKind, SHARDS } from "../../objects/directory/rpc.ts";
import type { Env } from "../../objects/env.ts";
import { forgetPolicy } from "../../objects/policy.ts";
import type { Restorable } from "../../objects/restorable.ts";
import { toJson } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import { type BACKUP_ROUTES, OBJECT_KINDS } from "../../protocol/routes/admin.ts";
import type { RestoreStage } from "../../protocol/wire/admin.ts";
import type { Handlers, Input } from "../handler.ts";
import { mergePages } from "../merge-pages.ts";

/** From each shard, for one page. */
const IDS_AT_ONCE = 100;
const DIRECTORY_PARTS = [...SHARDS, "webhook", "policy"];

const NO_SUCH_KIND: Failure = refuse("not_found", `The kinds of object are ${OBJECT_KINDS.join(", ")}.`);

export const backupHandlers: Handlers<typeof BACKUP_ROUTES> = {
  async countObjects({ env }) {
    const shards = await callShards(env, (shard) => shard.count());
    if (!shards.ok) return shards;
    const count = (kind: EntryKind): number => shards.value.reduce((sum, shard) => sum + (shard[kind] ?? 0), 0);
    const counts = {
      ...{ game: count("game"), tournament: count("tournament"), player: count("player"), puzzle: count("puzzle") },
      ...{ ladder: laddersOf(env).length, directory: DIRECTORY_PARTS.length },
    };
    return accept(toJson({ counts, complete: env.LISTS_ALL === true }));
  },

  async listObjects({ env, params, query }) {
    const kind = OBJECT_KINDS.find((each) => each === params.kind);
    if (!kind) return NO_SUCH_KIND;
    if (kind === "ladder") return accept(toJson({ ids: laddersOf(env), next: null }));
    if (kind === "directory") return accept(toJson({ ids: DIRECTORY_PARTS, next: null }));
    const pages = await callShards(env, (shard) => shard.ids(kind, IDS_AT_ONCE, query.after));
    if (!pages.ok) return pages;
    const { items, next } = mergePages(pages.value, "oldest first");
    return accept(toJson({ ids: items, next }));
  },

  dumpObject: (input) => callNamed(input, (object) => object.dump()),

  async advanceRestore({ env, params, body }) {
    const stage = await callDirectory(env, "restore", (restore) => restore.advanceRestore(params.backup, body.stage));
    return stage.ok ? accept(toJson({ stage: stage.value })) : stage;
  },

  async loadObject(input) {
    const dump = await input.request.text();
    return duringRestore(input, "loading", (object) => object.load(dump));
  },

  resumeObject: (input) => duringRestore(input, "resuming", (object) => object.resume()),
};

type ObjectParams = Readonly<Record<"kind" | "object", string>>;

function laddersOf(env: Env): readonly string[] {
  return env.LADDERS ? RATED_PRESETS : [];
}

async function callNamed<T>({ env, params }: Input<ObjectParams>, call: Call<Restorable, T>): Promise<T | Failure> {
  const kind = OBJECT_KINDS.find((each) => each === params.kind);
  return kind ? callStored(env, kind, params.object, call) : NO_SUCH_KIND;
}

async function duringRestore(
  input: Input<ObjectParams & { readonly backup: string }>,
  stage: RestoreStage,
  call: Call<Restorable, CallResult<null>>,
): Promise<CallResult<null>> {
  const { env, params } = input;
  const checked = await callDirectory(env, "restore", (restore) => restore.checkRestore(params.backup, stage));
  const done = checked.ok ? await callNamed(input, call) : checked;
  if (params.kind === "directory") forgetPolicy(env);
  return done;
}
