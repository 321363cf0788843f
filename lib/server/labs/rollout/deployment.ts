import type { Consumer } from 'kafkajs';
import { laneOf, read, type Delivery, type Lane } from '../../../lab/lane';
import { flatOut } from '../../../lab/pace';
import {
  CALL_MS,
  DESTINATIONS,
  type Change,
  type Destination,
  type Step,
  type TopicName,
  type WorkerStart,
} from '../../../lab/rollout/state';
import type { Member } from '../../kafka/member';
import type { OffsetReader } from '../../kafka/offsets';
import type { Handling } from '../../mail/handler';
import { sequenceIn } from '../../mail/mail';
import { RunningDesign } from '../../mail/running-design';
import type { RunContext } from '../../meter/run-context';

/** `read` has no option for this, because the lessons print it as the way to start a lane. */
function startingAtLatest(consumer: Consumer): Consumer {
  return {
    ...consumer,
    subscribe: (subscription) => consumer.subscribe({ ...subscription, fromBeginning: false }),
  };
}

interface Reader {
  member: Member;
  /** Whether it has had an answer to a fetch, which is when its place in the log is settled. */
  hasFetched: boolean;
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
  readonly readers = new Map<TopicName, Reader>();
  /** The mails whose record in each topic a worker has taken to the provider. */
  readonly sentSequences = { old: new Set<number>(), lane: new Set<number>() };

  constructor(
    context: RunContext,
    private readonly offsetReader: OffsetReader,
  ) {
    const topic = `${context.scope.prefix}.emails`;
    this.old = laneOf(topic, 1);
    this.high = laneOf(`${topic}.high-priority`, 1);
    this.renamed = { ...this.old, groupId: `${topic}.normal-lane` };
    this.design = new RunningDesign(context, {
      lanes: [this.old, this.high],
      route: () => ({ topic }),
      consume: () => Promise.resolve(),
    });
  }

  async take(step: Step): Promise<Change> {
    switch (step) {
      case 'start-from-beginning':
        return this.deploy('lane', this.high);
      case 'start-at-latest':
        return this.deploy('lane', this.high, startingAtLatest);
      case 'new-group': {
        const isNewGroup = this.old !== this.renamed;
        const start = await this.deploy('old', this.renamed);
        this.old = this.renamed;
        return Object.assign(start, { isNewGroup });
      }
      case 'stop':
        return { type: 'stopped', hadWorker: await this.stop('lane') };
      case 'route':
      case 'write-both':
      case 'route-back': {
        const from = this.resetsGoTo;
        this.resetsGoTo = DESTINATIONS[step] ?? from;
        return { type: 'routed', from, to: this.resetsGoTo };
      }
    }
  }

  /** Starts a worker, once the topic's present one has stopped gracefully. */
  async deploy(
    topic: TopicName,
    lane: Lane,
    adapt = (consumer: Consumer): Consumer => consumer,
  ): Promise<WorkerStart> {
    await this.stop(topic);
    const handling: Handling = { pace: flatOut(CALL_MS), isIdleOnPurpose: true };
    const worker = this.design.workerWith(handling);
    const [consumer, [partitions]] = await Promise.all([
      worker.connect({ groupId: lane.groupId }),
      this.offsetReader.read([lane]),
    ]);
    const start: WorkerStart = {
      type: 'started',
      topic,
      isNewGroup: false,
      committedOffset: partitions?.[0]?.committedOffset ?? null,
      firstOffset: null,
    };
    const send = async (record: Delivery): Promise<void> => {
      start.firstOffset ??= Number(record.message.offset);
      await worker.send(record);
      this.sentSequences[topic].add(sequenceIn(record.message.value));
    };
    const member = this.design.members.get(handling);
    if (!member) throw new Error('The worker has no consumer.');
    const reader = { member, hasFetched: false };
    consumer.on(consumer.events.FETCH, () => (reader.hasFetched = true));
    await read(adapt(consumer), [lane.topic], { ...worker, send });
    this.readers.set(topic, reader);
    return start;
  }

  /** Resolves with whether the topic had a worker. */
  private async stop(topic: TopicName): Promise<boolean> {
    const reader = this.readers.get(topic);
    if (reader) await this.design.remove(reader.member);
    return this.readers.delete(topic);
  }
}
