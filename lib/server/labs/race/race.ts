import { setTimeout as delay } from 'node:timers/promises';
import { range } from 'd3-array';
import { randomInt, randomLcg } from 'd3-random';
import { CLIENT_IDS, KINDS, type Kind } from '../../../lab/kind';
import type { RacePlan } from '../../../lab/race/plan';
import type { RaceState } from '../../../lab/race/state';
import { atRandom } from '../../mail/arrivals';
import { startEngine } from '../../mail/engine';
import { nowMs } from '../../meter/clock';
import type { RunContext } from '../../meter/run-context';
import { Racer } from './racer';
import { ProviderFaults } from './provider-faults';

/**
 * The clock starts when every design is ready and the backlog is whole.
 *
 * @param review gets each frame's state, and why its rates are not a fair test
 */
export async function startRace(
  race: RacePlan,
  context: RunContext,
  review: (state: RaceState, ofRates?: string) => void,
): Promise<{ sample: () => RaceState; isBusy: () => boolean }> {
  const { scope, fairness } = context;
  const {
    designs,
    traffic: { perSecond, backlog: size, users },
    durationMs,
    seed,
  } = race;
  const troubles = new ProviderFaults(race);
  const racers = designs.map((plan) => new Racer(context, plan, race, troubles));
  const running = racers.map((racer) => racer.running);
  // A fetch returns whole batches, so larger ones would override a design's fetch size.
  const { traffic, offsets } = await startEngine(context, running, { mailsPerRequest: 100 });

  const pickUser = randomInt.source(randomLcg(seed + 2))(users ?? 1);
  const nextUser = (): string | undefined => (users === null ? undefined : `user-${pickUser()}`);
  // Each user gets two newsletters in a row, so that there is an order to keep.
  const pairs = range(0, size, 2).map(nextUser);
  const userOf = (index: number): string | undefined => pairs[index >> 1];
  const backlog = traffic.sendBacklog({ size, clientId: CLIENT_IDS.bulk, userOf });
  for (const { order } of racers) {
    for (const index of range(size)) order.expect(backlog.mailAt(index), 'bulk');
  }
  await backlog.ended;
  const judge = fairness.begin({ plannedMs: durationMs });
  const fromMs = backlog.createdAtMs;
  const span = { fromMs, toMs: fromMs + durationMs };

  function send(kind: Kind, createdAtMs: number): void {
    const entries = traffic.send({ kind, user: nextUser(), createdAtMs });
    if (kind !== 'urgent' || !entries[0]) return;
    troubles.noteUrgent(entries[0].sequence);
    entries.forEach((entry, index) => racers[index]?.urgentMail.push(entry));
  }
  // This is the worst moment for an urgent mail, which a slow trickle could miss.
  send('urgent', fromMs);
  for (const [index, kind] of KINDS.entries()) {
    if (perSecond[kind] === 0) continue;
    const schedule = atRandom(perSecond[kind], seed + index);
    traffic.keepSending(schedule, (atMs) => send(kind, atMs), span);
  }
  troubles.begin(scope, traffic, span, () => Promise.all(racers.map((racer) => racer.killOne())));

  function standings(): Pick<RaceState, 'results'> & { ofRates?: string } {
    const [atMs, ofRates] = [nowMs(), judge()];
    return { results: racers.map((racer) => racer.resultAt(atMs, ofRates)), ofRates };
  }
  let final: ReturnType<typeof standings> | null = null;
  scope.background(async () => {
    await delay(durationMs, undefined, { signal: scope.signal });
    final = standings();
  });

  function sample(): RaceState {
    const { results, ofRates } = final ?? standings();
    const state = {
      raceMs: Math.round(Math.min(durationMs, nowMs() - fromMs)),
      isFinished: final !== null,
      results,
      queues: running.map(({ lanes }) => lanes.map((lane) => offsets.of(lane))),
    };
    review(state, ofRates);
    return state;
  }

  return { sample, isBusy: () => final === null };
}
