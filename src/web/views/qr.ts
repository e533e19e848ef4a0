import { encode } from "uqr";

/** The light margin that a scanner needs, in modules. */
const MARGIN = 4;

export interface QrCode {
  readonly viewBox: string;
  /** The dark modules, as the `d` of an SVG path. Draw it in black on white, also in a dark theme. */
  readonly path: string;
}

/** It takes about 4 KB, so a page loads this file only when it shows a code. */
export function qrCode(text: string): QrCode {
  const { data, size } = encode(text, { border: MARGIN });
  const modules = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return { viewBox: `0 0 ${size} ${size}`, path: modules.join("") };
}
