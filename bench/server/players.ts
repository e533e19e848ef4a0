import { Battleship, type PlayerClient } from "../../src/client/node.ts";
import { median, millisecondsFor, printTable, quantile, times } from "../figures.ts";
import { register } from "./bots.ts";
import { apiMatch, playShots } from "./matches.ts";
import { usageOf } from "./meter.ts";
import { withServer } from "./runtime.ts";
import { Line } from "./wire.ts";

export function rowsRead(): Promise<void> {
  return withServer("metered", async (url) => {
    const api = new Battleship({ url });
    const [me] = await register(url, 1);
    const { handle } = (await me.profile()).player;
    const rows: number[][] = [];
    let results = 0;
    for (const scale of [100, 1000]) {
      for (; results < scale; results++) await (await me.create({ rated: true, level: "easy" })).seat.concede();
      await fetch(`${url}/fill/classic/${scale * 100}`);
      const { next } = await me.results({ limit: 50 });
      const reads = [
        () => api.leaderboard("classic", { limit: 100 }),
        () => me.results(),
        () => api.results(handle, { before: String(next) }),
      ];
      rows.push([scale * 100, scale]);
      for (const read of reads) rows.at(-1)?.push((await usageOf(url, 1, read)).rowsRead);
    }
    printTable("Rows read", ["Players", "Results", "The best 100", "My newest 20 results", "An older public 20"], rows);
  });
}

const GAMES = 16;
const ROUNDS = 12;

/** A player's socket speaks when their result and new rating have been stored. */
export function ratingDelay(): Promise<void> {
  return withServer("api", async (url) => {
    const api = new Battleship({ url });
    const newPlayer = async (index: number): Promise<{ me: PlayerClient; line: Line }> => {
      const { me, key } = await api.register({ handle: `rated${index}` });
      return { me, line: await Line.open(`${url}/v1/me/socket`, key) };
    };
    const pairs = await Promise.all(
      times(GAMES, (game) => Promise.all([newPlayer(2 * game), newPlayer(2 * game + 1)])),
    );
    const [alone, together, delays]: number[][] = [[], [], []];
    for (let round = 0; round <= ROUNDS; round++) {
      // The first round warms up.
      if (round === 1) for (const figures of [alone, together, delays]) figures.length = 0;
      const matches = await Promise.all(
        pairs.map((pair) =>
          apiMatch(
            url,
            "socket",
            { rated: true },
            pair.map(({ me }) => me),
          ),
        ),
      );
      await Promise.all(matches.map((match) => playShots(match, 0, 10)));
      for (const match of matches) alone.push(await millisecondsFor(() => match.shoot(10)));
      together.push(...(await Promise.all(matches.map((match) => millisecondsFor(() => match.shoot(11))))));
      const endings = matches.map((match, game) => {
        const told = pairs[game].map(({ line }) => line.hears(line.received + 1));
        return millisecondsFor(() => Promise.all([match.concede(), ...told]));
      });
      delays.push(...(await Promise.all(endings)));
      for (const { me } of pairs.flat())
        if ((await me.profile()).player.ratings.classic?.games !== round + 1) throw new Error("A rating is missing.");
      for (const match of matches) match.close();
    }
    const delay = quantile(delays, 0.95);
    const figures = [delay, median(together), delay / median(together), median(alone), delay / median(alone)];
    printTable(
      `From the last move to both ratings, with ${GAMES} games ending at once`,
      ["p95, ms", `One of ${GAMES} shots at once, ms`, "Ratio", "A lone shot, ms", "Ratio"],
      [figures.map((figure) => figure.toFixed(1))],
    );
  });
}

/** The same eight players play on, so only what the ladder keeps for each game could grow. */
export function ladderStorage(): Promise<void> {
  return withServer("metered", async (url) => {
    const players = await register(url, 8);
    const rows: number[][] = [];
    let games = 0;
    for (const scale of [40, 400]) {
      await usageOf(url, 1, async () => {
        for (; games < scale; games += players.length)
          await Promise.all(
            players.map(async (me) => (await me.create({ rated: true, level: "easy" })).seat.concede()),
          );
      });
      rows.push([games, await (await fetch(`${url}/size/classic`)).json()]);
    }
    printTable("A ladder's storage", ["Rated games", "Bytes"], rows);
  });
}
