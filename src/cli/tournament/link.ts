import { type Link, parseTournamentFragment } from "../../client/game/link.ts";
import { serverOf } from "../account/sign-in.ts";
import { parseUrl, UsageError } from "../arguments.ts";

export interface TournamentLink extends Link {
  readonly url: string;
}

/** A link to a tournament's page, or its bare id. `url` overrides the link's server. */
export function parseTournamentLink(option: string, input: string, url: string | undefined): TournamentLink {
  // A shell on Windows leaves single quotes on, and a chat may have escaped the ampersand.
  const text = input
    .trim()
    .replace(/^['"<](.*)['">]$/, "$1")
    .replace("&amp;", "&");
  if (/^[0-9a-f]{64}$/.test(text)) return { id: text, url: serverOf(url) };
  const { origin, pathname, hash } = parseUrl(option, text);
  const link = parseTournamentFragment(hash);
  if (link) return { ...link, url: url ?? origin + pathname.replace(/(\/tournament)?\/*$/, "") };
  throw new UsageError(
    `${option} takes a tournament's whole link, in quotes, as in 'https://HOST/tournament#id=…&invite=…'.`,
  );
}
