import { EXERCISE_NAMES, EXERCISES, numberOf, type ExerciseName } from '../../../check/exercises';
import { formatMoment, type Moment } from '../../../check/report';
import type { Result } from './results';
import { asPlainText } from './worker-output';

const WIDEST_COLUMNS = 100;
const TIME_COLUMNS = 8;
const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

/** Prints a check for a person to read. */
export class Terminal {
  constructor(private readonly stream: NodeJS.WriteStream) {}

  say(line = ''): void {
    this.stream.write(`${line}\n`);
  }

  showOutput(text: string): void {
    this.stream.write(this.styled('dim', asPlainText(text)));
  }

  showHeading(exercise: ExerciseName, pageUrl: string | null): void {
    const heading = `Exercise ${numberOf(exercise)} of ${EXERCISE_NAMES.length}: ${EXERCISES[exercise].title}`;
    this.say(`\n${this.styled('bold', heading)}`);
    if (pageUrl) this.say(this.styled('dim', `Follow it at ${pageUrl}`));
  }

  showMoment({ atMs, text }: Moment): void {
    const time = this.styled('dim', formatMoment(atMs).padStart(TIME_COLUMNS));
    this.say(`${time}  ${this.wrapped(text, TIME_COLUMNS + 2).trimStart()}`);
  }

  showStagePassed(exercise: ExerciseName, { text }: Moment): void {
    const titles = EXERCISES[exercise].stages?.map(({ title }) => title) ?? [];
    this.say(
      this.styled('green', `✓ Stage ${titles.indexOf(text) + 1} of ${titles.length}: ${text}`),
    );
  }

  showNote(text: string): void {
    this.say(this.wrapped(text));
  }

  /** @param siteUrl null if no course is running */
  showResult(result: Result, siteUrl: string | null): void {
    const linkTo = (path = ''): string => (siteUrl ? siteUrl + path : `${path}, in the course`);
    if (result.outcome === 'pass') {
      this.say(this.styled('green', `✓ Passed in ${formatMoment(result.seconds * 1_000)}`));
      for (const finding of result.findings) this.say(this.wrapped(finding));
      return;
    }
    if (result.outcome === 'unjudged') {
      this.showObstacle(result.reason);
      return this.showWorkerOutput(result);
    }
    this.say(`\n${this.styled('red', `✗ Failed the rule “${result.ruleText}”`)}`);
    this.say(this.wrapped(result.finding));
    if (result.story.length > 0) this.showTitle('One mail’s story');
    for (const moment of result.story) this.showMoment(moment);
    if (result.cause) {
      this.showTitle('Likely cause');
      this.say(this.wrapped(result.cause));
    }
    this.say(`\n  Lesson  ${linkTo(result.lesson)}`);
    this.say(`  Hints   ${linkTo(`/exercises/${result.exercise}#hints`)}`);
    this.showWorkerOutput(result);
  }

  showObstacle(reason: string): void {
    this.say(`${this.styled('yellow', '! Could not judge.')} ${asPlainText(reason)}`);
  }

  private showWorkerOutput({ output = [], outputFile }: Result): void {
    if (output.length === 0) return;
    this.showTitle('The end of the worker’s own output');
    for (const line of output) this.say(`  ${this.styled('dim', line)}`);
    if (outputFile) this.say(`  The rest is in ${outputFile}`);
  }

  private showTitle(title: string): void {
    this.say(`\n  ${this.styled('bold', title)}`);
  }

  private wrapped(text: string, indent = 2): string {
    const plain = asPlainText(text);
    // A file or a pipe gets whole lines, which can be searched.
    const width = Math.max(20, Math.min(this.stream.columns, WIDEST_COLUMNS) - indent);
    const lines = this.stream.isTTY
      ? plain.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, 'g'))
      : [plain];
    return (lines ?? []).map((line) => ' '.repeat(indent) + line).join('\n');
  }

  private styled(style: keyof typeof STYLES, text: string): string {
    return this.stream.isTTY && this.stream.hasColors()
      ? `\x1b[${STYLES[style]}m${text}\x1b[0m`
      : text;
  }
}
