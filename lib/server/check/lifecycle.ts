import { KINDS } from '../../lab/kind';
import type { Check } from './check';
import type { Breach } from './contract-rules';
import type { Copy } from './copy';
import { isSettled, oneEach, type CheckedMail } from './mailroom';
import { STANDSTILL_MS } from './waits';

/** A JVM under Maven has taken 23 s on a busy machine. */
const START_MS = 60_000;
/** Later canaries follow at this pace once a group has members, and five times as slowly before. */
const WAVE_MS = 2_000;
/** A worker that sends several mails at once can let a later canary overtake the first. */
const OVERTAKING_MS = 3_000;
/** A KIP-848 group moves a partition in two heartbeats of 5 s. */
const SHARING_MS = 12_000;

const isSamePartition = (a: CheckedMail, b: CheckedMail): boolean =>
  a.topic === b.topic && a.partition === b.partition;

function neverRead(check: Check, copy: Copy, canary: CheckedMail): Breach {
  const calls = check.desk.calls.filter((call) => call.copy === copy);
  const hasJoined = check.view.groups.some(({ memberIds }) => memberIds.length > 0);
  const common = {
    rule: 'keeps-sending',
    mail: canary,
    ending: 'The provider has never seen it.',
  } as const;
  if (calls.length > 0) {
    const readsLane = calls.some(({ mail }) => mail.kind === canary.kind);
    return {
      ...common,
      finding: `${copy.name} sends mail, but none from ${canary.kind} partition ${canary.partition}.`,
      cause: readsLane
        ? 'It reads only some of the lane’s partitions. Subscribe to the topic, and let the group assign them.'
        : `Nothing reads ${canary.kind.toUpperCase()}_TOPIC. If each lane has a loop, the second may never start because the first does not return.`,
    };
  }
  return {
    ...common,
    finding: `${copy.name} has run for 60 s and has ${hasJoined ? 'joined a group, but sent nothing' : 'neither joined a group nor sent anything'}.`,
    cause: hasJoined
      ? 'Check that it subscribes to URGENT_TOPIC and BULK_TOPIC, and posts to PROVIDER_URL.'
      : 'It hangs before it reaches Kafka. Check that it connects to KAFKA_BROKERS, and that it polls.',
  };
}

function startedAtLatest(skipped: CheckedMail, later: CheckedMail): Breach {
  return {
    rule: 'starts-at-earliest',
    finding: `${skipped.id} was written before the worker joined, and was skipped.`,
    cause:
      'A group with no commit starts at the latest offset by default. Set auto.offset.reset to earliest, or fromBeginning: true in KafkaJS.',
    mail: skipped,
    moments: [
      {
        atMs: later.sentAtMs ?? 0,
        text: `${later.id}, at offset ${later.offset} of the same partition, is sent.`,
      },
    ],
    ending: 'The provider has never seen it.',
  };
}

/** Starts the only copy, and waits until a canary from every partition has reached the provider. */
export async function startAlone(check: Check, name: string): Promise<Copy> {
  const { timeline, mailroom, desk, view } = check;
  const isRestart = check.copies.length > 0;
  const canaries = await mailroom.write(oneEach(KINDS, { isCanary: true }));
  const later: CheckedMail[] = [];
  timeline.step(
    isRestart
      ? `Starting ${name} again`
      : `Starting ${name}, with a mail waiting in each partition`,
  );
  if (isRestart) timeline.incident(`${name} is started again.`);
  const copy = await check.start(name);
  const startedAtMs = timeline.elapsedMs;

  for (let waveAtMs = startedAtMs; ; waveAtMs = timeline.elapsedMs) {
    const unread = await check.until(() => {
      const { elapsedMs } = timeline;
      const unread = canaries.filter((canary) => !isSettled(canary));
      const [first] = unread;
      if (!first) return unread;
      for (const canary of unread) {
        const overtaker = later.find((mail) => isSamePartition(mail, canary) && isSettled(mail));
        if (overtaker && elapsedMs - (overtaker.sentAtMs ?? elapsedMs) > OVERTAKING_MS)
          throw check.broken(startedAtLatest(canary, overtaker));
      }
      const lastCall = desk.calls.findLast((call) => call.copy === copy);
      if (lastCall ? elapsedMs - lastCall.atMs > STANDSTILL_MS : elapsedMs - startedAtMs > START_MS)
        throw check.broken(neverRead(check, copy, first));
      const hasJoined = view.groups.some(({ memberIds }) => memberIds.length > 0);
      return elapsedMs - waveAtMs > (hasJoined ? WAVE_MS : 5 * WAVE_MS) && unread;
    });
    if (unread.length === 0) return copy;
    // If only these arrive, the consumer starts at the latest offset.
    const wave = unread.map(({ kind, partition }) => ({ kind, partition, isCanary: true }));
    later.push(...(await mailroom.write(wave)));
  }
}

/** Kills the only copy, as a power cut would, and starts it again. */
export async function crashAndRestart(check: Check, copy: Copy, onDead: () => void): Promise<Copy> {
  const death = copy.kill();
  check.timeline.step(`Killing ${copy.name} with SIGKILL`);
  check.timeline.incident(`${copy.name} is killed.`, 'SIGKILL');
  await death;
  onDead();
  await check.evict(await check.findGroups());
  return startAlone(check, copy.name);
}

/** Starts a second copy, and waits until it has its share. The caller keeps mail coming meanwhile. */
export async function joinSecondCopy(check: Check, name: string): Promise<Copy> {
  const { timeline, desk } = check;
  timeline.step(`Starting ${name} beside it`);
  timeline.incident(`${name} is started.`, 'second copy');
  const copy = await check.start(name);
  const startedAtMs = timeline.elapsedMs;
  await check.until(() => {
    const calls = desk.calls.filter((call) => call.copy === copy);
    if (!calls[0] && timeline.elapsedMs - startedAtMs > START_MS) {
      throw check.broken({
        rule: 'keeps-sending',
        finding: `${name} has run for 60 s beside the first copy, and has sent nothing.`,
        cause:
          'The copies should share each lane’s partitions, as members of the same groups. Check that the second does not wait for a port or a lock that the first holds.',
      });
    }
    const hasBothLanes = KINDS.every((kind) => calls.some(({ mail }) => mail.kind === kind));
    return hasBothLanes || timeline.elapsedMs - (calls[0]?.atMs ?? Infinity) > SHARING_MS;
  });
  return copy;
}
