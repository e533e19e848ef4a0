// Copies a server's objects to a file, and back into another server.
import { Readable } from "node:stream";
import { BattleshipError, type ClientOptions } from "../../client/node.ts";
import { call, pathOf } from "../../client/transport/call.ts";
import { request } from "../../client/transport/transport.ts";
import type { InventoryReply, ObjectKind, RestoreStage } from "../../protocol/wire/admin.ts";
import type { BackupFile, StoredObject } from "./file.ts";

/** How many objects are on their way at once. */
const CONCURRENCY = { concurrency: 16 };

/**
 * A backup is no snapshot, so whoever sends news is copied before whoever receives it. A receiver takes the same news
 * twice without harm, but would never get what a newer sender thinks that it has delivered.
 */
const BACKUP_ORDER: readonly ObjectKind[] = ["game", "tournament", "player", "ladder", "puzzle", "directory"];

export interface Server {
  readonly client: ClientOptions;
  readonly token: string;
}

export function countObjects({ client, token }: Server): Promise<InventoryReply> {
  return call(client, "GET /admin/objects", { token });
}

export async function* dumpObjects(
  server: Server,
  onEach: (object: StoredObject | null) => void,
): AsyncGenerator<StoredObject> {
  for (const kind of BACKUP_ORDER) {
    const objects = Readable.from(idsOf(server, kind)).map((id) => dumpObject(server, kind, id), CONCURRENCY);
    for await (const [object] of objects) {
      onEach(object);
      if (object) yield object;
    }
  }
}

/** Oldest first, so that games which begin meanwhile are taken too. */
async function* idsOf({ client, token }: Server, kind: ObjectKind): AsyncGenerator<string> {
  let after: string | undefined;
  do {
    const { ids, next } = await call(client, "GET /admin/objects/{kind}", { token, params: [kind], query: { after } });
    yield* ids;
    after = next ?? undefined;
  } while (after);
}

/** `null` if the object has gone since it was listed. It is in a list, since a stream would end at a bare `null`. */
async function dumpObject({ client, token }: Server, kind: ObjectKind, id: string): Promise<[StoredObject | null]> {
  try {
    const dump = await call(client, "GET /admin/objects/{kind}/{object}", { token, params: [kind, id] });
    return [{ kind, id, dump }];
  } catch (error) {
    if (error instanceof BattleshipError && error.code === "not_found") return [null];
    throw error;
  }
}

/**
 * Loads every object, and only then puts them into use, so that none sends news to another that is not there yet.
 * `onEach` is called twice for each object. Every step is safe to repeat.
 */
export async function restoreObjects(
  { client, token }: Server,
  backup: string,
  file: BackupFile,
  onEach: () => void,
): Promise<void> {
  const advance = (stage: RestoreStage): Promise<{ stage: RestoreStage }> =>
    call(client, "PUT /admin/restores/{backup}", { token, params: [backup], body: { stage } });
  const load = ({ kind, id, dump }: StoredObject): Promise<unknown> => {
    const path = pathOf("PUT /admin/restores/{backup}/{kind}/{object}", { params: [backup, kind, id] });
    return request(client, "PUT", path, { token, body: dump }).then(onEach);
  };
  const resume = ({ kind, id }: StoredObject): Promise<unknown> =>
    call(client, "POST /admin/restores/{backup}/{kind}/{object}/resume", { token, params: [backup, kind, id] }).then(
      onEach,
    );
  const each = (objects: AsyncIterable<StoredObject> | StoredObject[], step: typeof load): Promise<void> =>
    Readable.from(objects).forEach(async (object) => void (await step(object)), CONCURRENCY);

  const directory: StoredObject[] = await Readable.from(file.objects(({ kind }) => kind === "directory")).toArray();
  // While the policy is out of use, the server starts no games and registers nobody. So it goes first, and returns last.
  const policy = directory.filter(({ id }) => id === "policy");
  const lists = directory.filter(({ id }) => id !== "policy");
  if ((await advance("loading")).stage === "loading") {
    await each([...policy, ...lists], load);
    await each(
      file.objects(({ kind }) => kind !== "directory"),
      load,
    );
    await advance("resuming");
  }
  await each(lists, resume);
  await each(
    file.objects(({ kind }) => kind !== "directory" && kind !== "game"),
    resume,
  );
  await each(
    file.objects(({ kind }) => kind === "game"),
    resume,
  );
  await each(policy, resume);
  await advance("done");
}
