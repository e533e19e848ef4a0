import type { VNode } from "preact";
import type { QrCode as Code } from "../../views/qr.ts";
import { useLoad } from "./hooks.ts";

/** It is black on white in a dark theme too, since some scanners read nothing else. Its holder sets its width. */
export function QrCode({ text, label }: { readonly text: string; readonly label: string }): VNode {
  const { value } = useLoad<Code>(async (show) => show((await import("../../views/qr.ts")).qrCode(text)), [text]);
  return (
    <svg
      class="qr-code"
      role="img"
      aria-label={label}
      viewBox={value?.viewBox ?? "0 0 1 1"}
      shape-rendering="crispEdges"
    >
      <rect width="100%" height="100%" fill="#fff" />
      <path d={value?.path} fill="#000" />
    </svg>
  );
}
