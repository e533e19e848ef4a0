// The part for errors that are rare: their sentences, why a server did not answer, and mistakes in the attributes' names.

import type { BattleshipError } from "../../client/index.ts";
import { urlOf } from "../../client/transport/transport.ts";
import { ATTRIBUTES } from "../element/attributes.ts";
import { linkFor } from "../element/page-address.ts";
import type { Phrase } from "../element/say.ts";
import type { Stage } from "../element/stage.ts";
import type { StringKey } from "../element/strings.ts";
import { trouble } from "../element/trouble.ts";

export { ERROR_STRINGS as strings } from "../element/strings.ts";

/** Finds the cause of an error where the client's words do not give it. */
export async function diagnose(error: BattleshipError, stage: Stage, url: string): Promise<Phrase | undefined> {
  const { code, status, cause } = error;
  if ("key" in error) return undefined;
  if (code === "unauthorized") {
    if (stage.attributes.token) return trouble("attribute.token", {}, code);
    if (stage.attributes.game || linkFor(stage.element)) return undefined;
    await stage.askServer().catch(() => {});
    return stage.mayCreate ? undefined : trouble("error.createKey", {}, code);
  }
  if (code !== "unreachable") return undefined;
  const blame = (key: StringKey): Phrase => trouble(key, { url, status, origin: location.origin }, code);
  if (status >= 500) return blame("server.proxy");
  // Where the page names no server, `url` is only where the script came from.
  if (status) return stage.attributes.api ? blame("server.foreign") : trouble("attribute.noApi", { url });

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
      console.warn(
        `<battleship-game> has no attribute "${name}". It takes ${ATTRIBUTES.filter((each) => each !== "playerkey").join(", ")}.`,
      );
  }
}

/** Finds an attribute that was plainly meant as one of the element's own, such as `data-preset` or `game-id`. */
export function misnamedAttribute(names: readonly string[]): Phrase | undefined {
  for (const name of names) {
    const meant = name.replace(/^data-/, "").replace(/^game.?id$/, "game");
    if (name === "record") return trouble("attribute.record");
    if (name === "token" && !names.includes("game")) return trouble("attribute.token");
    // Pages have many reasons of their own to label an element with `data-name` and the like.
    if (
      !/^data-(name|token|sound|rated|share-url)$/.test(name) &&
      ATTRIBUTES.includes(meant as never) &&
      !names.includes(meant)
    )
      return trouble("attribute.misnamed", { name, meant });
  }
  return undefined;
}
