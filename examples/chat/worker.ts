// Battleship in a chat channel. A slash command starts a game or fires, and the game's webhook posts the board and whose
// turn it is. The API keeps the game and its clock, so this Worker stores only who holds which seat.
import {
  Battleship,
  BattleshipError,
  type GameClient,
  type GameEvent,
  type GameView,
  verifyWebhook,
} from "battleship-api/client";

/** README.md says what to set these to. */
interface Env {
  readonly BATTLESHIP_URL: string;
  readonly WEBHOOK_SECRET: string;
  readonly SLACK_API_URL: string;
  readonly SLACK_BOT_TOKEN: string;
  readonly SLACK_SIGNING_SECRET: string;
  readonly SEATS: KVNamespace;
}

/** A slash command that has been shown to come from the chat. */
interface Command {
  readonly channel: string;
  readonly user: string;
  readonly text: string;
  /** Where this Worker takes the game's webhook. */
  readonly webhookUrl: URL;
}

const HELP =
  "Use /battleship new to play the computer, or /battleship @name to play a person. Then fire with /battleship B7, or give up with /battleship concede.";
const MENTION = /^<@(\w+)(?:\|[^>]*)?>$/;
const TURN_SECONDS = 24 * 3600;
const SEAT_KEPT_SECONDS = 365 * 24 * 3600;

export default {
  async fetch(request, env, context): Promise<Response> {
    const route = `${request.method} ${new URL(request.url).pathname}`;
    if (route === "POST /command") return answerCommand(request, env, context);
    if (route === "POST /webhook") return postUpdate(request, env);
    return new Response("Not found", { status: 404 });
  },
} satisfies ExportedHandler<Env>;

/** Slack allows three seconds, which a slow API could pass. So this answers at once, and sends the outcome afterwards. */
async function answerCommand(request: Request, env: Env, context: ExecutionContext): Promise<Response> {
  const body = new TextDecoder().decode(await request.arrayBuffer());
  if (!(await isFromSlack(request.headers, body, env))) return new Response("Bad signature", { status: 401 });
  const { channel_id: channel, user_id: user, text = "", response_url } = Object.fromEntries(new URLSearchParams(body));
  const command = { channel, user, text: text.trim(), webhookUrl: new URL("/webhook", request.url) };
  context.waitUntil(runAndReply(command, response_url, env));
  return new Response(null, { status: 200 });
}

async function runAndReply(command: Command, replyUrl: string, env: Env): Promise<void> {
  const answer = await runCommand(command, env).catch((error) => {
    if (error instanceof BattleshipError) return error.message;
    console.error(error);
    return "Something went wrong. Try again.";
  });
  // Only the sender sees this. A refusal may quote what they typed, so it is escaped.
  const body = JSON.stringify({ response_type: "ephemeral", text: escapeText(answer), mrkdwn: false });
  await fetch(replyUrl, { method: "POST", headers: { "Content-Type": "application/json" }, body });
}

/** A Worker may go on for 30 seconds after it has answered, so the client gives up sooner than it would. */
function connect(env: Env): Battleship {
  return new Battleship({ url: env.BATTLESHIP_URL, retries: 1, timeoutSeconds: 5, maxRetrySeconds: 2 });
}

async function runCommand(command: Command, env: Env): Promise<string> {
  const word = command.text.toLowerCase();
  const opponent = MENTION.exec(command.text)?.[1];
  if (opponent || word === "new") return startGame(command, opponent, env);
  const seat = await seatOf(command.channel, command.user, env);
  if (!seat || word === "" || word === "help") return HELP;
  if (word === "concede") return seat.concede().then(() => "You gave up.");
  const { shots } = await seat.fire(command.text);
  return `${shots[0].at}: ${shots[0].result}.`;
}

async function startGame(
  { channel, user, webhookUrl }: Command,
  opponent: string | undefined,
  env: Env,
): Promise<string> {
  if (opponent === user) return "Nobody plays themselves.";
  const users = opponent ? [user, opponent] : [user];
  for (const each of users)
    if (await isPlaying(channel, each, env))
      return `${each === user ? "You have" : "They have"} a game in this channel already.`;

  const api = connect(env);
  const host = await api.create({ opponent: opponent ? "human" : "computer", rules: { turnSeconds: TURN_SECONDS } });
  const seated = host.invite ? [host, await api.join(host.game.id, { invite: host.invite })] : [host];
  for (const [index, { game, token }] of seated.entries()) {
    const seat = JSON.stringify({ id: game.id, token });
    await env.SEATS.put(`${channel}/${users[index]}`, seat, { expirationTtl: SEAT_KEPT_SECONDS });
  }
  // The webhook comes last, since its first post asks for a move. Its address carries all that `postUpdate` needs.
  webhookUrl.search = new URLSearchParams({ channel, users: users.join() }).toString();
  try {
    await api.webhook(host.seat).set({ url: webhookUrl.href, secret: env.WEBHOOK_SECRET });
  } catch (error) {
    // The channel would never see this game, and it would keep its players from starting another.
    await host.seat.concede();
    throw error;
  }
  return "The game has begun.";
}

async function seatOf(channel: string, user: string, env: Env): Promise<GameClient | null> {
  const seat = await env.SEATS.get<{ id: string; token: string }>(`${channel}/${user}`, "json");
  return seat && connect(env).game(seat.id, seat.token);
}

async function isPlaying(channel: string, user: string, env: Env): Promise<boolean> {
  const reply = await (await seatOf(channel, user, env))?.read().catch((error) => {
    // A game is deleted some time after it ends.
    if (error.code !== "not_found") throw error;
  });
  return reply?.game.status === "playing";
}

async function postUpdate(request: Request, env: Env): Promise<Response> {
  const message = await verifyWebhook(request, env.WEBHOOK_SECRET).catch(() => null);
  if (message?.type !== "game.updated") return new Response("Bad signature", { status: 401 });
  const { game, events } = message.data;
  const { channel, users = "" } = Object.fromEntries(new URL(request.url).searchParams);
  const names = [...users.split(",").map((user) => `<@${escapeText(user)}>`), "The computer"];
  // Slack takes 3,000 characters in a block, and after an outage one message may hold a whole game.
  const text = [...events.flatMap((event) => describeShot(event, names)).slice(-10), describeState(game, names)].join(
    "\n",
  );

  // The message holds the host's own ships, so the picture is a spectator's. Its version keeps an old post as it was.
  const target = (game.turn ?? game.winner) === 1 ? 0 : 1;
  const picture = connect(env).boardUrl(game.id, target, {
    style: "png",
    version: game.version,
  });
  const blocks = [
    { type: "section", text: { type: "mrkdwn", text } },
    { type: "image", image_url: picture, alt_text: "The board under fire" },
  ];
  // Notifications and screen readers take `text`, and not the blocks.
  const reply = await fetch(`${env.SLACK_API_URL}/chat.postMessage`, {
    method: "POST",
    headers: { Authorization: `Bearer ${env.SLACK_BOT_TOKEN}`, "Content-Type": "application/json; charset=utf-8" },
    body: JSON.stringify({ channel, text, blocks }),
  });
  // Slack reports most failures inside a 200. Any answer but a 2xx makes the API send the message again later.
  const isPosted = reply.ok && (await reply.json<{ ok: boolean }>()).ok;
  return new Response(null, { status: isPosted ? 204 : 502 });
}

function describeShot(event: GameEvent, names: readonly string[]): string[] {
  if (event.type !== "shot") return [];
  const result = event.result === "sunk" ? `sank the ${event.ship}` : event.result;
  return [`${names[event.seat]} fired at ${event.at}: ${result}.`];
}

function describeState({ turn, winner, reason }: GameView, names: readonly string[]): string {
  if (turn !== null) return `${names[turn]} to fire.`;
  if (winner === null) return "The game is over.";
  return `${names[winner]} wins${reason === "timeout" ? " on time" : ""}.`;
}

/** Slack signs the time and the body. A request more than five minutes old may be a copy. */
async function isFromSlack(headers: Headers, body: string, env: Env): Promise<boolean> {
  const time = headers.get("X-Slack-Request-Timestamp");
  const hex = /^v0=([\da-f]{64})$/.exec(headers.get("X-Slack-Signature") ?? "")?.[1];
  if (!hex || !(Math.abs(Date.now() / 1000 - Number(time)) <= 300)) return false;
  const encoder = new TextEncoder();
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(env.SLACK_SIGNING_SECRET), algorithm, false, [
    "verify",
  ]);
  const signature = Uint8Array.from(hex.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16));
  return crypto.subtle.verify("HMAC", key, signature, encoder.encode(`v0:${time}:${body}`));
}

/** These three characters are what make mentions and links in a chat's text. */
function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
