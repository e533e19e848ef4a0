import { expect, test } from "vitest";
import { describeReason, verdictFor } from "../../src/web/site/players/result-words.ts";
import { readHandle } from "../../src/web/site/players/typed-handle.ts";

test.each([
  [0, "sunk", "won", ""],
  [1, "conceded", "lost", "by concession"],
  [1, "timeout", "lost", "on time"],
  [0, "out_of_shots", "won", "when the shots ran out"],
  [null, "draw", "drew", ""],
  [null, "timeout", "void", "as neither fleet was ready"],
])("winner %s by %s reads %s for seat 0", (winner, reason, verdict, how) => {
  const result = { winner, reason };
  expect([verdictFor(result, 0), describeReason(result)]).toEqual([verdict, how]);
});

test.each(["Ada", "@Ada", "%40Ada", " @Ada%20", "＠Ａｄａ"])("%j names Ada", (typed) => {
  expect(readHandle(typed)).toBe("Ada");
});
