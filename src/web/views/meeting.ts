// The part for games between two people: offering a quick match or an invite, waiting, and links to copy.
import type { GameView, MatchRequest } from "../../client/index.ts";
import { describeRules, nameOf } from "../../domain/words/describe.ts";
import type { Say } from "../element/say.ts";
import type { Session } from "../element/session.ts";
import { button, type Child, h, type Markup, PRIMARY } from "./dom.ts";
import { fleetPicture } from "./fleet-picture.ts";
import type { Frame } from "./frame.ts";
import { sayWithName, statusBox } from "./status-box.ts";
import { modeName, presetName } from "./words.ts";

export { join, offerInvite, offerMatch, search } from "../element/meet.ts";
export { MEETING_STRINGS as strings } from "../element/strings.ts";
export { default as styles } from "./meeting.css";

interface Offer {
  readonly game: GameView;
  /** The signed-in player's. */
  readonly handle?: string;
  /** What the visitor last called themselves. */
  readonly name?: string;
  /** Why their last try to join was refused. */
  readonly trouble?: string;
  join(name: string): void;
}

export function matchView(request: MatchRequest, { say, search }: Frame): Child[] {
  return [
    statusBox([say("match.headline", { mode: presetName(request.preset ?? "classic", say) }), say("match.offer")]),
    h(
      "div.actions",
      {},
      button(say("match.find"), () => search(request), PRIMARY),
    ),
  ];
}

export function offerView({ game, handle, name = "", trouble, join }: Offer, say: Say): Child[] {
  const { rules, rated, challenge } = game;
  const headline = sayWithName(say, "invite.headline", nameOf(game, 0, say));
  if ((rated || challenge) && !handle)
    return [
      statusBox([headline, say(challenge ? "invite.signInChallenge" : "invite.signInRated", { name: challenge })]),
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
  const input = h("input", { value: name, maxlength: 40, autocomplete: "nickname" });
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
export function waitingStatus({ game, saved }: Session, say: Say): [Child | Child[], string?] | undefined {
  const { you, status, challenge, opponent } = game;
  if (opponent !== "human") return undefined;
  if (status === "placing") {
    if (you === null) return [say("waiting.fleets")];
    const name = nameOf(game, 1 - you, say);
    return [sayWithName(say, "waiting.fleet", name), say("waiting.company", { name })];
  }
  if (saved.isSearch) return [say("match.searching"), say("match.mode", { mode: modeName(game, say) })];
  const headline = challenge ? sayWithName(say, "waiting.for", challenge) : say("waiting.anyone");
  return you === null ? [headline, say("waiting.notInvited")] : [headline];
}

/** The link for a host to send. */
export function inviteView(session: Session, { say, linkTo }: Frame): Child {
  const { id, challenge, status } = session.game;
  const { invite } = session.saved;
  if (status !== "waiting" || !invite || challenge) return null;
  const link = linkTo({ id, invite });
  const onfocus = ({ target }: Event): void => (target as HTMLInputElement).select();
  return h(
    "div.actions",
    {},
    h("label", {}, say("invite.send"), h("input", { readonly: true, value: link, onfocus })),
    copyButton(session, say("invite.copy"), link),
  );
}

export function meetingButtons(session: Session, { say, linkTo }: Frame): Child {
  const { id, you, status, opponent, seats } = session.game;
  if (opponent !== "human" || status === "finished" || session.conceding || !session.source) return null;
  if (status !== "waiting")
    return (you === null || seats[you]?.board) && copyButton(session, say("link.watch"), linkTo({ id }));
  const label = say(session.saved.isSearch ? "match.stop" : "waiting.cancel");
  return you !== null && button(label, () => session.send((seat) => seat.cancel()));
}

function copyButton(session: Session, label: string, link: string): Markup {
  return button(label, async () => {
    // A page served over plain HTTP has no clipboard.
    const copy = async (): Promise<void> => navigator.clipboard.writeText(link);
    const key = await copy().then(
      () => "link.copied" as const,
      () => "link.copyByHand" as const,
    );
    session.change(() => (session.notice = { key, slots: { link } }));
  });
}
