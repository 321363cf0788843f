import type { LanesSettings } from '../../../lab/lanes/definition';
import { isBacklogOn, type BacklogState } from '../../../lab/lanes/state';
import { Refusal } from '../../errors';
import type { LabContext } from '../../runs/lab';
import type { Fill } from '../../workload/backlog-writer';
import { nowMs } from '../../workload/clock';
import { Campaign } from './campaign';
import type { DesignMeter } from './design-meter';

// These bound a run's disk and memory.
const MAX_BULK_PER_RUN = 2_000_000;
const MAX_CAMPAIGNS_PER_RUN = 200;

/** Starts and cancels a run's backlogs. */
export class BacklogSwitch {
  private fill: Fill | null = null;

  constructor(
    private readonly campaigns: Campaign[],
    private readonly meters: DesignMeter[],
    private readonly settings: LanesSettings,
    private readonly context: LabContext,
  ) {}

  get latest(): Campaign | null {
    return this.campaigns.at(-1) ?? null;
  }

  get isOn(): boolean {
    return isBacklogOn(this.latest);
  }

  /** A cancelled backlog can still be in a topic while the latest waits to be written. */
  get isInTheWay(): boolean {
    return this.campaigns.some((campaign) => campaign.isInTheWay);
  }

  turnOn(): void {
    const { backlog, designs } = this.settings;
    const written = this.campaigns.reduce((sum, campaign) => sum + campaign.written, 0);
    if (written + backlog > MAX_BULK_PER_RUN || this.campaigns.length >= MAX_CAMPAIGNS_PER_RUN) {
      throw new Refusal(
        409,
        `A run takes ${MAX_CAMPAIGNS_PER_RUN} backlogs or ${MAX_BULK_PER_RUN.toLocaleString('en')} bulk mails. Stop the lab and start it again.`,
      );
    }
    const campaign = new Campaign(this.campaigns.length + 1, backlog, designs);
    if (this.isInTheWay) campaign.disturbance = 'an earlier backlog was still there';
    this.campaigns.push(campaign);
    this.context.scope.background(() => this.write(campaign));
  }

  sample(): BacklogState | null {
    if (!this.latest || !this.fill) return null;
    const { number, phase, beganAtMs, fillEndedAtMs, written, size } = this.latest;
    const isWhole = written === size && beganAtMs !== null && fillEndedAtMs !== null;
    return {
      number,
      phase,
      fillsAhead: this.context.backlogWriter.fillsAhead(this.fill),
      fillMs: isWhole ? Math.round(fillEndedAtMs - beganAtMs) : null,
    };
  }

  private async write(campaign: Campaign): Promise<void> {
    const { scope, backlogWriter } = this.context;
    this.fill = {
      signal: AbortSignal.any([scope.signal, campaign.cancelled]),
      onWritten: (count) => (campaign.written = count),
      begin: () => ({
        connection: scope.target.connection,
        routes: this.meters.map((meter) => meter.bulkRoute),
        count: campaign.size,
        clientId: this.settings.bulkClient,
        campaign: campaign.number,
        createdAtMs: (campaign.beganAtMs = Math.floor(nowMs())),
      }),
    };
    await backlogWriter.write(this.fill);
    campaign.fillEndedAtMs = nowMs();
  }
}
