import pLimit from 'p-limit';
import {
  MAILS_PER_BATCH,
  MAX_MAILS,
  POLICIES,
  type CommitsState,
  type Trouble,
} from '../../../lab/commits/state';
import { queueOf } from '../../../lab/queue';
import type { ActionOf, TaskOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { untilItWorks } from '../../kafka/until';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext, LiveLab } from '../../runs/lab';
import { DeadLetters, keyOf } from './dead-letters';
import { reportFindings, type History } from './findings';
import { PolicyLedger } from './policy-ledger';
import type { Conditions } from './provider';

const JOIN_DEADLINE_MS = 30_000;

function valueOf(mail: number, trouble: Trouble): string {
  const json = JSON.stringify({ to: `reader-${mail + 1}@example.com`, sequence: mail });
  return trouble === 'poison' ? json.slice(0, 16) : json;
}

/** The same mail and the same troubles, under four commit policies with a worker process each. */
export async function startCommitsLab({
  scope,
  report,
}: LabContext<TaskOf<'commits'>>): Promise<LiveLab<CommitsState, ActionOf<'commits'>>> {
  const conditions: Conditions = { isProviderFailing: false, honoursKeys: true, troubles: [] };
  const { troubles } = conditions;
  const parkedQueue = queueOf(`${scope.prefix}.dead-letters.email.parked`, 1);
  const ledgers = POLICIES.map(
    (policy) => new PolicyLedger(policy, conditions, scope, parkedQueue.topic),
  );
  const queues = [...ledgers.map(({ queue }) => queue), parkedQueue];
  const deadLetters = new DeadLetters();
  const history: History = { replayed: new Set(), mailsBeforeFailing: 0 };

  report.step('Creating topics');
  await scope.createTopics(queues);
  report.step('Starting four worker processes');
  for (const { queue, worker } of ledgers) {
    scope.adoptGroup(queue.groupId);
    scope.background(() => worker.keepRunning(scope.signal));
  }
  const [producer] = await Promise.all([
    scope.placingProducer(),
    deadLetters.follow(scope, parkedQueue, () => troubles.length),
  ]);
  await untilItWorks(
    () => {
      if (ledgers.some(({ worker }) => !worker.pid)) throw new Error('A worker did not start.');
    },
    { withinMs: JOIN_DEADLINE_MS, signal: scope.signal },
  );
  const offsets = await OffsetWatch.start(scope, queues);
  const inTurn = pLimit(1);

  function write(to: PolicyLedger[], mails: { mail: number; value: string }[]): void {
    const messages = mails.map(({ mail, value }) => ({ key: keyOf(mail), value }));
    for (const { queue, offsetsByMail } of to) {
      for (const { mail } of mails) offsetsByMail.delete(mail);
      scope.background(async () => {
        const positions = await inTurn(() => producer.send(queue.topic, messages));
        mails.forEach(({ mail }, index) => offsetsByMail.set(mail, positions[index]?.offset));
      });
    }
  }

  function sendBatch(trouble: Trouble): void {
    if (troubles.length + MAILS_PER_BATCH > MAX_MAILS) {
      throw new Refusal(409, `A run takes ${MAX_MAILS} mails. Stop the lab and start it again.`);
    }
    const batch: Trouble[] = ['none', trouble, 'none'];
    const first = troubles.push(...batch) - batch.length;
    write(
      ledgers,
      batch.map((each, at) => ({ mail: first + at, value: valueOf(first + at, each) })),
    );
  }

  function replay(): void {
    const parked = [...deadLetters.parked.values()];
    if (parked.length === 0) throw new Refusal(409, 'No mail is parked.');
    deadLetters.parked.clear();
    for (const { mail } of parked) history.replayed.add(mail);
    write(
      ledgers.filter(({ policy }) => policy === 'dead-letters'),
      parked,
    );
  }

  function setFailing(isFailing: boolean): void {
    if (!conditions.isProviderFailing) history.mailsBeforeFailing = troubles.length;
    conditions.isProviderFailing = isFailing;
  }

  function act(action: ActionOf<'commits'>): void {
    if (action.type === 'send') sendBatch(action.trouble);
    else if (action.type === 'replay') replay();
    else if (action.type === 'honour-keys') conditions.honoursKeys = action.on;
    else setFailing(action.on);
  }

  function sample(): CommitsState {
    const parkedEnd = offsets.of(parkedQueue).partitions?.[0]?.endOffset ?? Infinity;
    const isParked = (mail: number): boolean | null =>
      deadLetters.parked.has(mail) || (deadLetters.recordsRead >= parkedEnd ? false : null);
    const state = {
      ...conditions,
      policies: ledgers.map((ledger) =>
        ledger.sample(offsets, ledger.policy === 'dead-letters' ? isParked : () => false),
      ),
      parked: [...deadLetters.parked.values()],
    };
    reportFindings(state, history, report);
    return state;
  }

  return { act, sample };
}
