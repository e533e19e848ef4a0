// Which element of a page a link or a stored seat belongs to.
import { formatFragment, type Link, parseFragment } from "../../client/game/link.ts";

/** Its id, or else its order, after those of the elements whose shadow roots it is in. */
function slotOf(element: Element): string {
  const root = element.getRootNode() as ShadowRoot;
  const own = element.id || String([...root.querySelectorAll(element.localName)].indexOf(element));
  return root.host ? `${root.host.localName}.${slotOf(root.host)}.${own}` : own;
}

/** The game that the page's address names for this element. A link without a slot is for the first. */
export function linkFor(element: Element): Link | undefined {
  const link = parseFragment(location.hash);
  const isMeant = link?.slot
    ? [slotOf(element), element.id].includes(link.slot)
    : element === document.querySelector("battleship-game");
  return isMeant ? link : undefined;
}

/** Without a link, the page's own address. */
export function addressOf(element: Element, link?: Link): string {
  const slot = slotOf(element);
  return location.href.split("#")[0] + (link ? formatFragment({ ...link, slot: slot === "0" ? undefined : slot }) : "");
}

/** Changes or removes the link in the address bar, if there is one for this element. */
export function replaceLink(element: Element, link?: Link): void {
  if (linkFor(element)) history.replaceState(history.state, "", addressOf(element, link));
}

/** The page and the element on it, as today's bookmarks spell them and as those of the first format do. */
export function homesOf(element: Element): { home: string; oldHome: string[] } {
  const { pathname, search } = location;
  const slot = slotOf(element);
  return {
    home: `${pathname}${search}#${slot}`,
    oldHome: [pathname, element === document.querySelector("battleship-game") ? "" : slot],
  };
}

/** A query may hold a visitor's secrets, so it is shared only where the page gives it: in `asked`, or as its canonical link. */
export function addressToShare(asked?: string): string {
  const address = asked?.trim() || document.querySelector<HTMLLinkElement>("link[rel=canonical]")?.href;
  const plain = location.href.split(/[?#]/)[0];
  return address && URL.canParse(address, plain) ? new URL(address, plain).href : plain;
}
