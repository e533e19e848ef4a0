// The part for errors that are rare: their sentences, why a server did not answer, and mistakes in the attributes' names.
import type { BattleshipError } from "../../client/index.ts";
import { urlOf } from "../../client/transport/transport.ts";
import { ATTRIBUTES } from "./attributes.ts";
import type { Phrase } from "./say.ts";
import type { StringKey } from "./strings.ts";
import { trouble } from "./trouble.ts";

export { ERROR_STRINGS as strings } from "./strings.ts";

/** Explains an `unreachable`. `isGuess` says that the page named no server, so `url` is only where the script came from. */
export async function diagnose(
  { code, status, cause }: BattleshipError,
  url: string,
  isGuess: boolean,
): Promise<Phrase> {
  const blame = (key: StringKey): Phrase => trouble(key, { url, status, origin: location.origin }, code);
  if (status >= 500) return blame("server.proxy");
  if (status) return isGuess ? trouble("attribute.noApi", { url }) : blame("server.foreign");

  // A browser does not say why a request to another origin failed, so three that ask for less and less find out.
  const answers = (path: string, mode?: RequestMode): Promise<unknown> =>
    fetch(urlOf({ url }, path), { mode, signal: AbortSignal.timeout(2000) }).catch(() => false);
  if ((cause as Error | undefined)?.name === "TimeoutError" || (await answers("/server")))
    return blame("server.silent");
  if (await answers("/health")) return blame("server.origin");
  return blame((await answers("/health", "no-cors")) ? "server.foreign" : "server.unreachable");
}

/** Attributes of HTML's own that are not properties under the same name. Frameworks' have a dash or the like in theirs. */
const GLOBAL = /[^a-z]|^(class|is|tabindex|accesskey|exportparts|contenteditable|item\w+)$/;

/** Names in the console each attribute that means nothing here. It may be a framework's, so the visitor is not told. */
export function warnOfStrayAttributes(element: Element): void {
  for (const name of element.getAttributeNames()) {
    if (!(name in element || GLOBAL.test(name)))
      console.warn(`<battleship-game> has no attribute "${name}". It takes ${ATTRIBUTES.join(", ")}.`);
  }
}

/** Finds an attribute that was plainly meant as one of the element's own, such as `data-preset` or `game-id`. */
export function misnamedAttribute(names: readonly string[]): Phrase | undefined {
  for (const name of names) {
    const meant = name.replace(/^data-/, "").replace(/^game.?id$/, "game");
    if (name === "record") return trouble("attribute.record");
    // Pages have many reasons of their own to label an element with `data-name`.
    if (name !== "data-name" && ATTRIBUTES.includes(meant as never) && !names.includes(meant))
      return trouble("attribute.misnamed", { name, meant });
  }
  return undefined;
}
