import type { Lane } from '../../lab/lane';
import { OffsetWatch } from '../meter/offset-watch';
import type { RunContext } from '../meter/run-context';
import type { RunningDesign } from './running-design';
import { Traffic } from './traffic';

/**
 * Creates the designs' topics and starts their workers.
 *
 * @param mailsPerRequest a fetch returns whole batches, so this is also the least that it returns
 * @param otherLanes lanes that are created and watched too, although the traffic never writes to them
 */
export async function startEngine(
  context: RunContext,
  designs: RunningDesign[],
  { mailsPerRequest = 500, otherLanes = [] as Lane[] } = {},
): Promise<{ traffic: Traffic; offsets: OffsetWatch }> {
  const lanes = [...designs.flatMap((design) => design.lanes), ...otherLanes];
  context.report.step('Creating topics');
  const oneForEachTopic = new Map(lanes.map((lane) => [lane.topic, lane]));
  await context.scope.createTopics([...oneForEachTopic.values()]);
  context.report.step('Starting the workers');
  const traffic = new Traffic(context, designs, mailsPerRequest);
  await Promise.all([traffic.connect(), ...designs.map((design) => design.start())]);
  const withOffsets = lanes.filter(({ isShared }) => !isShared);
  return { traffic, offsets: await OffsetWatch.start(context, withOffsets) };
}
