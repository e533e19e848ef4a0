// The part for games between two people: offering a quick match or an invite, waiting, and links to copy.

import type { MatchRequest } from "../../../client/index.ts";
import { isUserHandle } from "../../../competition/handles.ts";
import { describeRules, nameOf } from "../../../domain/words/describe.ts";
import { addressOf } from "../../element/page-address.ts";
import type { Say } from "../../element/say.ts";
import { NAME, recall } from "../../element/seat-storage.ts";
import type { Session } from "../../element/session.ts";
import type { Stage } from "../../element/stage.ts";
import { button, type Child, h, type Markup, PRIMARY } from "../../views/dom.ts";
import { fleetPicture } from "../../views/fleet-picture.ts";
import type { Frame } from "../../views/frame.ts";
import type { QrCode } from "../../views/qr.ts";
import { sayWithName, statusBox } from "../../views/status-box.ts";
import { modeName, presetName } from "../../views/words.ts";
import { copy } from "../clipboard.ts";

export { MEETING_STRINGS as strings } from "../../element/strings.ts";
export { companyView, latestPhrase } from "./company.ts";
export { join, offerInvite, offerMatch, search } from "./meet.ts";
export { default as styles } from "./meeting.css";

export function matchView(request: MatchRequest, { say, stage }: Frame): Child[] {
  return [
    statusBox([say("match.headline", { mode: presetName(request.preset ?? "classic", say) }), say("match.offer")]),
    h(
      "div.actions",
      {},
      button(say("match.find"), () => stage.search(request), PRIMARY),
    ),
  ];
}

/** `trouble` says why the visitor's last try to join was refused. */
export function offerView(
  { game, join }: NonNullable<Stage["offer"]>,
  { say, stage }: Frame,
  trouble?: string,
): Child[] {
  const { handle } = stage.server.seating;
  const { rules, rated, challenge } = game;
  const headline = sayWithName(say, "invite.headline", nameOf(game, 0, say));
  if ((rated || challenge) && !handle)
    return [
      statusBox([
        headline,
        say(challenge ? "invite.signInChallenge" : "invite.signInRated", {
          name: challenge && nameOfPlayer(challenge, stage),
        }),
      ]),
    ];
  const { rows, cols, ships } = rules;
  const terms = [
    say("invite.mode", {
      mode: modeName(game, say),
      count: ships.length,
      rows,
      cols,
    }),
    rated && say("invite.rated"),
    describeRules(game, say),
  ];
  const onsubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    join((event.target as Element).querySelector("input")?.value ?? "");
  };
  const input = h("input", { value: recall<string>(NAME) ?? "", maxlength: 40, autocomplete: "nickname" });
  return [
    statusBox([headline, trouble ?? terms.filter(Boolean).join(" ")]),
    h("div.fleet", {}, fleetPicture(rules)),
    h(
      "form.actions",
      { onsubmit },
      !handle && h("label", {}, say("invite.name"), input),
      h("button.primary", {}, say("invite.join")),
    ),
  ];
}

/** Before play: whom the game waits for, and a sentence about the other side that holds while you place your ships too. */
export function waitingStatus({ game, saved }: Session, { say, stage }: Frame): [Child | Child[], string?] | undefined {
  const { you, status, challenge, opponent } = game;
  if (opponent !== "human") return undefined;
  if (status === "placing") {
    if (you === null) return [say("waiting.fleets")];
    const name = nameOf(game, 1 - you, say);
    return [sayWithName(say, "waiting.fleet", name), say("waiting.company", { name })];
  }
  if (saved.isSearch) return [say("match.searching"), say("match.mode", { mode: modeName(game, say) })];
  const headline = challenge ? sayWithName(say, "waiting.for", nameOfPlayer(challenge, stage)) : say("waiting.anyone");
  if (game.listed) return [headline, say("waiting.listed")];
  return you === null ? [headline, say("waiting.notInvited")] : [headline];
}

/** The link for a host to send. */
export function inviteView(session: Session, { say, stage }: Frame): Child {
  const { id, challenge, status } = session.game;
  const { invite } = session.saved;
  if (status !== "waiting" || !invite || challenge) return null;
  const link = addressOf(stage.element, { id, invite });
  const onfocus = ({ target }: Event): void => (target as HTMLInputElement).select();
  return h(
    "div.invite",
    {},
    h(
      "div.actions",
      {},
      h("label", {}, say("invite.send"), h("input", { readonly: true, dir: "ltr", value: link, onfocus })),
      copyButton(session, say("invite.copy"), link),
    ),
    qrView(session, link, say),
  );
}

const qrCodes = new WeakMap<Session, QrCode>();

/** What draws the code is downloaded when the visitor opens this. */
function qrView(session: Session, link: string, say: Say): Markup {
  const code = qrCodes.get(session);
  const ontoggle = (): unknown =>
    import("../../views/qr.ts").then(
      ({ qrCode }) => session.change(() => qrCodes.set(session, qrCode(link))),
      () => session.change(() => (session.notice = { key: "error.part" })),
    );
  const props = { role: "img", "aria-label": say("invite.qr"), "shape-rendering": "crispEdges" };
  return h(
    "details.qr",
    { ontoggle },
    h("summary.note", {}, say("invite.qr")),
    code && h("svg", { ...props, viewBox: code.viewBox }, h("path", { d: code.path })),
  );
}

export function meetingButtons(session: Session, { say, stage }: Frame): Child {
  const { id, you, status, opponent, seats } = session.game;
  if (opponent !== "human" || status === "finished" || session.conceding || !session.source) return null;
  if (status !== "waiting")
    return (
      (you === null || seats[you]?.board) && copyButton(session, say("link.watch"), addressOf(stage.element, { id }))
    );
  const label = say(session.saved.isSearch ? "match.stop" : "waiting.cancel");
  return you !== null && button(label, () => session.send((seat) => seat.cancel()));
}

function copyButton(session: Session, label: string, link: string): Markup {
  return button(label, async () => {
    const key = (await copy(link)) ? "link.copied" : "link.copyByHand";
    session.change(() => (session.notice = { key, slots: { link } }));
  });
}

/** Anyone can give their seat any name, so a player's board bears their handle. An app's user has the name that the app gave. */
export function playerTitle(name: string, handle: string, say: Say): Markup {
  const title = say("board.player");
  return isUserHandle(handle) ? h("bdi", { title }, name) : h("bdi.handle", { title, dir: "ltr" }, handle);
}

const playerNames = new Map<string, string>();

/** A challenge names its player only by handle, which stands in until their profile has been read. */
function nameOfPlayer(handle: string, { server, host }: Stage): string {
  const id = `${server.shelf} ${handle}`;
  if (!playerNames.has(id)) {
    playerNames.set(id, handle);
    server.call("GET /players/{handle}", { params: [handle] }).then(
      ({ player }) => playerNames.set(id, player.name) && host.changed(),
      () => {},
    );
  }
  return playerNames.get(id) ?? handle;
}
