import { isNode, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { describeIssue } from '../lab/scenario';
import { Mistake } from './mistakes';

export const filledText = z.string().trim().min(1);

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
    if (error) throw new Mistake(this.lineOfOffset(error.pos[0]), error.message);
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
    return new Mistake(this.lineAt(path), message);
  }

  lineAt(path: PropertyKey[]): number {
    const node = this.document.getIn(path, true);
    if (isNode(node) && node.range) return this.lineOfOffset(node.range[0]);
    return path.length === 0 ? this.fenceLine : this.lineAt(path.slice(0, -1));
  }

  private lineOfOffset(offset: number): number {
    return this.fenceLine + this.lines.linePos(offset).line;
  }
}
