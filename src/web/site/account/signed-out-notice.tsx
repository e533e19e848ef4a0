import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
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
    <aside class="notice" aria-label="Signed out">
      <div class="card notable row spread" role="alert">
        <p>
          <strong>You are signed out of @{handle}.</strong>{" "}
          {refused && "Its key no longer works: it has been replaced, or the player has been deleted."}
        </p>
        <span class="row">
          {location.pathname !== "/account" && (
            <a class="button" href="/account">
              Sign in again
            </a>
          )}
          {refused && (
            <button type="button" onClick={() => signIn(refused)}>
              Retry the key
            </button>
          )}
          <button type="button" onClick={dismiss}>
            Dismiss
          </button>
        </span>
      </div>
    </aside>
  );
}
