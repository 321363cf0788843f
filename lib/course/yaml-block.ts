import { isNode, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { describeIssue } from '../lab/scenario';
import { Mistake } from './mistakes';

/** YAML inside a lesson, whose mistakes are reported at the lesson's own line numbers. */
export class YamlBlock {
  readonly value: unknown;
  private readonly lines = new LineCounter();
  private readonly document;

  /** @param fenceLine the line of the opening fence, just above the YAML */
  constructor(
    text: string,
    private readonly fenceLine: number,
  ) {
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false });
    const [error] = this.document.errors;
    if (error) throw new Mistake(this.lineAt(error.pos[0]), error.message);
    this.value = this.document.toJS();
  }

  parse<Value>(schema: z.ZodType<Value>, input: unknown = this.value): Value {
    const { data, error } = schema.safeParse(input);
    const issue = error?.issues[0];
    if (!issue) return data as Value;
    const strayKey = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
    throw this.mistakeAt([...issue.path, ...strayKey], describeIssue(issue));
  }

  mistakeAt(path: PropertyKey[], message: string): Mistake {
    const node = this.document.getIn(path, true);
    if (isNode(node) && node.range) return new Mistake(this.lineAt(node.range[0]), message);
    if (path.length === 0) return new Mistake(this.fenceLine, message);
    return this.mistakeAt(path.slice(0, -1), message);
  }

  private lineAt(offset: number): number {
    return this.fenceLine + this.lines.linePos(offset).line;
  }
}
