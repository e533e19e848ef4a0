import fc from "fast-check";
import { expect, test } from "vitest";
import { parseMessage } from "../../src/protocol/messages.ts";
import { SEEDED } from "../support/arbitraries.ts";

test("a shot in the form that has a shortcut is read as it would be without one", () => {
  const cell = fc.constantFrom("B7", "j10", "10J", "__", "", "A100", 7);
  const cells = fc.oneof(fc.record({ at: cell }), fc.record({ salvo: fc.array(cell, { maxLength: 2 }) }));
  const key = fc.constantFrom("1-2-3", "k".repeat(128), "k".repeat(129), "", '"quoted"');
  const id = fc.constantFrom(0, 12, 2 ** 53, -1, "12");
  fc.assert(
    fc.property(cells, key, id, (cells, key, id) => {
      const text = JSON.stringify({ type: "fire", ...cells, key, id });
      expect(parseMessage(text)).toEqual(parseMessage(` ${text}`));
    }),
    { ...SEEDED, numRuns: 600 },
  );
});
