import { Fairness } from '@/lib/server/meter/fairness';
import { ServerDelay } from '@/lib/server/meter/server-delay';
import { Scope } from '@/lib/server/kafka/scope';
import { course } from './harness';

/** What a lab is given, for a test that wires the engine itself. `failures` gains whatever would end a run. */
export function runContext(onTestFinished, local = null) {
  const failures = [];
  const target = {
    connection: { brokers: [course.broker] },
    topicPrefix: 'test-',
    replicationFactor: 1,
    local,
    lost: new AbortController().signal,
  };
  const scope = new Scope(target, (error) => failures.push(error.message));
  onTestFinished(() => scope.close());
  const context = {
    scope,
    fairness: new Fairness(new ServerDelay().stalls),
    report: { step: () => undefined },
  };
  return { context, scope, failures };
}
