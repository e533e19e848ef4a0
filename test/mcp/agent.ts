import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

/** The official client, connected to a server. `use` gives a tool's text, and `refused` that of its refusal. */
export async function connectAgent(url, { headers = {}, ...options } = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/v1/mcp`), { requestInit: { headers } }));
  const call = async (name, input, wantsError) => {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    if (isError !== wantsError)
      throw new Error(`${name} ${isError ? "refused" : "did not refuse"}: ${content[0].text}`);
    return content[0].text;
  };
  const use = (name, input = {}) => call(name, input, false);
  const sit = async (name, input) => {
    const text = await use(name, input);
    const [, seat, id, token] = /^seat: ((\w+)\.(\w+))\n/.exec(text);
    return { text, seat, id, token };
  };
  return { client, use, sit, refused: (name, input = {}) => call(name, input, true) };
}
