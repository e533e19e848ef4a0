// Who is here and who is watching, and the phrases that two people can say to each other.
import { MAX_PHRASES, PHRASES } from "../../../domain/game/phrases.ts";
import { nameOf } from "../../../domain/words/describe.ts";
import type { Say } from "../../element/say.ts";
import type { Session } from "../../element/session.ts";
import { phraseOf } from "../../element/trouble.ts";
import { button, type Child, h, type Markup } from "../../views/dom.ts";
import { sayOfSeat, sayWithName } from "../../views/status-box.ts";
import { isMuted, mute, type Said } from "./phrases.ts";

export function companyView(session: Session, say: Say): Child {
  const { game, source } = session;
  if (game.opponent !== "human" || game.seats.includes(null) || !source) return null;
  return h("div.company", {}, presenceView(session, say), game.you !== null && phrasesView(session, say));
}

/** While our own connection is down, nothing is known of the others'. */
function presenceView({ game, presence, outage }: Session, say: Say): Markup {
  const known = outage ? undefined : presence;
  const seats = known?.seats.map(
    (isHere, seat) =>
      seat !== game.you &&
      h(
        "span",
        { class: isHere ? "here" : "away" },
        sayWithName(say, isHere ? "presence.here" : "presence.away", nameOf(game, seat, say)),
      ),
  );
  const count = known?.spectators ?? 0;
  return h("p.note", { part: "presence" }, seats, count > 0 && h("span", {}, say("presence.watching", { count })));
}

function phrasesView(session: Session, say: Say): Markup {
  const { game, events, source } = session;
  const isSpent = events.filter((event) => event.type === "said" && event.seat === game.you).length >= MAX_PHRASES;
  const isOff = isMuted();
  // A phrase does not go through `send`, since it must not hold up a shot.
  const speak = (phrase: Said["phrase"]): unknown =>
    source?.seat.say(phrase).then(
      (reply) => session.catchUp(reply.game.version),
      (error) => session.change(() => (session.notice = phraseOf(error))),
    );
  return h(
    "div.actions.phrases",
    { part: "phrases", role: "group", "aria-label": say("phrases.title") },
    PHRASES.map((phrase) => !isOff && button(say(`phrase.${phrase}`), () => speak(phrase), { disabled: isSpent })),
    button(say(isOff ? "phrases.unmute" : "phrases.mute"), () => mute(!isOff), { key: "mute", class: "mute" }),
  );
}

/** A phrase stands in the status, where it is seen and announced, until something else happens. */
export function latestPhrase({ game, events }: Session, say: Say): Child {
  const last = events.at(-1);
  if (last?.type !== "said" || isMuted()) return null;
  return h("span.phrase", {}, sayOfSeat(say, "said", game, last.seat, { phrase: say(`phrase.${last.phrase}`) }), " ");
}
