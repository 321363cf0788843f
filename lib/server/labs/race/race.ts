import { range } from 'd3-array';
import { randomInt, randomLcg } from 'd3-random';
import { CLIENT_IDS, KINDS, type Kind } from '../../../lab/kind';
import type { RacePlan } from '../../../lab/race/plan';
import type { RaceState } from '../../../lab/race/state';
import { atRandom } from '../../mail/arrivals';
import { startEngine } from '../../mail/engine';
import { nowMs } from '../../meter/clock';
import type { RunContext } from '../../meter/run-context';
import { Racer, type ResultWithBasis } from './racer';
import { ProviderFaults } from './provider-faults';

/**
 * The clock starts when every design is ready and the backlog is whole.
 *
 * @param conclude gets each design's result at the finish
 */
export async function startRace(
  race: RacePlan,
  context: RunContext,
  conclude: (results: ResultWithBasis[]) => void,
): Promise<{ sample: () => RaceState; isBusy: () => boolean }> {
  const { scope } = context;
  const {
    designs,
    traffic: { perSecond, backlog: size, users },
    durationMs,
    seed,
  } = race;
  const faults = new ProviderFaults(race);
  const racers = designs.map((plan) => new Racer(context, plan, race, faults));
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
  const fromMs = backlog.createdAtMs;
  const span = { fromMs, toMs: fromMs + durationMs };

  function send(kind: Kind, createdAtMs: number): void {
    const entries = traffic.send({ kind, user: nextUser(), createdAtMs });
    if (kind !== 'urgent' || !entries[0]) return;
    faults.noteUrgent(entries[0].sequence);
    entries.forEach((entry, index) => racers[index]?.urgentMail.push(entry));
  }
  // This is the worst moment for an urgent mail, which a slow trickle could miss.
  send('urgent', fromMs);
  for (const [index, kind] of KINDS.entries()) {
    if (perSecond[kind] === 0) continue;
    const schedule = atRandom(perSecond[kind], seed + index);
    traffic.keepSending(schedule, (atMs) => send(kind, atMs), span);
  }
  faults.begin(scope, traffic, span, () => Promise.all(racers.map((racer) => racer.killOne())));

  const resultsAt = (atMs: number): ResultWithBasis[] =>
    racers.map((racer) => racer.resultAt(atMs));
  let final: ResultWithBasis[] | null = null;
  scope.background(async () => {
    await scope.pause(durationMs);
    conclude((final = resultsAt(nowMs())));
  });

  function sample(): RaceState {
    return {
      raceMs: Math.round(Math.min(durationMs, nowMs() - fromMs)),
      isFinished: final !== null,
      results: (final ?? resultsAt(nowMs())).map(({ result }) => result),
      queues: running.map(({ lanes }) => lanes.map((lane) => offsets.of(lane))),
    };
  }

  return { sample, isBusy: () => final === null };
}
