// Where the text stands that was typed and has had no help yet, while the document changes around it.
import type * as vscode from "vscode";

/** Text that was typed in one go. */
export interface Run {
  start: number;
  end: number;
}

interface Change {
  version: number;
  parts: readonly vscode.TextDocumentContentChangeEvent[];
  isUndo: boolean;
}

/** A document's runs. News waits for its turn, since only later is it known which change was ours. */
export class Waiting {
  news: (Run | Change)[] = [];
  done = Promise.resolve();
  private runs: Run[] = [];
  private ownVersion: number | undefined;

  /** The oldest run, in the text as it is now. */
  next(): Run | undefined {
    this.takeNews(this.news.length);
    return this.runs[0];
  }

  finish(ownVersion?: number): void {
    // A key is heard of twice, as a change and then as a run. The second may have come meanwhile.
    const firstChange = this.news.findIndex((item) => "parts" in item);
    this.takeNews(firstChange < 0 ? this.news.length : firstChange);
    this.runs.shift();
    this.ownVersion = ownVersion;
  }

  private takeNews(count: number): void {
    for (const item of this.news.splice(0, count)) {
      if ("parts" in item) {
        this.follow(item);
      } else if (!this.runs.some((run) => run.start <= item.end && item.end <= run.end)) {
        this.runs.push(item);
      }
    }
  }

  private follow({ version, parts, isUndo }: Change): void {
    const isTyped =
      version !== this.ownVersion && parts.every((part) => !/\n[^]*\S/.test(part.text));
    const followed = this.runs.map((run) => ({
      start: moved(run.start, parts),
      end: moved(run.end, parts, isTyped),
    }));
    this.runs = followed.filter((run) => run.start < run.end && !isUndo);
  }
}

/** Where an offset is after a change. `passesText` puts it behind what was written right at it. */
export function moved(
  offset: number,
  parts: readonly vscode.TextDocumentContentChangeEvent[],
  passesText = false,
): number {
  let shift = 0;
  for (const { rangeOffset, rangeLength, text } of parts) {
    if (rangeOffset < offset || (rangeOffset === offset && passesText)) {
      const isInside = offset < rangeOffset + rangeLength && !passesText;
      shift += (isInside ? 0 : text.length) - Math.min(rangeLength, offset - rangeOffset);
    }
  }
  return offset + shift;
}
