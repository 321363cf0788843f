import { range } from 'd3-array';
import { byKind } from '../../../lab/kind';
import { flatOut } from '../../../lab/pace';
import {
  BIG_TENANT,
  CALL_MS,
  CAMPAIGN_MAILS,
  ROUTINGS,
  SMALL_TENANTS,
  WORKERS,
  type RoutedService,
  type Routing,
} from '../../../lab/tenants/state';
import { startEngine } from '../../mail/engine';
import type { Mail } from '../../mail/mail';
import { lateAmong, Round } from '../../mail/round';
import { inOneTopic, RunningDesign } from '../../mail/running-design';
import type { RunContext } from '../../meter/run-context';
import type { LabContext, LiveLab } from '../lab';
import { withBudgets } from './budget';

function designFor(routing: Routing, context: RunContext): RunningDesign {
  const handling = { pace: flatOut(CALL_MS) };
  const name = `${routing}.emails`;
  if (routing === 'budget') {
    const handlings = byKind(() => range(WORKERS / 2).map(() => handling));
    return new RunningDesign(context, withBudgets(`${context.scope.prefix}.${name}`), handlings);
  }
  const keyOf = ({ clientId, user }: Mail): string | undefined =>
    routing === 'by-tenant' ? clientId : user;
  return inOneTopic(context, name, { partitions: WORKERS, handling, keyOf });
}

/** One tenant's campaign, and then a mail from each of twenty others, under three routings. */
export async function startTenantsLab(context: LabContext<'tenants'>): Promise<LiveLab<'tenants'>> {
  const { report } = context;
  const round = new Round(context);
  const compared = ROUTINGS.map((routing) => {
    const design = designFor(routing, context);
    return { routing, design, entries: design.ledger.keepEntries() };
  });
  const designs = compared.map(({ design }) => design);
  const { traffic, offsets } = await startEngine(context, designs);
  report.step('Writing the campaign');
  const userOf = (index: number): string => `subscriber-${index}`;
  await traffic.sendBacklog({ size: CAMPAIGN_MAILS, clientId: BIG_TENANT, userOf }).ended;

  function sampleService({ routing, design, entries }: (typeof compared)[number]): RoutedService {
    const { sent = 0, lastReceiptAtMs } = design.ledger.backlogs[0] ?? {};
    return {
      routing,
      offsets: design.lanes.map((lane) => offsets.of(lane)),
      smallMails: entries.map((entry) => ({
        ...round.timesOf(entry),
        position: entry.position,
      })),
      campaignSent: sent,
      campaignDoneAtMs: sent === CAMPAIGN_MAILS ? round.elapsedMs(lastReceiptAtMs) : null,
    };
  }

  const hasCommittedAll = ({ design }: RunningDesign): boolean =>
    design.lanes.every((lane) => offsets.of(lane).partitions?.every(({ lag }) => lag === 0));

  return round.play({
    async script() {
      for (const clientId of SMALL_TENANTS)
        traffic.send({ kind: 'urgent', clientId, user: `customer-of-${clientId}` });
      await round.until(() =>
        designs.every((design) => design.ledger.waiting.size === 0 && hasCommittedAll(design)),
      );
    },
    sample: () => ({ services: compared.map(sampleService) }),
    conclude() {
      for (const { routing, entries } of compared)
        report.measured(`${routing}.tenants-late`, lateAmong(entries));
    },
  });
}
