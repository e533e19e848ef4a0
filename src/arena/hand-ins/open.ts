// Opens what a student handed in, and gives the code in it. This is how the folder's parts fit:
//
//   class-list.ts    Which of a command line's BOTs are hand-ins, and whose.
//   private-copy.ts  Copies a hand-in, or unpacks it, within limits. files.ts lists its files, without the clutter.
//   encodings.ts     Rewrites the sources that their compiler could not read.
//   find-code.ts     Finds the main file, and the sources that go with it.
import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { accept, type Result, refuse } from "../../domain/result.ts";
import type { HandIn } from "../programs/bot-spec.ts";
import { withOwnPaths } from "../programs/excerpt.ts";
import { type Code, languageOf, SCRIPT } from "../programs/languages.ts";
import { newScratchFolder } from "../programs/scratch.ts";
import { isMisencoded, rewriteAsUtf8 } from "./encodings.ts";
import { ownFilesIn } from "./files.ts";
import { findCode } from "./find-code.ts";
import { isPacked, PrivateCopy } from "./private-copy.ts";

/** A bot that is trusted runs where it lies, unless it has to be unpacked or its sources rewritten. */
export async function openHandIn(handIn: HandIn, isSandboxed: boolean): Promise<Result<Code>> {
  let root = handIn.type === "folder" ? handIn.folder : handIn.type === "file" ? dirname(handIn.file) : "";
  const filesIn = (folder: string): string[] => (handIn.type === "file" ? [basename(handIn.file)] : ownFilesIn(folder));
  try {
    if (isSandboxed || handIn.type === "uploads" || needsCopy(root, filesIn(root))) {
      root = newScratchFolder();
      const copy = new PrivateCopy(root);
      if (handIn.type === "folder") await copy.addFolder(handIn.folder);
      else
        await copy.addUploads(
          handIn.type === "file" ? [{ file: handIn.file, name: basename(handIn.file) }] : handIn.uploads,
        );
      for (const file of filesIn(root)) if (isMisencoded(join(root, file))) rewriteAsUtf8(join(root, file));
    }
    // Node names a file by its real path in a stack.
    root = realpathSync(root);
    if (handIn.type !== "file") return findCode(root, filesIn(root));
    const main = join(root, basename(handIn.file));
    return accept({
      language: languageOf(main) ?? SCRIPT,
      root,
      files: [main],
      ownFiles: [basename(main)],
      headerFolders: [],
      passedOver: [],
    });
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const detail = withOwnPaths(code ? `Its files cannot be read: ${message}` : message, [root, ...foldersOf(handIn)]);
    return refuse("invalid_request", detail.replace(/\.?$/, "."));
  }
}

function needsCopy(root: string, files: readonly string[]): boolean {
  return isPacked(files) || files.some((file) => isMisencoded(join(root, file)));
}

/** The folders that an error from the system may name, which are the teacher's. */
function foldersOf(handIn: HandIn): string[] {
  if (handIn.type === "uploads") return handIn.uploads.map(({ file }) => dirname(file));
  return [dirname(handIn.type === "file" ? handIn.file : handIn.folder)];
}
