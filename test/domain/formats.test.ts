import { crc32, inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { PICTURE_COLORS } from "../../src/domain/format/picture.ts";
import { formatPngBoard } from "../../src/domain/format/png-board.ts";
import { formatBoard } from "../../src/domain/index.ts";
import { times } from "../support/examples.ts";

const BOARD = {
  grid: ["X~-.", "~~?.", "~~~~"],
  ships: [
    { name: "Sloop", size: 2, sunk: false, cells: ["A1", "B2"] },
    { name: "Raft", size: 1, sunk: true, cells: ["A3"] },
  ],
};

test.each([
  ["marks", {}, "  A B C D\n1 X ~ - .\n2 ~ # ? .\n3 # ~ ~ ~\n"],
  ["letters", {}, "H W W W\nW S ? W\nR W W W\n"],
  ["emoji", { land: ["D1"] }, "💥🟦⚪🟩\n🟦🚢❓🔹\n🚢🟦🟦🟦\n"],
  ["emoji", { labels: true }, "⬛🇦\u200b🇧\u200b🇨\u200b🇩\n1️⃣💥🟦⚪🔹\n2️⃣🟦🚢❓🔹\n3️⃣🚢🟦🟦🟦\n"],
])("a board in the %s style with %j", (style, options, text) => expect(formatBoard(BOARD, style, options)).toBe(text));

test.each([10, 15])("labelled emoji line up on a board of %i rows", (side) => {
  const lines = formatBoard({ grid: times(side, () => "~".repeat(side)), ships: [] }, "emoji", { labels: true });
  const widths = lines
    .trimEnd()
    .split("\n")
    .map((line) => [...new Intl.Segmenter().segment(line)].filter(({ segment }) => segment !== "\u200b").length);
  expect(new Set(widths)).toEqual(new Set([side === 10 ? 11 : 17]));
});

test("a PNG is well formed, and has each mark in its cell", async () => {
  const png = Buffer.from(await formatPngBoard(BOARD, ["D1"]));
  const chunks = {};
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
    const end = at + 8 + png.readUInt32BE(at);
    expect(png.readUInt32BE(end)).toBe(crc32(png.subarray(at + 4, end)));
    chunks[png.toString("latin1", at + 4, at + 8)] = png.subarray(at + 8, end);
  }
  const [pixels, lineBytes] = [inflateSync(chunks.IDAT), chunks.IHDR.readUInt32BE(0) / 2 + 1];
  expect(pixels).toHaveLength(lineBytes * chunks.IHDR.readUInt32BE(4));
  const colorAt = (row, col) => {
    const index = pixels[(row * 32 + 48) * lineBytes + 1 + (col * 32 + 48) / 2] >> 4;
    const color = `#${chunks.PLTE.toString("hex", index * 3, index * 3 + 3)}`;
    return Object.keys(PICTURE_COLORS).find((name) => PICTURE_COLORS[name] === color);
  };
  expect(times(3, (row) => times(4, (col) => colorAt(row, col)).join(" "))).toEqual([
    "hit water miss land",
    "water hull unknown miss",
    "wreck water water water",
  ]);
  expect(colorAt(0.5, 0.5)).toBe("hull");
});

test("the largest board, full of marks, is a PNG of under 15 KB", async () => {
  const grid = times(26, (row) =>
    times(26, (col) => "X-~?."[(row * row * 7 + col * col * 3 + row * col) % 5]).join(""),
  );
  expect((await formatPngBoard({ grid, ships: [] })).length).toBeLessThan(15_000);
});
