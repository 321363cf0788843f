import {
  MAILS_PER_BATCH,
  MAX_MAILS,
  POLICIES,
  type CommitsState,
  type MailFault,
} from '../../../lab/commits/state';
import { laneOf } from '../../../lab/lane';
import type { ActionOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { untilTrue } from '../../kafka/until';
import { startEngine } from '../../mail/engine';
import type { Mail } from '../../mail/mail';
import type { LabContext, LiveLab } from '../lab';
import { ComparedPolicy } from './compared-policy';
import { DeadLetters, keyOf } from './dead-letters';
import { reportFindings, type History } from './findings';

function encodeWith(trouble: MailFault, { sequence }: Mail): string {
  const json = JSON.stringify({ to: `reader-${sequence + 1}@example.com`, sequence });
  return trouble === 'poison' ? json.slice(0, 16) : json;
}

/** The same mail and the same troubles, under four commit policies with a worker process each. */
export async function startCommitsLab(context: LabContext<'commits'>): Promise<LiveLab<'commits'>> {
  const { scope, report } = context;
  const troubles: MailFault[] = [];
  const conditions = { isProviderFailing: false, honoursKeys: true, troubles };
  const policies = POLICIES.map(
    (policy) => new ComparedPolicy(policy, troubles, () => conditions.isProviderFailing, context),
  );
  const parkedLane = laneOf(`${scope.prefix}.dead-letters.email.parked`, 1);
  const deadLetters = new DeadLetters();
  const history: History = { replayed: new Set(), mailsBeforeFailing: 0 };

  const designs = policies.map(({ design }) => design);
  const { traffic, offsets } = await startEngine(context, designs, { otherLanes: [parkedLane] });
  await deadLetters.follow(scope, parkedLane, () => troubles.length);
  await Promise.all(policies.map((policy) => policy.start(parkedLane.topic)));
  const areAllUp = (): boolean => policies.every(({ host }) => host?.status);
  await untilTrue(areAllUp, 'A worker did not start.', scope.signal);

  function sendBatch(trouble: MailFault): void {
    if (troubles.length + MAILS_PER_BATCH > MAX_MAILS) {
      throw new Refusal(409, `A run takes ${MAX_MAILS} mails. Stop the lab and start it again.`);
    }
    for (const each of ['none', trouble, 'none'] as const) {
      troubles.push(each);
      traffic.send({ kind: 'bulk', encode: (mail) => encodeWith(each, mail) });
    }
  }

  function replay(): void {
    const parking = policies.find(({ policy }) => policy === 'dead-letters');
    if (!parking || deadLetters.parked.size === 0) throw new Refusal(409, 'No mail is parked.');
    const { lane, ledger } = parking.design;
    for (const [mail, { value }] of deadLetters.parked) {
      const entry = parking.entriesBySequence[mail];
      if (entry) traffic.write(ledger, entry, { topic: lane.topic, key: keyOf(entry), value });
      history.replayed.add(mail);
    }
    deadLetters.parked.clear();
  }

  function act(action: ActionOf<'commits'>): void {
    if (action.type === 'send') return sendBatch(action.trouble);
    if (action.type === 'replay') return replay();
    if (!conditions.isProviderFailing) history.mailsBeforeFailing = troubles.length;
    conditions[action.type === 'honour-keys' ? 'honoursKeys' : 'isProviderFailing'] = action.on;
    for (const { provider } of designs) provider.honoursKeys = conditions.honoursKeys;
  }

  function sample(): CommitsState {
    const parkedEnd = offsets.of(parkedLane).partitions?.[0]?.endOffset ?? Infinity;
    const isParked = (mail: number): boolean | null =>
      deadLetters.parked.has(mail) || (deadLetters.recordsRead >= parkedEnd ? false : null);
    const state = {
      ...conditions,
      policies: policies.map((compared) =>
        compared.sample(offsets, compared.policy === 'dead-letters' ? isParked : () => false),
      ),
      parked: deadLetters.sample(),
    };
    reportFindings(state, history, report);
    return state;
  }

  return { act, sample };
}
