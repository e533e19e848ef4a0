// The PNG container, for an image of up to sixteen colours.

export interface PaletteImage {
  /** It must be even, since two pixels share a byte. */
  readonly width: number;
  readonly height: number;
  /** Colours as `#rrggbb`. Pixels that are not drawn have the first. */
  readonly palette: readonly string[];
}

/** Writes a run of pixels, two to a byte, from an even `x`. */
export type PutPixels = (x: number, y: number, pixels: Uint8Array) => void;

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const BITS_PER_PIXEL = 4;
const PALETTE_COLOR_TYPE = 3;

const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

export async function encodePng(
  { width, height, palette }: PaletteImage,
  draw: (put: PutPixels) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  // Each line begins with a byte that names its filter, and zero is none.
  const lineBytes = 1 + width / 2;
  const lines = new Uint8Array(lineBytes * height);
  draw((x, y, pixels) => lines.set(pixels, y * lineBytes + 1 + x / 2));
  const deflated = new Blob([lines]).stream().pipeThrough(new CompressionStream("deflate"));
  const colors = palette.flatMap((color) => bytesOf(Number.parseInt(color.slice(1), 16)).slice(1));
  return new Uint8Array([
    ...SIGNATURE,
    ...chunk("IHDR", [...bytesOf(width), ...bytesOf(height), BITS_PER_PIXEL, PALETTE_COLOR_TYPE, 0, 0, 0]),
    ...chunk("PLTE", colors),
    ...chunk("IDAT", [...new Uint8Array(await new Response(deflated).arrayBuffer())]),
    ...chunk("IEND", []),
  ]);
}

function chunk(type: string, data: readonly number[]): number[] {
  const body = [...new TextEncoder().encode(type), ...data];
  const crc = body.reduce((sum, byte) => CRC_TABLE[(sum ^ byte) & 0xff] ^ (sum >>> 8), -1);
  return [...bytesOf(data.length), ...body, ...bytesOf(~crc)];
}

/** Four bytes, the most significant first. */
function bytesOf(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);
}
