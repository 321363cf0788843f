import { sum } from 'd3-array';
import { formatCount } from '../../../lab/format';
import {
  isBacklogOn,
  type BacklogPhase,
  type BacklogState,
  type LanesState,
} from '../../../lab/lanes/state';
import type { ActionOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { atRandom } from '../../mail/arrivals';
import type { Backlog } from '../../mail/backlog';
import { startEngine } from '../../mail/engine';
import { encodeAhead } from '../../mail/plain-batches';
import { nowMs } from '../../meter/clock';
import type { LabContext, LiveLab } from '../lab';
import { ComparedDesign } from './compared-design';
import { tasksShownBy } from './findings';

// These two bound a run's disk and memory.
const MAX_BULK_PER_RUN = 2_000_000;
const MAX_BACKLOGS_PER_RUN = 200;
/** Two cores carry backlogs that drain this fast, all together. */
const FULL_LOAD_PER_SECOND = 160_000;

/** Several designs side by side, fed the same urgent trickle and the same backlogs. */
export async function startLanesLab(context: LabContext<'lanes'>): Promise<LiveLab<'lanes'>> {
  const { settings, scope, report, place } = context;
  const designs = settings.designs.map((id) => new ComparedDesign(id, context));
  const running = designs.map((design) => design.running);
  const { traffic, offsets } = await startEngine(context, running);
  const backlogs: Backlog[] = [];
  let isPaused = false;
  let followedInto: LanesState['followedInto'] = null;

  const plan = { size: settings.backlog, clientId: settings.bulkClient };
  for (const { lane } of running) scope.background(() => encodeAhead(plan, lane));

  const blocked = (): ComparedDesign[] => designs.filter((design) => design.isBlocked);
  const loadOf = (some: ComparedDesign[]): number =>
    sum(some, ({ capacityPerSecond }) => capacityPerSecond) / FULL_LOAD_PER_SECOND;

  function sendUrgent(createdAtMs: number, isFollowed = false): void {
    const isIdle = !isPaused && blocked().length === 0;
    const entries = traffic.send({ kind: 'urgent', clientId: settings.urgentClient, createdAtMs });
    entries.forEach((entry, index) => designs[index]?.track(entry, { isIdle, isFollowed }));
  }
  traffic.keepSending(atRandom(settings.urgentPerSecond, settings.seed), sendUrgent);

  function switchBacklogOn(): void {
    const written = sum(backlogs, (backlog) => backlog.written);
    if (written + settings.backlog > MAX_BULK_PER_RUN || backlogs.length >= MAX_BACKLOGS_PER_RUN) {
      throw new Refusal(
        409,
        `A run takes ${MAX_BACKLOGS_PER_RUN} backlogs or ${formatCount(MAX_BULK_PER_RUN)} bulk mails. Stop the lab and start it again.`,
      );
    }
    const caveat = blocked().length > 0 ? 'an earlier backlog was still there' : undefined;
    const untilRoom = (signal: AbortSignal): Promise<void> =>
      place.untilRoomFor(loadOf(designs), signal);
    backlogs.push(traffic.sendBacklog({ ...plan, untilRoom }));
    // An earlier result beside a new backlog would read as that backlog's.
    if (designs.every(({ followed }) => followed?.entry.waitMs !== null)) {
      for (const design of designs) design.followed = null;
      followedInto = null;
    }
    for (const design of designs) design.measureLatestBacklog(caveat);
  }

  function phaseOf({ isCancelled, beganAtMs, endedAtMs }: Backlog): BacklogPhase {
    const isBlocking = designs.some(({ isBlockedByLatest }) => isBlockedByLatest);
    if (isCancelled) return isBlocking ? 'discarding' : 'cancelled';
    if (beganAtMs === null) return 'queued';
    if (endedAtMs === null) return 'writing';
    return isBlocking ? 'draining' : 'drained';
  }

  function backlogState(): BacklogState | null {
    const latest = backlogs.at(-1);
    if (!latest) return null;
    const { beganAtMs, endedAtMs, written, size } = latest;
    const isWhole = written === size && beganAtMs !== null && endedAtMs !== null;
    return {
      number: backlogs.length,
      phase: phaseOf(latest),
      fillsAhead: latest.backlogsAhead,
      fillMs: isWhole ? Math.round(endedAtMs - beganAtMs) : null,
    };
  }

  function act(action: ActionOf<'lanes'>): void {
    if (action.type === 'send-urgent') {
      followedInto = blocked().length > 0 ? 'backlog' : 'no-backlog';
      sendUrgent(nowMs(), true);
      report.mark('yours');
    } else if (action.type === 'pause' && action.on !== isPaused) {
      isPaused = action.on;
      for (const design of running) design.setPaused(isPaused);
      report.mark(action.on ? 'pause' : 'resume');
    } else if (action.type === 'backlog' && action.on !== isBacklogOn(backlogState())) {
      if (action.on) switchBacklogOn();
      else backlogs.at(-1)?.cancel();
      report.mark(action.on ? 'backlog' : 'cancel');
    }
  }

  function sample(): LanesState {
    const backlog = backlogState();
    if (backlog?.phase !== 'queued') place.shrinkTo(loadOf(blocked()));
    for (const design of designs) design.underBacklog?.review(isPaused);
    const states = designs.map((design) => design.sample(offsets));
    const state = { designs: states, backlog, isPaused, followedInto };
    report.tasksShown(tasksShownBy(state));
    return state;
  }

  return { act, sample, isBusy: () => !isPaused && isBacklogOn(backlogState()) };
}
