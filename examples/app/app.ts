// An app with users of its own, who play rated games of Battleship under their names. It stores nothing: the API knows
// each user by the app's id for them. docs/apps.md says how to run it.
import { Battleship, type GameResult, type PlayerClient } from "battleship-api/client";
import { Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { html } from "hono/html";

interface Env {
  readonly BATTLESHIP_URL: string;
  readonly ADMIN_KEY: string;
}

interface Variables {
  readonly api: Battleship;
  readonly key: string;
}

type Html = ReturnType<typeof html>;

const PRESET = "duel";
/** A stand-in for the app's own sign-in. It believes whoever asks, so replace it before anybody else can reach it. */
const USERS = new Map([
  ["1", "Zoë O'Brien"],
  ["2", "李雷"],
  ["3", "Sam <the boss>"],
]);

const app = new Hono<{ Bindings: Env; Variables: Variables }>();

app.get("/sign-in", (c) => {
  const buttons = [...USERS].map(([id, name]) => html`<button name="user" value="${id}">${name}</button> `);
  return c.html(page(html`<h1>Who are you?</h1><form method="post">${buttons}</form>`));
});

app.post("/sign-in", async (c) => {
  setCookie(c, "user", String((await c.req.parseBody()).user), { httpOnly: true, sameSite: "Lax" });
  return c.redirect("/");
});

// Every other request gets a fresh key for its user. The admin key never leaves this server.
app.use(async (c, next) => {
  const id = getCookie(c, "user") ?? "";
  if (!USERS.has(id)) return c.redirect("/sign-in");
  const api = new Battleship({ url: c.env.BATTLESHIP_URL });
  const { key } = await api
    .operator(c.env.ADMIN_KEY)
    .user(id)
    .signIn({ name: USERS.get(id) });
  c.set("api", api);
  c.set("key", key);
  c.header("Cache-Control", "no-store");
  return next();
});

app.get("/", async (c) =>
  c.html(
    page(html`
      <h1>Office Battleship</h1>
      <script type="module" src="${c.env.BATTLESHIP_URL}/embed.js"></script>
      <battleship-game preset="${PRESET}" match="office" rated player-key="${c.var.key}"></battleship-game>
      <section id="standings" aria-live="polite">${await standings(c.var)}</section>
      <p><a href="/sign-in">Be somebody else</a></p>
      <script type="module">
        const game = document.querySelector("battleship-game");
        const read = async (path) => (await fetch(path, { redirect: "error" })).text();
        game.addEventListener("battleship-error", async ({ detail }) => {
          if (detail.code === "unauthorized") game.playerKey = await read("/key");
        });
        game.addEventListener("battleship-end", async ({ detail }) => {
          document.querySelector("#standings").innerHTML = await read("/standings?after=" + detail.game.id);
        });
      </script>`),
  ),
);

app.get("/key", (c) => c.text(c.var.key));

app.get("/standings", async (c) => c.html(standings(c.var, c.req.query("after"))));

async function standings({ api, key }: Variables, after?: string): Promise<Awaited<Html>> {
  const me = api.signIn(key);
  if (after) await resultArrives(me, after);
  const [{ results }, { players }] = await Promise.all([me.results({ limit: 5 }), api.leaderboard(PRESET)]);
  return html`
    <h2>Your results</h2>
    ${results.length > 0 ? html`<ul>${results.map(describe)}</ul>` : html`<p>None yet.</p>`}
    <h2>The ladder</h2>
    <ol>${players.map(({ name, rating }) => html`<li><bdi>${name}</bdi>: ${rating}</li>`)}</ol>
    <p>It takes about a dozen games to get on the ladder.</p>`;
}

/** A result comes a moment after its game's end. A game that nobody joined has none, so the wait is bounded. */
async function resultArrives(me: PlayerClient, id: string): Promise<void> {
  for await (const _ of me.follow({ signal: AbortSignal.timeout(5000) }))
    if ((await me.results()).results.some(({ game }) => game === id)) return;
}

function describe({ seats, winner }: GameResult): Html {
  const [first, second] = seats.map(
    ({ name, rating }) => html`<bdi>${name}</bdi>${rating && ` (${rating.before} → ${rating.after})`}`,
  );
  if (winner === null) return html`<li>Nobody won between ${first} and ${second}</li>`;
  return winner === 0 ? html`<li>${first} beat ${second}</li>` : html`<li>${second} beat ${first}</li>`;
}

function page(body: Html): Html {
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width">
      <title>Office Battleship</title>
      <body style="font-family: system-ui; max-width: 50rem; margin: auto; padding: 1rem"><main>${body}</main></body>
    </html>`;
}

export default app;
