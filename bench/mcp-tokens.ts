// Counts the tokens that an agent pays for: the list of tools, and the answers of whole classic games.
// Run it with `npx tsx bench/mcp-tokens.ts`, after a build.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { countTokens } from "gpt-tokenizer";
import { chooseShots } from "../src/computer/index.ts";
import { shotsBy } from "../src/domain/game/facts.ts";
import { seededRandom } from "../src/domain/random.ts";
import { startServer } from "../src/testing/index.ts";

const GAMES = 60;

const server = await startServer();
const client = new Client({ name: "bench", version: "1" });
const connect = (): Promise<void> => client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/v1/mcp`)));
await connect();

async function use(name: string, input: Record<string, unknown>): Promise<string> {
  const { content, isError } = await client.callTool({ name, arguments: input });
  if (isError || content[0].type !== "text") throw new Error(JSON.stringify(content));
  return content[0].text;
}

console.log(`The list of tools: ${countTokens(JSON.stringify((await client.listTools()).tools))} tokens of o200k_base`);

for (const level of ["expert", "medium"] as const) {
  const totals: number[] = [];
  let shots = 0;
  for (let seed = 1; seed <= GAMES; seed++) {
    const text = await use("new_game", { seed, level: "easy" });
    const [, seat, id, token] = /^seat: ((\w+)\.(\w+))/.exec(text) ?? [];
    const random = seededRandom(String(seed));
    let tokens = countTokens(text);
    for (; ; shots++) {
      const { game, events } = await server.api.game(id, token).read({ after: 0 });
      if (game.status === "finished") break;
      const cells = chooseShots({ rules: game.rules, history: shotsBy(0, events), level, count: 1, random });
      tokens += countTokens(await use("fire", { seat, cells }));
    }
    totals.push(tokens);
    // The client adds a listener for each call, and Node warns of that on a long connection.
    await client.close();
    await connect();
  }
  const mean = Math.round(totals.reduce((sum, tokens) => sum + tokens) / GAMES);
  const range = `${Math.min(...totals)} to ${Math.max(...totals)}`;
  console.log(`An agent as good as ${level}: ${(shots / GAMES).toFixed(1)} shots and ${mean} tokens a game (${range})`);
}
await client.close();
await server.close();
