import { Battleship, type GameEvent, type GameView, verify } from "../../client/node.ts";
import { nameOf } from "../../domain/commentary.ts";
import { startPrivateServer } from "../serve/private-server.ts";
import { EndOfInput, Terminal } from "../terminal.ts";
import { Changes } from "./changes.ts";
import { Narrator } from "./narrator.ts";
import type { GameLink, PlayOptions } from "./options.ts";
import { type Table, takeSeats } from "./seating.ts";
import { takeTurn } from "./turn.ts";

const FAREWELL_MS = 2000;
/** A guest who plays on this process's server needs a moment to hear how the game ended. */
const LINGER_MS = 1500;

export async function play(options: PlayOptions): Promise<void> {
  const server = options.url ? undefined : await startPrivateServer();
  const url = options.url ?? String(server?.url);
  const terminal = new Terminal();
  const hasRemoteOpponent = options.opponent === "friend" || options.opponent === "match";
  const over = new AbortController();
  let table: Table | undefined;
  // Nobody should be left waiting for a player who has gone.
  const leave = async (): Promise<void> => {
    const seat = hasRemoteOpponent ? table?.viewer : undefined;
    const signal = AbortSignal.timeout(FAREWELL_MS);
    await seat?.cancel({ signal }).catch(() => seat.concede({ signal }).catch(() => {}));
  };
  process.once("SIGINT", () => {
    terminal.say();
    void leave().then(() => process.exit(130));
  });

  try {
    const api = new Battleship({ url, createKey: process.env.CREATE_KEY, retries: 3, maxRetrySeconds: 5 });
    await api.health();
    table = await takeSeats(api, url, options, terminal);
    await playOut(table, terminal, over.signal);
  } catch (error) {
    await leave();
    if (!(error instanceof EndOfInput)) throw error;
    terminal.say("The input has ended, so the game stops here.");
  } finally {
    over.abort();
    if (server && table && hasRemoteOpponent) await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
    await server?.stop();
  }
}

export async function watch({ url, id }: GameLink): Promise<void> {
  const viewer = new Battleship({ url, retries: 3, maxRetrySeconds: 5 }).game(id);
  await playOut({ seats: [], viewer, watching: true }, new Terminal(), new AbortController().signal);
}

async function playOut({ seats, viewer, watching }: Table, terminal: Terminal, signal: AbortSignal): Promise<void> {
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
      return;
    }
    const changed = changes.beyond(game.version);
    const awaited = seat ? "" : awaitedIn(game);
    if (awaited && awaited !== waitingFor) terminal.say(`Waiting for ${awaited}…`);
    waitingFor = awaited;
    await (seat ? takeTurn({ terminal, narrator, game, seat, changed }) : changed);
  }
}

function awaitedIn(game: GameView): string {
  if (game.status === "waiting") return "an opponent";
  if (game.you !== null) return nameOf(game, 1 - game.you);
  return game.turn === null ? "the fleets" : nameOf(game, game.turn);
}
