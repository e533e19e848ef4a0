// The hall, presence and phrases in the terminal, and bots that meet in the hall.
import { expect, onTestFinished, test } from "vitest";
import { battleship } from "../support/command.ts";
import { useFolder } from "../support/folder.ts";
import { useTestServer } from "../support/server.ts";

const { url, api } = await useTestServer();
const scratch = useFolder();
const run = (...args) => battleship([...args, "--url", url], { XDG_CONFIG_HOME: scratch });
const waiting = async () => (await api.hall().read()).waiting;
const soon = (read) => expect.poll(read, { timeout: 20_000 });

test("one player lists a game and another picks it, and they see each other's phrases and who is there", async () => {
  const host = run("play", "--hall", "--name", "Ada", "--random");
  await host.says(/Your game is in the hall/);
  await soon(waiting).toMatchObject([{ name: "Ada" }]);
  const [{ id }] = await waiting();
  const guest = run("play", "--hall", "--name", "Bo", "--random");
  await guest.says(/1 +Ada +classic +1 minute/);
  guest.type("7", "1");
  await guest.says(/Type a number from 1 to 1[\s\S]*Waiting for Ada/);
  guest.type("say Good luck!", "say whatever");
  await host.says(/Bo says: good luck\./);
  await guest.says(/You can say: hello, good luck/);
  host.type("say thanks");
  await guest.says(/Ada says: thanks\./);
  expect(host.out.match(/Your fleet/g)).toHaveLength(1);

  const watching = api.game(id).follow();
  onTestFinished(() => void watching.return());
  await watching.next();
  await host.says(/Watching: 1\./);
  guest.child.kill("SIGKILL");
  await host.says(/Bo is away\./);
  expect((await host.finish("concede\n")).code).toBe(0);
});

test("whoever picks a game too late is told, and sees the hall again", async () => {
  const { game, invite } = await api.create({ opponent: "human", listed: true, rules: { turnSeconds: 86_400 } });
  await soon(waiting).toHaveLength(1);
  const late = run("play", "--hall", "--name", "Cy", "--random");
  await late.says(/Type a game's number/);
  await api.join(game.id, { invite });
  await soon(waiting).toEqual([]);
  late.type("1");
  await late.says(/no longer waiting[\s\S]*Your game is in the hall/);
  await soon(waiting).toHaveLength(1);
  late.child.kill("SIGINT");
  await late.ended;
  await soon(waiting).toEqual([]);
});

test("two bots meet in the hall, leave a person's game alone, and take their own away when they stop", async () => {
  const { me } = await api.register({ handle: "person" });
  await me.create({ preset: "duel", opponent: "human", listed: true, rules: { turnSeconds: 600 } });
  const bots = ["one", "two"].map((handle) => run("bot", "easy", "--handle", handle, "--hall", "--preset", "duel"));
  await bots[0].says(/(against two[\s\S]*){2}/);
  const hosts = async () => (await waiting()).map(({ player }) => player).sort();
  await soon(hosts).toEqual(["one", "person", "two"]);
  expect(bots[0].out.match(/^(Won|Lost) against two/gm)).toHaveLength(2);
  for (const { child } of bots) child.kill("SIGINT");
  await soon(hosts).toEqual(["person"]);
});

test("a bot says that it waits for a handle that is offline", async () => {
  await api.register({ handle: "asleep" });
  await run("bot", "easy", "--handle", "eager", "--against", "asleep").says(/Waiting for asleep to come online/);
});

test("the bots of a knockout play it to its end, and print the bracket", async () => {
  const { me } = await api.register({ handle: "organizer" });
  const { client, invite } = await me.createTournament({ name: "Cup", format: "knockout", preset: "duel" });
  const link = `${url}/tournament#id=${client.id}&invite=${invite}`;
  const bots = ["ann", "ben", "cat"].map((handle) => run("bot", "easy", "--handle", handle, "--tournament", link));
  for (const bot of bots) await bot.says(/Entered in Cup/);
  await client.start();
  expect(await Promise.all(bots.map(({ ended }) => ended))).toEqual([0, 0, 0]);
  expect(bots.flatMap(({ err }) => err.match(/Knocked out, in place \d/g) ?? [])).toEqual(["Knocked out, in place 3"]);
  for (const { out } of bots) expect(out).toContain("It is finished");
});
