import { accept, refuse } from "../../domain/result.ts";
import { write } from "../../platform/errors.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { ObjectDump } from "../../protocol/wire/admin.ts";
import { LOCAL_KEYS, loadStorage } from "./dump.ts";
import { Store } from "./store.ts";

/** It is stored, so its shape belongs to every object's storage format. */
interface Mark {
  /** A restored room is addressed by its old id as a name, which the runtime does not give it on every wake. */
  readonly name: string;
  /** It is loaded, but others may not be yet. So it must neither answer nor send news. */
  readonly isHeld: boolean;
}

/** Whether an object came from a backup, and how far it has got. */
export class Restoration {
  readonly #storage: DurableObjectStorage;
  #mark: Mark | undefined;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    this.#mark = storage.kv.get(LOCAL_KEYS.restored);
  }

  get name(): string | undefined {
    return this.#mark?.name;
  }

  get isHeld(): boolean {
    return this.#mark?.isHeld ?? false;
  }

  /** Fills a storage that is empty, whole or not at all. */
  load(name: string, dump: ObjectDump): void {
    const mark = { name, isHeld: true };
    Store.forgetAll(this.#storage);
    write(() =>
      this.#storage.transactionSync(() => {
        loadStorage(this.#storage, dump);
        this.#storage.kv.put(LOCAL_KEYS.restored, mark);
      }),
    );
    this.#mark = mark;
  }

  release(name: string): void {
    const mark = { name, isHeld: false };
    write(() => this.#storage.kv.put(LOCAL_KEYS.restored, mark));
    this.#mark = mark;
  }
}

export function parseDump(json: string): CallResult<ObjectDump> {
  try {
    const { schema, tables, values } = JSON.parse(json);
    if (Array.isArray(schema) && tables && values) return accept({ schema, tables, values });
  } catch {
    // The parser's own message would quote the text, secrets and all.
  }
  return refuse("invalid_request", "The body must be an object's dump, exactly as a backup got it.");
}
