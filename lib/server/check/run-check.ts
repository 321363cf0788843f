import { setTimeout as delay } from 'node:timers/promises';
import { sort } from 'd3-array';
import type { ExerciseName } from '../../check/exercises';
import type { CallTick, CheckReport, Moment, Verdict } from '../../check/report';
import { reasonForFailure } from '../kafka/causes';
import { Inspector } from '../kafka/inspector';
import type { ServerDelay } from '../meter/server-delay';
import { nowMs } from '../meter/clock';
import { Scope } from '../kafka/scope';
import { Check, type Conditions } from './check';
import type { WorkerProgram } from './copy';
import { SCRIPTS } from './exercises';
import { PARTITIONS } from './mailroom';
import { BrokenRule, CannotJudge } from './outcomes';
import { sweep } from './sweep';
import type { SweeperLink } from './sweeper-link';
import { Timeline } from './timeline';

const REPORT_EVERY_MS = 250;
/** More ticks than this cannot be told apart in a picture. */
const MAX_TICKS = 2_000;
/** The rules allow for a busy machine. A pause this long could break one with no fault of the worker's. */
const MAX_STALL_MS = 4_000;
/** A frozen broker would otherwise keep the checker for minutes. */
const CLEAR_UP_MS = 20_000;

const USUAL_CONDITIONS: Conditions = { quotaPerSecond: 1_000, copyCount: 1, allowsRepeats: false };

export interface CheckRequest {
  exercise: ExerciseName;
  program: WorkerProgram;
  /** The address of a broker that the course started. */
  broker: string;
  sweeper: SweeperLink;
  ownDelay: ServerDelay;
  signal: AbortSignal;
  onStep: (step: Moment) => void;
  /** Gets the check so far, four times a second. The verdict comes only with the result. */
  onReport(report: CheckReport): void;
  onOutput: (copyName: string, text: string) => void;
}

function ticksOf({ desk, mailroom }: Check): CallTick[] {
  const calls = desk.calls
    .slice(0, MAX_TICKS)
    .flatMap(({ mail: { kind }, acceptance, answer }): CallTick[] => {
      if (acceptance)
        return acceptance.as === 'known-key'
          ? []
          : [{ atMs: acceptance.atMs, kind, outcome: acceptance.as }];
      return answer ? [{ atMs: answer.atMs, kind, outcome: 'refused' }] : [];
    });
  const parked = mailroom.mails.flatMap(({ kind, parkedAtMs }): CallTick[] =>
    parkedAtMs === null ? [] : [{ atMs: parkedAtMs, kind, outcome: 'parked' }],
  );
  return sort([...calls, ...parked], ({ atMs }) => atMs);
}

function verdictOn(error: unknown, stalledMs: number): Verdict {
  if (error instanceof CannotJudge) return { outcome: 'unjudged', reason: error.message };
  if (!(error instanceof BrokenRule))
    return { outcome: 'unjudged', reason: reasonForFailure(error) };
  if (stalledMs < MAX_STALL_MS) return { outcome: 'fail', ...error.failure };
  const reason = `The checker or its broker stood still for ${Math.round(stalledMs / 1_000)} s, so this was not a fair test. Run it again.`;
  return { outcome: 'unjudged', reason };
}

async function openCheck(request: CheckRequest, scope: Scope, timeline: Timeline): Promise<Check> {
  const { exercise, program, sweeper, onOutput } = request;
  const named = (name: string): string => `${scope.prefix}.${name}`;
  const topics = {
    urgent: named('urgent'),
    bulk: named('bulk'),
    retry: named('retry'),
    deadLetter: named('dead-letter'),
  };
  await scope.createTopics(
    Object.values(topics).map((topic) => ({
      topic,
      groupId: topic,
      partitions: PARTITIONS.length,
    })),
  );
  return new Check({
    scope,
    topics,
    timeline,
    program,
    onOutput,
    producer: await scope.placingProducer(),
    inspector: await scope.own(() => Inspector.connect(scope.target.connection)),
    conditions: { ...USUAL_CONDITIONS, ...SCRIPTS[exercise].conditions },
    onProcesses: (processGroupIds) => sweeper.note({ processGroupIds }),
  });
}

/** The scope knows nothing of the worker's groups, so they are swept first. */
async function clearUp(broker: string, scope: Scope, sweeper: SweeperLink): Promise<void> {
  await sweep(broker, scope.prefix).then(
    () => sweeper.note({ check: null }),
    // The sweeper tries again when the checker has ended. A broker that is gone has taken it all along.
    () => undefined,
  );
  await scope.close();
}

/** Puts a worker through one exercise, and leaves no process, topic or group behind. */
export async function runCheck(request: CheckRequest): Promise<CheckReport & { verdict: Verdict }> {
  const { exercise, broker, sweeper, ownDelay, signal } = request;
  const timeline = new Timeline(request.onStep);
  const startedAtMs = nowMs();
  const waiting: CheckReport['waiting'] = [];
  let check: Check | undefined;
  const target = {
    connection: { brokers: [broker] },
    topicPrefix: 'check-',
    replicationFactor: 1,
    local: null,
    journal: null,
    lost: new AbortController().signal,
  };
  const scope = new Scope(target, (error) => check?.end(error));
  const onAbort = (): void => check?.end(signal.reason);

  function report<Outcome extends Verdict | null>(
    verdict: Outcome,
  ): CheckReport & { verdict: Outcome } {
    const { elapsedMs, steps, marks } = timeline;
    if (check) waiting.push({ atMs: elapsedMs, ...check.mailroom.waitingCounts });
    return {
      id: scope.prefix,
      exercise,
      elapsedMs,
      steps,
      marks,
      waiting,
      ticks: check ? ticksOf(check) : [],
      verdict,
    };
  }

  sweeper.note({ check: { broker, prefix: scope.prefix } });
  signal.addEventListener('abort', onAbort);
  const reporting = setInterval(() => request.onReport(report(null)), REPORT_EVERY_MS);
  try {
    check = await openCheck(request, scope, timeline);
    signal.throwIfAborted();
    await check.open();
    // The second wait only ever throws, and so frees the checker from a script that a write holds up.
    const findings = await Promise.race([
      SCRIPTS[exercise].run(check),
      check.until<string[]>(() => null),
    ]);
    // A rule that a callback found broken in the last moment still counts.
    await check.until(() => true);
    return report({ outcome: 'pass', findings });
  } catch (error) {
    const ownStallMs = ownDelay.stalls.lostMsIn(
      { fromMs: startedAtMs, toMs: nowMs() },
      MAX_STALL_MS,
    );
    return report(verdictOn(error, Math.max(ownStallMs, check?.brokerStallMs ?? 0)));
  } finally {
    clearInterval(reporting);
    signal.removeEventListener('abort', onAbort);
    check?.end(new CannotJudge('The check is over.'));
    await Promise.all(check?.copies.map((copy) => copy.kill()) ?? []);
    await Promise.race([clearUp(broker, scope, sweeper), delay(CLEAR_UP_MS, null, { ref: false })]);
  }
}
