import type { Node } from 'mdast';

/** Something wrong at one line of the lesson being read. */
export class Mistake extends Error {
  readonly line: number;

  constructor(where: Node | number, message: string) {
    super(message);
    this.line = typeof where === 'number' ? where : lineOf(where);
  }
}

export function lineOf(node: Node): number {
  return node.position?.start.line ?? 1;
}

/** Gathers every mistake in the course, so that an author can fix them all in one go. */
export class MistakeList {
  private readonly lines: string[] = [];

  add(file: string, line: number, message: string): void {
    this.lines.push(`${file}:${line}: ${message}`);
  }

  attempt<Result>(file: string, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      this.add(file, error.line, error.message);
      return undefined;
    }
  }

  throwIfAny(): void {
    if (this.lines.length === 0) return;
    const error = new Error(`The course has mistakes:\n${this.lines.join('\n')}`);
    // The author needs the lesson's lines, not ours.
    error.stack = error.message;
    throw error;
  }
}
