// What a seat's webhook costs. The receiver is a listener of this process, on loopback.
import { median, millisecondsFor, printRatios, printTable } from "../figures.ts";
import { listen, setWebhook } from "../receiver.ts";
import { apiMatch, type Match, playShots, SHOTS_PER_MATCH } from "./matches.ts";
import { usageOf } from "./meter.ts";
import { withServer } from "./runtime.ts";

export function webhookDelay(): Promise<void> {
  return withServer("api", async (url) => {
    const [hanging, prompt] = [await listen(() => {}), await listen((_, response) => response.end())];
    const microseconds = (receiver?: string) => async (): Promise<number> => {
      const match = await apiMatch(url, "lean socket");
      if (receiver) for (const token of match.tokens) await setWebhook(match.path, token, receiver);
      const ms: number[] = [];
      for (let shot = 0; shot < SHOTS_PER_MATCH; shot++) ms.push(await millisecondsFor(() => match.shoot(shot)));
      await match.finish(SHOTS_PER_MATCH);
      return median(ms) * 1000;
    };
    await printRatios("µs for a shot to reach both players", 15, {
      "Both seats' receivers hang": microseconds(hanging.url),
      "No webhook": microseconds(),
      "Both receivers answer at once": microseconds(prompt.url),
    });
    for (const { close } of [hanging, prompt]) close();
  });
}

export function webhookRows(): Promise<void> {
  const shots = 80;
  return withServer("metered", async (url) => {
    let messages = 0;
    let onMessage = (): void => {};
    const receiver = await listen((_, response) => {
      messages++;
      response.end(onMessage);
    });
    const told = (work: () => Promise<unknown>): Promise<unknown> =>
      Promise.all([new Promise<void>((resolve) => (onMessage = resolve)), work()]);
    const rows: (string | number)[][] = [];
    const measure = async (what: string, count: number, work: () => Promise<unknown>): Promise<void> => {
      messages = 0;
      const { rowsWritten } = await usageOf(url, count, work);
      rows.push([what, rowsWritten.toFixed(2), (messages / count).toFixed(2)]);
    };

    const [plain, hooked]: Match[] = [await apiMatch(url, "socket"), await apiMatch(url, "socket")];
    await measure("A shot with no webhook", shots, () => playShots(plain, 0, shots));
    await measure("A PUT and its first message", 1, () =>
      told(() => setWebhook(hooked.path, hooked.tokens[0], receiver.url)),
    );
    await measure("A shot with one webhook", shots, async () => {
      for (let shot = 0; shot < shots; shot++) await told(() => hooked.shoot(shot));
    });
    printTable("Rows that a webhook costs", ["For", "Rows", "Messages"], rows);
    receiver.close();
  });
}
