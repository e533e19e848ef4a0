import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { savedSeat } from "../../element/seat-storage.ts";
import { CopyField } from "../ui/controls.tsx";
import { QrCode } from "../ui/qr-code.tsx";
import { say } from "../words/say.ts";
import { seatHref } from "./screen.ts";

/** A link that carries the visitor's seat. It is a secret, so it is drawn only when it is asked for. */
export function OtherDevice({ id }: { readonly id: string }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const { token } = savedSeat(location.origin, id);
  if (!token) return null;
  const link = location.origin + seatHref(id, token);
  return (
    <details class="other-device" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{say("device.title")}</summary>
      {isOpen && (
        <div class="card stack">
          <p>{say("device.warning")}</p>
          <QrCode text={link} label={say("device.code")} />
          <CopyField label={say("device.link")} value={link} />
        </div>
      )}
    </details>
  );
}
