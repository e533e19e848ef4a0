import type { VNode } from "preact";
import { useServer } from "../server.ts";
import { say } from "../words/say.ts";

/** On an open server anyone can register again, so there only some opponents count. */
export function HowToRank(): VNode {
  return <p class="note">{say(useServer().createKey ? "ranks.howClosed" : "ranks.how")}</p>;
}
