import { useState } from "preact/hooks";
import { useAction } from "./hooks.ts";

interface Page<Row> {
  readonly rows: readonly Row[];
  readonly next: string | null;
}

interface Pages<Row> {
  readonly rows: readonly Row[];
  readonly error: string;
  /** Absent after the last page. */
  readonly showMore?: () => void;
}

/** A list that grows by a page at a time. Once it has grown it stands still, or a newer `first` would open a gap in it. */
export function usePages<Row>(first: Page<Row>, read: (next: string) => Promise<Page<Row>>): Pages<Row> {
  const [longer, setLonger] = useState<Page<Row>>();
  const { run, error } = useAction();
  const { rows, next } = longer ?? first;
  const grow = async (from: string): Promise<void> => {
    const page = await read(from);
    setLonger({ rows: [...rows, ...page.rows], next: page.next });
  };
  return { rows, error, showMore: next ? () => run(() => grow(next)) : undefined };
}
