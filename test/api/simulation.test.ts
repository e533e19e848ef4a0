// Clients that duplicate, reorder and drop commands over both transports, and webhooks that fail, hang and
// answer twice, while the room restarts.
import { expect, test } from "vitest";
import { foldLean } from "../../src/domain/game/lean.ts";
import { pick, shuffled } from "../../src/domain/random.ts";
import { seeded, sleep, times } from "../support/examples.ts";
import { ring, soon } from "./accounts.ts";
import { captureErrors, ok, pair, restart, roomOf, skipAhead } from "./harness.ts";
import { receiver } from "./receiver.ts";

const RULES = { rows: 5, cols: 5, ships: [3, 2, 2] };
const CELLS = times(25, (index) => `${"ABCDE"[index % 5]}${Math.floor(index / 5) + 1}`);
const LAYOUTS = [
  [
    ["A1", "B1", "C1"],
    ["A3", "B3"],
    ["D2", "E2"],
  ],
  [
    ["C5", "D5", "E5"],
    ["A4", "B4"],
    ["C3", "D3"],
  ],
];
const fleetOf = (seat) => Object.fromEntries(LAYOUTS[seat].map((cells, ship) => [`Ship ${ship + 1}`, cells[0]]));

/** The rules again, with nothing from the source. Takes a move and gives its shots. */
function model(turnRule) {
  const tried = [new Set(), new Set()];
  const afloat = (seat) => LAYOUTS[seat].filter((cells) => cells.some((cell) => !tried[1 - seat].has(cell))).length;
  const game = {
    turn: 0,
    winner: null,
    due: () => (turnRule === "salvo" ? Math.min(afloat(game.turn), 25 - tried[game.turn].size) : 1),
    play(seat, cells) {
      expect([game.winner, seat, cells.length, cells.filter((cell) => tried[seat].has(cell))]).toEqual([
        null,
        game.turn,
        game.due(),
        [],
      ]);
      const shots = [];
      for (const at of cells) {
        if (game.winner !== null) break;
        tried[seat].add(at);
        const ship = LAYOUTS[1 - seat].findIndex((hull) => hull.includes(at));
        const sunk = ship >= 0 && LAYOUTS[1 - seat][ship].every((cell) => tried[seat].has(cell));
        shots.push({
          seat,
          at,
          result: ship < 0 ? "miss" : sunk ? "sunk" : "hit",
          ship: sunk ? `Ship ${ship + 1}` : null,
        });
        if (afloat(1 - seat) === 0) game.winner = seat;
      }
      if (turnRule !== "streak" || shots[0].result === "miss") game.turn = 1 - seat;
      return shots;
    },
  };
  return game;
}

/** A viewer who keeps every byte that reaches them, and a socket that resumes with `after`. */
async function client(seat, you, lean) {
  const self = { seat, you, heard: [], events: [], game: seat.game, answers: [] };
  self.hear = (body) => {
    self.heard.push(body);
    if (body.game?.version > self.game.version) self.game = body.game;
  };
  self.connect = async () => {
    const { webSocket } = await seat.upgrade(`?after=${self.events.length}${lean ? "&updates=lean" : ""}`);
    let last = null;
    self.socket = webSocket;
    webSocket.addEventListener("message", ({ data }) => {
      if (self.socket !== webSocket) return;
      const message = JSON.parse(data);
      if (message.next) message.game = foldLean(last, message.events, message.next);
      last = message.game ?? last;
      self.hear(message);
      self.events.push(...(message.events ?? []));
      if (message.shots) self.answers.push([message.id, message.shots]);
    });
    webSocket.accept();
  };
  await self.connect();
  return self;
}

test.each(times(9, (seed) => [seed, ["alternate", "streak", "salvo"][seed % 3]]))(
  "seed %i, %s: one legal history, and no secret for the wrong viewer",
  async (seed, turn) => {
    const random = seeded(seed);
    captureErrors();
    const [host, guest] = await pair({ rules: { ...RULES, turn }, fleet: fleetOf(0) }, { fleet: fleetOf(1) });
    for (const seat of [host, guest]) seat.game = await seat.view();
    const clients = await Promise.all(
      [
        [host, 0],
        [host, 0],
        [guest, 1],
        [guest, 1],
        [host.spectator(), null],
      ].map(([seat, you], index) => client(seat, you, index % 2 === 0)),
    );
    const receivers = [host, guest].map(() => receiver(...shuffled(["500", "twice", "hang", "drop", "200"], random)));
    for (const [you, seat] of [host, guest].entries()) await ok(seat.webhook("PUT", receivers[you].hook));
    const commands = [];
    let network = [];
    let restarts = 0;

    async function deliver({ from, key, salvo }) {
      if (random() < 0.5) return from.socket.send(JSON.stringify({ type: "fire", salvo, key, id: key }));
      const replyIsLost = random() < 0.2;
      const { body } = await from.seat.post("/shots", { salvo }, key);
      if (replyIsLost) return;
      from.hear(body);
      if (body.shots) from.answers.push([key, body.shots]);
    }

    for (let round = 0; round < 1000 && clients[4].game.status !== "finished"; round++) {
      // Each player acts on what they last heard, which may be stale, and now and then out of turn.
      for (const from of clients.filter(({ you, game }) => you !== null && (game.turn === you || random() < 0.1))) {
        const grid = from.game.seats[1 - from.you].board.grid.join("");
        const salvo = shuffled(
          CELLS.filter((_, index) => grid[index] === "~"),
          random,
        ).slice(0, from.game.shotsDue);
        commands.push({ from, salvo, key: `key ${commands.length}` });
        network.push(...times(pick([0, 1, 1, 2, 3], random), () => commands.at(-1)));
      }
      if (commands.length > 0) network.push(pick(commands, random));
      network = shuffled(network, random);
      const inFlight = network.splice(0, Math.ceil(network.length * random())).map(deliver);
      // Timing decides how the draws fall, and a short game could otherwise pass with no restart at all.
      if (random() < 0.15 || round === 2) {
        await Promise.all([restart(host), ...inFlight]);
        await Promise.all(clients.map(({ connect }) => connect()));
        restarts++;
      }
      await Promise.all(inFlight);
      await sleep(1);
    }

    // Once the game is over, a retry tells which commands counted.
    const counted = new Map();
    for (const { from, key, salvo } of commands) {
      const { body } = await from.seat.post("/shots", { salvo }, key);
      if (body.shots) counted.set(key, { seat: from.you, salvo, shots: body.shots });
      else expect(body.code).toBe("game_over");
    }
    const log = await host.events();
    const fired = log.filter(({ type }) => type === "shot");
    const position = ({ seat, salvo }) => fired.findIndex((shot) => shot.seat === seat && shot.at === salvo[0]);
    const moves = [...counted.values()].sort((a, b) => position(a) - position(b));
    const referee = model(turn);
    for (const { seat, salvo, shots } of moves) expect(shots).toEqual(referee.play(seat, salvo));
    expect(fired).toMatchObject(moves.flatMap(({ shots }) => shots));
    expect(log.at(-1)).toMatchObject({ type: "finished", winner: referee.winner });
    expect(restarts).toBeGreaterThan(0);

    const hooks = [];
    for (const [you, { release, messages }] of receivers.entries()) {
      // Whatever still hangs is failed, and the clock is moved past each pause, until the last event is acknowledged.
      const acknowledged = async () => {
        await release(503);
        skipAhead(3_600_000);
        await ring(roomOf(host));
        return (await messages()).filter(({ answer }) => ["200", "twice"].includes(answer));
      };
      const eventsIn = (some) => [
        ...new Map(some.flatMap(({ data }) => data.events.map((event) => [event.seq, event]))).values(),
      ];
      await soon(() => acknowledged().then(eventsIn), log);
      const all = await messages();
      const seqs = ({ data }) => data.events.map(({ seq }) => seq).join();
      for (const a of all) for (const b of all) expect(a.id === b.id).toBe(seqs(a) === seqs(b));
      hooks.push({ you, heard: all.map(({ data }) => data), events: eventsIn(all), answers: [] });
    }

    const salts = (await host.view()).seats.map(({ board }) => board.salt);
    for (const { you, heard, events, answers } of [...clients, ...hooks]) {
      expect(events).toEqual(log);
      for (const [key, shots] of answers) expect(shots).toEqual(counted.get(key).shots);
      for (const body of heard) {
        const text = JSON.stringify(body);
        const over = body.game?.status === "finished";
        expect(
          [host.token, guest.token, host.invite, ...(over ? [] : salts)].filter((secret) => text.includes(secret)),
        ).toEqual([]);
        if (over) continue;
        const spoken = fired.filter(({ seq }) => seq <= (body.game?.version ?? 0)).map(({ at }) => at);
        const hidden = LAYOUTS.filter((_, seat) => seat !== you).flat(2);
        expect(hidden.filter((cell) => !spoken.includes(cell) && text.includes(`"${cell}"`))).toEqual([]);
      }
    }
  },
);
