import { expect, test } from "vitest";
import { describeReason, pairingOf, verdictFor } from "../../src/web/site/players/result-words.ts";

test.each([
  [0, "sunk", "Won", [0, "beat", 1], ""],
  [1, "conceded", "Lost", [1, "beat", 0], "by concession"],
  [1, "timeout", "Lost", [1, "beat", 0], "on time"],
  [0, "out_of_shots", "Won", [0, "beat", 1], "when the shots ran out"],
  [null, "draw", "Drew", [0, "drew with", 1], ""],
  [null, "timeout", "No result", [0, "had no result against", 1], "as neither fleet was ready"],
])("winner %s by %s reads %s for seat 0", (winner, reason, verdict, pairing, how) => {
  const result = { winner, reason };
  expect([verdictFor(result, 0), pairingOf(result), describeReason(result)]).toEqual([verdict, pairing, how]);
});
