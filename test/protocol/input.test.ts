import { expect, test } from "vitest";
import { parseJson } from "../../src/protocol/json.ts";
import { parseMessage } from "../../src/protocol/messages.ts";
import { anyIdempotencyKey, createBody } from "../../src/protocol/requests.ts";
import { validate } from "../../src/protocol/validate.ts";

test.each([
  ["", {}],
  [" \r\n", {}],
  ['\ufeff{"a": "}{\\":"}', { a: '}{":' }],
  ['[{"a":1},{"a":2}]', [{ a: 1 }, { a: 2 }]],
])("%j is read", (text, value) => expect(parseJson(text)).toEqual({ ok: true, value }));

test.each([
  ['{"name": "a", "n\\u0061me": "b"}', "invalid_request", "/name"],
  ['{"fleet": {"Carrier": "A1", "Carrier": "A2"}}', "invalid_fleet", "/fleet/Carrier"],
  ['{"rules": {"rows": 5, "rows": 6}}', "invalid_rules", "/rules/rows"],
  [`{"at": ${"[".repeat(8000)}${"]".repeat(8000)}}`, "invalid_request", "/at"],
])("a repeated key or a deep nest is refused (%#)", (text, code, pointer) => {
  expect(parseJson(text)).toMatchObject({ code, errors: [{ pointer }] });
});

test.each([
  [{ presett: 1 }, "invalid_request", "/presett", "known fields: preset, rules"],
  [{ "a/b~": 1 }, "invalid_request", "/a~1b~0", "is not a field"],
  [{ level: "nice" }, "invalid_request", "/level", "easy, medium, hard, expert"],
  [{ seed: 2 ** 60 }, "invalid_request", "/seed", "string"],
  [{ name: "\u200b" }, "invalid_request", "/name", "1 to 40"],
  [{ name: "a\u2066b" }, "invalid_request", "/name", "direction"],
  [{ rules: { rows: "5" } }, "invalid_rules", "/rules/rows", "from 2 to 26"],
  [{ rules: { ships: [] } }, "invalid_rules", "/rules/ships", "1 to 40"],
  [{ rules: { ships: [2, { name: "Tug", size: 0 }] } }, "invalid_rules", "/rules/ships/1/size", "from 1 to 26"],
  [{ rules: { ships: [{ name: "Tug", size: 1, hue: 2 }] } }, "invalid_rules", "/rules/ships/0/hue", "name, size"],
  [[], "invalid_request", "", "JSON object"],
])("%j is pointed at", (body, code, pointer, detail) => {
  expect(validate(createBody, body)).toMatchObject({
    code,
    errors: [{ pointer, detail: expect.stringContaining(detail) }],
  });
});

test("a name's length is counted in characters, after trimming", () => {
  expect(validate(createBody, { name: ` ${"🚢".repeat(40)} ` }).value.name).toBe("🚢".repeat(40));
  expect(validate(createBody, { name: "🚢".repeat(41) }).ok).toBe(false);
});

test("a key is the same quoted or bare", () => {
  expect(['a"b', '"a\\"b"'].map((key) => anyIdempotencyKey.parse(key))).toEqual(['a"b', 'a"b']);
  expect(anyIdempotencyKey.safeParse('""').success).toBe(false);
});

test("a message is an envelope around a body, and its id comes back even when it is refused", () => {
  expect(parseMessage('{"type": "FIRE", "at": "b7", "id": 3, "key": "k"}')).toEqual({
    id: 3,
    command: { ok: true, value: { action: { type: "fire", at: "b7" }, idempotencyKey: "k" } },
  });
  for (const message of [
    { type: "cheat" },
    { type: "fire" },
    { type: "concede", fleet: "random" },
    { type: "deploy" },
  ]) {
    expect(parseMessage(JSON.stringify({ ...message, id: "x" }))).toMatchObject({
      id: "x",
      command: { code: "invalid_request" },
    });
  }
});

test("a message's size is counted in bytes", () => {
  expect(parseMessage(JSON.stringify({ type: "concede", id: "海".repeat(5500) })).command.code).toBe("too_large");
  expect(parseMessage(JSON.stringify({ type: "concede", id: "x".repeat(16_000) })).command.ok).toBe(true);
});
