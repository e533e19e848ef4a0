// The app example against the testing kit's server. A Hono app answers requests without a server of its own.
import { expect, test, vi } from "vitest";
import app from "../../examples/app/app.ts";
import { launch } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useTestServer } from "../support/server.ts";

const ADMIN_KEY = "the operator's own";
const { url, api, advance } = await useTestServer({ ADMIN_KEY, CREATE_KEY: "door" });
const ask = (path, init) => app.request(path, init, { BATTLESHIP_URL: url, ADMIN_KEY });

/** A browser that has signed in. */
async function visitor(user) {
  const signedIn = await ask("/sign-in", { method: "POST", body: new URLSearchParams({ user }) });
  const headers = { cookie: signedIn.headers.get("set-cookie").split(";")[0] };
  const read = async (path) => (await ask(path, { headers })).text();
  const page = await read("/");
  return { read, page, me: api.signIn(/player-key="(.*?)"/.exec(page)[1]) };
}

/** Asks for what the page's element does. */
async function beat(winner, loser) {
  const request = { preset: "duel", pool: "office", rated: true };
  await winner.me.match(request);
  return (await (await loser.me.match(request)).seat.concede()).game;
}

const textOf = (html) => html.replace(/<.*?>/g, "");

test("two users play, and the page has their result and then the ladder, with their names as text", async () => {
  const [li, sam] = [await visitor("2"), await visitor("3")];
  const { id } = await beat(li, sam);
  expect(textOf(await sam.read(`/standings?after=${id}`))).toContain(
    "李雷 (1500 → 1662) beat Sam &lt;the boss&gt; (1500 → 1338)",
  );
  for (let nth = 0; nth < 17; nth++) await (nth % 2 ? beat(li, sam) : beat(sam, li));
  await vi.waitFor(async () => expect(textOf(await li.read("/"))).toMatch(/李雷: 1\d{3}/), 5000);
});

test("a stranger gets no key, no page has the admin key, and a key that has expired is replaced", async () => {
  for (const headers of [{}, { cookie: "user=4" }])
    expect((await ask("/key", { headers })).headers.get("location")).toBe("/sign-in");
  const zoe = await visitor("1");
  expect(zoe.page).not.toContain("operator");
  await advance(3601);
  await expect(zoe.me.profile()).rejects.toMatchObject({ code: "unauthorized" });
  expect((await api.signIn(await zoe.read("/key")).profile()).player.name).toBe("Zoë O'Brien");
});

test("the page on apps gets a key as it says", async () => {
  const script = codeBlock("docs/apps.md", "js", "signIn").replace("https://games.example.org", url);
  const { out, err } = await launch(process.execPath, ["--input-type=module", "-e", `${script}\nconsole.log(key);`], {
    env: { ...process.env, ADMIN_KEY },
  }).finish();
  expect([err, (await api.signIn(out).profile()).player.name]).toEqual(["", "Zoë O'Brien"]);
});
