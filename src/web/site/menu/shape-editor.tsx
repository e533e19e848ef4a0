import type { VNode } from "preact";
import { MAX_SHIPS } from "../../../domain/rules/rules.ts";
import { say } from "../words/say.ts";
import { type DrawnShape, padded } from "./own-rules.ts";

/** What each mark is called, and what a click turns it into. */
const MARKS: Readonly<Record<string, { readonly name: "water" | "ship" | "head"; readonly next: string }>> = {
  ".": { name: "water", next: "#" },
  "#": { name: "ship", next: "@" },
  "@": { name: "head", next: "." },
};
const FIRST_SHAPE: DrawnShape = { drawing: padded(["", ".#", ".#", ".##"]), count: "1" };

interface EditorProps {
  readonly shapes: readonly DrawnShape[];
  readonly onChange: (shapes: readonly DrawnShape[]) => void;
}

/** Ships that are not straight, each drawn by clicking the cells of a small square. */
export function ShapeEditor({ shapes, onChange }: EditorProps): VNode {
  const editor = ({ drawing, count }: DrawnShape, index: number): VNode => {
    const draw = (row: number, col: number): void => {
      const line = [...drawing[row]].with(col, MARKS[drawing[row][col]].next).join("");
      onChange(shapes.with(index, { drawing: drawing.with(row, line), count }));
    };
    return (
      <fieldset class="shape" key={index}>
        <legend>{say("form.shape", { number: index + 1 })}</legend>
        <div class="drawing">
          {drawing.flatMap((line, row) =>
            [...line].map((mark, col) => (
              <button
                type="button"
                key={`${row} ${col}`}
                class={MARKS[mark].name}
                aria-label={say(`form.mark.${MARKS[mark].name}`, { row: row + 1, col: col + 1 })}
                data-repeats
                onClick={() => draw(row, col)}
              />
            )),
          )}
        </div>
        <div class="stack">
          <label class="field">
            {say("form.shapeCount")}
            <input
              type="number"
              min={1}
              max={MAX_SHIPS}
              value={count}
              onInput={({ currentTarget }) => onChange(shapes.with(index, { drawing, count: currentTarget.value }))}
            />
          </label>
          <button type="button" onClick={() => onChange(shapes.toSpliced(index, 1))}>
            {say("form.removeShape")}
          </button>
        </div>
      </fieldset>
    );
  };
  return (
    <div class="stack">
      {shapes.length > 0 && (
        <>
          <div class="shapes">{shapes.map(editor)}</div>
          <p class="note">{say("form.shapeHelp")}</p>
        </>
      )}
      <button type="button" onClick={() => onChange([...shapes, FIRST_SHAPE])}>
        {say("form.addShape")}
      </button>
    </div>
  );
}
