import type { Consumer } from 'kafkajs';
import { laneOf, read, type Lane } from '../../../lab/lane';
import { flatOut } from '../../../lab/pace';
import { CALL_MS, DESTINATIONS, type Destination, type Step } from '../../../lab/rollout/state';
import type { Member } from '../../kafka/member';
import type { Handling } from '../../mail/handler';
import { RunningDesign } from '../../mail/running-design';
import type { RunContext } from '../../runs/lab';

/** `read` has no option for this, because the lessons print it as the way to start a lane. */
function startingAtLatest(consumer: Consumer): Consumer {
  return {
    ...consumer,
    subscribe: (subscription) => consumer.subscribe({ ...subscription, fromBeginning: false }),
  };
}

/** A service on one topic, and the steps that a team can take with it. */
export class Deployment {
  readonly design: RunningDesign;
  readonly high: Lane;
  /** The old topic, under the group id that a rename would give it. */
  readonly renamed: Lane;
  /** The old topic, under the group that reads it now. */
  old: Lane;
  resetsGoTo: Destination = 'old';
  /** By topic. */
  readonly readers = new Map<string, Member>();

  constructor(context: RunContext) {
    const topic = `${context.scope.prefix}.emails`;
    this.old = laneOf(topic, 1);
    this.high = laneOf(`${topic}.high-priority`, 1);
    this.renamed = { ...this.old, groupId: `${topic}.normal-lane` };
    this.design = new RunningDesign(context, {
      title: 'Rollout',
      lanes: [this.old, this.high],
      route: () => ({ topic }),
      consume: () => Promise.resolve(),
    });
  }

  async take(step: Step): Promise<void> {
    switch (step) {
      case 'start-from-beginning':
        return this.deploy(this.high);
      case 'start-at-latest':
        return this.deploy(this.high, startingAtLatest);
      case 'new-group':
        await this.deploy(this.renamed);
        this.old = this.renamed;
        return;
      case 'stop':
        return this.stop(this.high);
      case 'route':
      case 'write-both':
      case 'route-back':
        this.resetsGoTo = DESTINATIONS[step] ?? this.resetsGoTo;
    }
  }

  /** Starts a worker, once the topic's present one has stopped gracefully. */
  async deploy(lane: Lane, adapt = (consumer: Consumer): Consumer => consumer): Promise<void> {
    await this.stop(lane);
    const handling: Handling = { pace: flatOut(CALL_MS) };
    const worker = this.design.workerWith(handling);
    await read(adapt(await worker.connect({ groupId: lane.groupId })), [lane.topic], worker);
    const member = this.design.members.get(handling);
    if (member) this.readers.set(lane.topic, member);
  }

  private async stop({ topic }: Lane): Promise<void> {
    const member = this.readers.get(topic);
    this.readers.delete(topic);
    if (member) await this.design.remove(member);
  }
}
