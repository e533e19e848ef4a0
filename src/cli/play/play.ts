import { setTimeout as sleep } from "node:timers/promises";
import {
  type BattleshipError,
  type GameEvent,
  type GameView,
  type MyGame,
  type Presence,
  verify,
} from "../../client/node.ts";
import { isOffer, ratingChangeIn } from "../../client/player/my-games.ts";
import { outcomeOf } from "../../domain/game/outcome.ts";
import { isSlow } from "../../domain/rules/rules.ts";
import { currentAccount, requireAccount, type SignedInPlayer } from "../account/sign-in.ts";
import { checkServer, connect, describeOutage } from "../connect.ts";
import { startPrivateServer } from "../serve/private-server.ts";
import { EndOfInput, Terminal } from "../terminal.ts";
import { Changes } from "./changes.ts";
import { describePresence, SAY, sayPhrase } from "./company.ts";
import { sitInHall } from "./hall.ts";
import { explainRules, Narrator } from "./narrator.ts";
import type { GameLink, PlayOptions } from "./options.ts";
import { chooseFleet } from "./placing.ts";
import { tellPuzzleResult } from "./puzzle.ts";
import { alone, type Sitting, takeSeats, type Venue } from "./seating.ts";
import { takeTurn } from "./turn.ts";

const FAREWELL_MS = 2000;
const RATING_WAIT_MS = 5000;
const LAST_WORD_MS = 15_000;
/** A guest who plays on this process's server needs a moment to learn how the game ended. */
const LINGER_MS = 1500;

export async function play(options: PlayOptions): Promise<void> {
  const { opponent, rated, challenge, anonymous } = options;
  const server = options.url ? undefined : await startPrivateServer();
  const url = options.url ?? String(server?.url);
  try {
    const api = connect(url);
    const { puzzles } = await checkServer(url);
    if (options.puzzle && !puzzles)
      throw new Error(`${url} has no puzzles. Its operator must add the PUZZLES binding.`);
    const isAnonymous = server || anonymous || opponent === "hotseat";
    const account = isAnonymous ? undefined : await (rated || challenge ? requireAccount : currentAccount)(url);
    const venue = { api, url, account };
    const sat = await sitAndPlay(venue, (terminal) => (options.hall ? sitInHall : takeSeats)(venue, options, terminal));
    if (server && sat && (opponent === "friend" || opponent === "match")) await sleep(LINGER_MS);
  } finally {
    await server?.stop();
  }
}

/** Goes back to a game of a player's list, or accepts it if it is an offer. */
export async function resume(account: SignedInPlayer, entry: MyGame, random?: boolean): Promise<void> {
  const { url } = account;
  await checkServer(url);
  await sitAndPlay({ api: connect(url), url, account }, async (terminal) => {
    const { game } = entry;
    explainRules(terminal, game);
    const fleet = isOffer(game) ? await chooseFleet(terminal, game, random) : undefined;
    const seat = await account.me.sit(entry, fleet);
    return { ...alone(seat, (await seat.read()).game), random };
  });
}

export async function watch({ url, id }: GameLink): Promise<void> {
  await checkServer(url);
  await playOut(
    { seats: [], viewer: connect(url).game(id), watching: true },
    new Terminal(),
    new AbortController().signal,
  );
}

/** Takes a seat and plays its game. It gives `false` if the input ended before there was a seat. */
async function sitAndPlay({ api, account }: Venue, sit: (terminal: Terminal) => Promise<Sitting>): Promise<boolean> {
  const terminal = new Terminal();
  const over = new AbortController();
  let sitting: Sitting | undefined;
  const leave = async (): Promise<void> => sitting && leaveGame(sitting, terminal, account).catch(() => {});
  process.once("SIGINT", () => {
    terminal.say();
    over.abort();
    void leave().then(() => process.exit(130));
  });
  try {
    sitting = await sit(terminal);
    const game = await playOut(sitting, terminal, over.signal);
    if (account && game.rated && outcomeOf(game)?.kind !== "none") await tellRating(account, game, terminal);
    await tellPuzzleResult(api, game, terminal);
    if (terminal.isInteractive && game.opponent === "human" && game.you !== null && !game.seats.includes(null)) {
      const line = await terminal.ask("A last word, such as good game, or Enter:", sleep(LAST_WORD_MS)).catch(() => "");
      if (line) await sayPhrase(line, sitting.viewer, terminal);
    }
  } catch (error) {
    if (error instanceof EndOfInput) terminal.say("The input has ended, so the game stops here.");
    await leave();
    if (!(error instanceof EndOfInput)) throw error;
  } finally {
    over.abort();
  }
  return sitting !== undefined;
}

/** A slow game is kept for a player, who can come back to it. Any other is ended, if a person or a rating waits on it. */
async function leaveGame(
  { viewer, game }: Sitting,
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
  { seats, viewer, watching, random }: Sitting,
  terminal: Terminal,
  signal: AbortSignal,
): Promise<GameView> {
  const onConnection = (connected: boolean, error?: BattleshipError): unknown =>
    connected || terminal.say(describeOutage(error));
  let latest: { readonly game?: GameView; readonly presence?: Presence } = {};
  const onPresence = (presence: Presence): void => {
    const { game } = latest;
    const isShared = game?.opponent === "human" && game.status !== "finished" && (watching || game.you !== null);
    if (!isShared || game.status === "waiting") return;
    for (const line of describePresence(game, latest.presence, presence)) terminal.say(line);
    latest = { game, presence };
  };
  const changes = new Changes(viewer, { signal, onConnection, onPresence });
  const events: GameEvent[] = [];
  for (let waitingFor = ""; ; ) {
    const { game, events: news } = await viewer.read({ after: events.length });
    events.push(...news);
    latest = { ...latest, game };
    const narrator = new Narrator(terminal, game);
    narrator.tell(game, news);
    const started = events.some(({ type }) => type === "started");
    const seat = game.turn === null ? undefined : seats[game.turn];
    const hasMoved = news.some(({ type }) => type !== "said");
    if (hasMoved && (seat || (started && (watching || game.status === "finished")))) narrator.show(game);
    if (hasMoved && seat) narrator.showNotes(game, events);

    if (game.status === "finished") {
      narrator.conclude(game);
      // A puzzle that was not solved keeps its fleet hidden, so there is nothing to check yet.
      const isHidden = game.puzzle && !game.seats[1]?.board?.salt;
      const verdict = started && !isHidden && (await verify({ game, events }));
      if (verdict && !verdict.ok) terminal.say(`The fair-play check failed. ${verdict.faults.join(" ")}`);
      return game;
    }
    // A game that was begun elsewhere, as a tournament's is, may still need its fleet.
    if (game.you !== null && game.opponent !== "none" && !game.seats[game.you]?.board) {
      await viewer.deploy(await chooseFleet(terminal, game, random));
      continue;
    }
    const changed = changes.beyond(game.version);
    const awaited = seat ? "" : awaitedIn(game, narrator);
    if (awaited && awaited !== waitingFor) terminal.say(`Waiting for ${awaited}…`);
    waitingFor = awaited;
    if (seat) await takeTurn({ terminal, narrator, game, seat, changed });
    else {
      const line = await terminal.overhear(SAY, changed);
      if (line) await sayPhrase(line, viewer, terminal);
    }
  }
}

function awaitedIn(game: GameView, narrator: Narrator): string {
  if (game.status === "waiting") return game.challenge ?? "an opponent";
  if (game.you !== null) return narrator.nameOf(game, 1 - game.you);
  return game.turn === null ? "the fleets" : narrator.nameOf(game, game.turn);
}
