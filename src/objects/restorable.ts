// What every object offers, so that it can be listed, backed up and restored. `BaseObject` implements it.

import type { Json } from "../protocol/json.ts";
import type { CallResult } from "../protocol/problems.ts";
import type { ObjectDump } from "../protocol/wire/admin.ts";

/** Every method is safe to repeat. */
export interface Restorable {
  /** Does whatever a lost alarm left undone, and tells the directory of the object. Answers whether it stores anything. */
  announce(): Promise<CallResult<boolean>>;
  /** `not_found` if it stores nothing. */
  dump(): Promise<CallResult<Json<ObjectDump>>>;
  /** Replaces what it stores. It then refuses all other calls and sets no alarm, until it is resumed. */
  load(dump: string): Promise<CallResult<null>>;
  resume(): Promise<CallResult<null>>;
}
