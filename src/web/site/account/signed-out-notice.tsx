import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { say } from "../words/say.ts";
import { forgetRefused, signIn, useKeyWatch, useRefused, useSignedIn } from "./signed-in.ts";

/** Tells the visitor, on any page, that they have been signed out: here, in another tab, or by the server. */
export function SignedOutNotice(): VNode | null {
  const player = useSignedIn();
  const refused = useRefused();
  const [lastHandle, setLastHandle] = useState<string>();
  useKeyWatch(player);
  useEffect(() => {
    if (player) setLastHandle(player.handle);
  }, [player]);

  const handle = refused?.handle ?? lastHandle;
  if (player || !handle) return null;
  const dismiss = (): void => {
    setLastHandle(undefined);
    forgetRefused();
  };
  return (
    <aside class="notice" aria-label={say("account.signedOut")}>
      <div class="card notable row spread" role="alert">
        <p>
          <strong>{say("account.signedOutOf", { handle: `@${handle}` })}</strong> {refused && say("account.keyGone")}
        </p>
        <span class="row">
          {location.pathname !== "/account" && (
            <a class="button" href="/account">
              {say("account.signInAgain")}
            </a>
          )}
          {refused && (
            <button type="button" onClick={() => signIn(refused)}>
              {say("account.retryKey")}
            </button>
          )}
          <button type="button" onClick={dismiss}>
            {say("site.dismiss")}
          </button>
        </span>
      </div>
    </aside>
  );
}
