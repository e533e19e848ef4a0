// Runs the examples of the pages on the API, live play, playing with people and webhooks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { WebSocket } from "ws";
import { launch } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useFolder } from "../support/folder.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();
const folder = useFolder();
const example = (page, language, marker) =>
  codeBlock(`docs/${page}.md`, language, marker).replace("http://localhost:8787", url);

test("the API page's curl session fires a shot and draws the board", async () => {
  const { code, out } = await launch("bash", ["-euc", `cd "$0"\n${example("api", "sh", "SEAT=")}`, folder]).finish();
  expect([code, out]).toEqual([0, expect.stringMatching(/^ 7 ~ [X-] ~/m)]);
  expect(JSON.parse(readFileSync(join(folder, "reply.json"), "utf8"))).toMatchObject({ shots: [{ at: "B7" }] });
});

test("the API page's problem is what the server says, and its review has the server's fields", async () => {
  const post = async (path, body, token) =>
    (
      await fetch(`${url}/v1/games${path}`, {
        method: "POST",
        body,
        headers: token && { authorization: `Bearer ${token}` },
      })
    ).json();
  const { token, game } = await post("");
  const problem = JSON.parse(example("api", "json", "invalid_cell").replace("https://HOST", url));
  expect(await post(`/${game.id}/shots`, '{"at": "K1"}', token)).toEqual(problem);

  await post(`/${game.id}/shots`, '{"at": "B7"}', token);
  await post(`/${game.id}/concede`, "", token);
  const fieldsOf = ({ seats: [seat] }) =>
    [seat, seat.shots[0], seat.shots[0].best].map((part) => Object.keys(part).sort());
  const review = await (await fetch(`${url}/v1/games/${game.id}/review`)).json();
  expect(fieldsOf(review)).toEqual(fieldsOf(JSON.parse(example("api", "json", "luck"))));
});

test("the live page's script fires over a socket", async () => {
  const log = vi.fn();
  const script = `return (async () => { ${example("live", "js", "new WebSocket")} return socket; })()`;
  const socket = await new Function("WebSocket", "console", script)(WebSocket, { log });
  await vi.waitFor(
    () => expect(log.mock.calls.flat()).toMatchObject([{ type: "update" }, { id: 1, shots: [{ at: "B7" }] }]),
    30_000,
  );
  socket.close();
});

test("the people page's script takes a seat from the hall, and says hello", async () => {
  const log = vi.fn();
  await new Function("console", `return (async () => { ${example("people", "js", "listed")} })()`)({ log });
  expect(log.mock.calls.flat()).toMatchObject([
    { game: { listed: true, you: 1, seats: [{ name: "Ada" }, { name: "Bo" }] } },
  ]);
});

test("the webhooks page's receiver plays a game to its end", async () => {
  const script = example("webhooks", "js", "createServer");
  const { code, out } = await launch(process.execPath, ["--input-type=module", "--eval", script]).finish();
  expect([code, out]).toEqual([0, "The game is over: sunk.\n"]);
});
