import type { VNode } from "preact";
import { useServer } from "../server.ts";
import { say } from "../words/say.ts";

/** What a closed server shows a visitor in place of a way to start a game. */
export function MembersOnly(): VNode {
  return (
    <p class="card">
      {say("menu.membersOnly")} {useServer().players && <a href="/account">{say("menu.becomeMember")}</a>}
    </p>
  );
}
