import { setTimeout as sleep } from "node:timers/promises";
import { type GameEvent, type GameView, type MyGame, verify } from "../../client/node.ts";
import { isOffer, ratingChangeIn } from "../../client/player/my-games.ts";
import { nameOf } from "../../domain/format/commentary.ts";
import { isSlow } from "../../domain/rules/rules.ts";
import { connect, currentAccount, requireAccount, type SignedInPlayer } from "../account/sign-in.ts";
import { startPrivateServer } from "../serve/private-server.ts";
import { EndOfInput, Terminal } from "../terminal.ts";
import { Changes } from "./changes.ts";
import { explainRules, Narrator } from "./narrator.ts";
import type { GameLink, PlayOptions } from "./options.ts";
import { chooseFleet } from "./placing.ts";
import { alone, type Table, takeSeats } from "./seating.ts";
import { takeTurn } from "./turn.ts";

const FAREWELL_MS = 2000;
const RATING_WAIT_MS = 5000;
/** A guest who plays on this process's server needs a moment to learn how the game ended. */
const LINGER_MS = 1500;

export async function play(options: PlayOptions): Promise<void> {
  const { opponent, rated, challenge, anonymous } = options;
  const server = options.url ? undefined : await startPrivateServer();
  const url = options.url ?? String(server?.url);
  try {
    const api = connect(url);
    await api.health();
    const isAnonymous = server || anonymous || opponent === "hotseat";
    const account = isAnonymous ? undefined : await (rated || challenge ? requireAccount : currentAccount)(url);
    const sat = await sitAndPlay((terminal) => takeSeats({ api, url, account }, options, terminal), account);
    if (server && sat && (opponent === "friend" || opponent === "match")) await sleep(LINGER_MS);
  } finally {
    await server?.stop();
  }
}

/** Goes back to a game of a player's list, or accepts it if it is an offer. */
export async function resume(account: SignedInPlayer, entry: MyGame, random?: boolean): Promise<void> {
  await sitAndPlay(async (terminal) => {
    const { game } = entry;
    explainRules(terminal, game);
    const fleet = isOffer(game) ? await chooseFleet(terminal, game, random) : undefined;
    const seat = await account.me.sit(entry, fleet);
    return { ...alone(seat, (await seat.read()).game), random };
  }, account);
}

export async function watch({ url, id }: GameLink): Promise<void> {
  await playOut(
    { seats: [], viewer: connect(url).game(id), watching: true },
    new Terminal(),
    new AbortController().signal,
  );
}

/** False if the input ended before there was a seat. */
async function sitAndPlay(
  sit: (terminal: Terminal) => Promise<Table>,
  account: SignedInPlayer | undefined,
): Promise<boolean> {
  const terminal = new Terminal();
  const over = new AbortController();
  let table: Table | undefined;
  const leave = async (): Promise<void> => table && leaveTable(table, terminal, account).catch(() => {});
  process.once("SIGINT", () => {
    terminal.say();
    over.abort();
    void leave().then(() => process.exit(130));
  });
  try {
    table = await sit(terminal);
    const game = await playOut(table, terminal, over.signal);
    if (account && game.rated && game.winner !== null) await tellRating(account, game, terminal);
  } catch (error) {
    if (error instanceof EndOfInput) terminal.say("The input has ended, so the game stops here.");
    await leave();
    if (!(error instanceof EndOfInput)) throw error;
  } finally {
    over.abort();
  }
  return table !== undefined;
}

/** A player can come back to a slow game. Otherwise nobody should be left waiting for somebody who has gone. */
async function leaveTable(
  { viewer, game }: Table,
  terminal: Terminal,
  account: SignedInPlayer | undefined,
): Promise<void> {
  if (!game) return;
  if (account && isSlow(game.rules))
    return terminal.say(`The game is kept. Go back to it with: battleship games ${game.id.slice(0, 6)}`);
  if (game.opponent !== "human" && !game.rated) return;
  const signal = AbortSignal.timeout(FAREWELL_MS);
  await viewer.cancel({ signal }).catch(() => viewer.concede({ signal }));
}

async function tellRating({ me }: SignedInPlayer, game: GameView, terminal: Terminal): Promise<void> {
  const change = await ratingChangeIn(me, game, AbortSignal.timeout(RATING_WAIT_MS));
  if (change) terminal.say(`Your ${game.preset} rating goes from ${change.before} to ${change.after}.`);
}

async function playOut(
  { seats, viewer, watching, random }: Table,
  terminal: Terminal,
  signal: AbortSignal,
): Promise<GameView> {
  const onConnection = (connected: boolean): unknown =>
    connected || terminal.say("The connection is lost. Trying again…");
  const changes = new Changes(viewer, { signal, onConnection });
  const events: GameEvent[] = [];
  for (let waitingFor = ""; ; ) {
    const { game, events: news } = await viewer.read({ after: events.length });
    events.push(...news);
    const narrator = new Narrator(terminal, game);
    narrator.tell(game, news);
    const started = events.some(({ type }) => type === "started");
    const seat = game.turn === null ? undefined : seats[game.turn];
    if (seat || (started && (watching || game.status === "finished"))) narrator.show(game);

    if (game.status === "finished") {
      narrator.conclude(game);
      const verdict = started && (await verify({ game, events }));
      if (verdict && !verdict.ok) terminal.say(`The fair-play check failed. ${verdict.faults.join(" ")}`);
      return game;
    }
    // A game that was begun elsewhere, as a tournament's is, may still need its fleet.
    if (game.you !== null && game.opponent !== "none" && !game.seats[game.you]?.board) {
      await viewer.deploy(await chooseFleet(terminal, game, random));
      continue;
    }
    const changed = changes.beyond(game.version);
    const awaited = seat ? "" : awaitedIn(game);
    if (awaited && awaited !== waitingFor) terminal.say(`Waiting for ${awaited}…`);
    waitingFor = awaited;
    await (seat ? takeTurn({ terminal, narrator, game, seat, changed }) : changed);
  }
}

function awaitedIn(game: GameView): string {
  if (game.status === "waiting") return game.challenge ?? "an opponent";
  if (game.you !== null) return nameOf(game, 1 - game.you);
  return game.turn === null ? "the fleets" : nameOf(game, game.turn);
}
