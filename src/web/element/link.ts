import { formatFragment, type Link, parseFragment } from "../../client/link.ts";

/** The game that the page's address names for one element. `slot` is empty for the first. */
export function readLink(slot: string): Link | undefined {
  const link = parseFragment(location.hash);
  return (link?.slot ?? "") === slot ? link : undefined;
}

export function formatLink(link: Link, slot: string): string {
  return location.href.split("#")[0] + formatFragment({ ...link, slot });
}
