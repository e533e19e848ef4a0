// The players whom the signed-in player has blocked.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { sameHandle } from "../../../competition/handles.ts";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { Confirm, Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useAction, useLoad } from "../ui/hooks.ts";
import { say } from "../words/say.ts";
import { Handle } from "./names.tsx";

interface Blocks {
  /** Absent until they have loaded. */
  readonly handles?: readonly string[];
  readonly error: string;
  change(how: "block" | "unblock", handle: string): void;
}

function useBlocks({ me }: SignedInPlayer): Blocks {
  const first = useLoad<readonly string[]>(async (show, signal) => show((await me.blocks({ signal })).handles), [me]);
  const [changed, setChanged] = useState<readonly string[]>();
  const { run, error } = useAction();
  return {
    handles: changed ?? first.value,
    error: first.error ? describeError(first.error) : error,
    change: (how, handle) =>
      run(async () => {
        await me[how](handle);
        setChanged((await me.blocks()).handles);
      }),
  };
}

/** For a profile. */
export function BlockSwitch({ player, handle }: { readonly player: SignedInPlayer; readonly handle: string }): VNode {
  const { handles, error, change } = useBlocks(player);
  const isBlocked = handles?.some((each) => sameHandle(each, handle));
  return (
    <div class="row">
      {isBlocked === false && (
        <Confirm label={say("block.block")} really={say("block.really")} onConfirm={() => change("block", handle)} />
      )}
      {isBlocked && (
        <button type="button" onClick={() => change("unblock", handle)}>
          {say("block.unblock")}
        </button>
      )}
      <p class="note" role="status">
        {isBlocked && say("block.note")}
      </p>
      <Problem>{error}</Problem>
    </div>
  );
}

export function BlockList({ player }: { readonly player: SignedInPlayer }): VNode {
  const { handles, error, change } = useBlocks(player);
  if (!handles?.length) return <Problem>{error}</Problem>;
  return (
    <section class="stack" aria-labelledby="blocks">
      <div>
        <h3 id="blocks">{say("block.title")}</h3>
        <p class="note">{say("block.note")}</p>
      </div>
      <ul class="card list">
        {handles.map((handle) => (
          <li key={handle}>
            <Handle handle={handle} />
            <button type="button" onClick={() => change("unblock", handle)}>
              {say("block.unblock")}
            </button>
          </li>
        ))}
      </ul>
      <Problem>{error}</Problem>
    </section>
  );
}
