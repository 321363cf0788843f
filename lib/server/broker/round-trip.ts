import { EventEmitter, once } from 'node:events';
import { read } from '../../lab/lane';
import type { Target } from '../kafka/target';
import { Scope } from '../kafka/scope';

const READ_DEADLINE_MS = 15_000;

/** An open port is not enough. This does all that a run does, and so needs every right that one needs. */
export async function roundTrip(target: Target): Promise<void> {
  const outcome = new EventEmitter();
  const scope = new Scope(target, (error) => outcome.emit('done', error));
  const topic = `${scope.prefix}.readiness`;
  let failures: unknown[];
  try {
    await scope.createTopics([{ topic, groupId: topic, partitions: 1 }]);
    await (await scope.producer()).send({ topic, messages: [{ value: 'ready?' }] });
    const { consumer } = await scope.member({ groupId: topic });
    const [[crash]] = await Promise.all([
      once(outcome, 'done', { signal: AbortSignal.timeout(READ_DEADLINE_MS) }) as Promise<[Error?]>,
      read(consumer, [topic], {
        send: () => Promise.resolve(void outcome.emit('done')),
        onFailure: scope.fail,
      }),
    ]);
    // On a new broker about one first join in three fails, while the coordinator is still loading.
    if (crash) throw crash;
  } finally {
    failures = await scope.close();
  }
  if (failures.length > 0) throw new AggregateError(failures, 'It could not clear up.');
}
