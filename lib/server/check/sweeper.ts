import { createInterface } from 'node:readline';
import { signalGroup, untilGroupIsEmpty } from '../process/process-group';
import type { Leftovers } from './sweeper-link';

// This is a program of its own, so that it outlives a checker that is killed.
// Each line of its input says what there is to clear up, and the kernel closes that pipe.

let leftovers: Leftovers = { processGroupIds: [], check: null };
for await (const line of createInterface(process.stdin)) leftovers = JSON.parse(line) as Leftovers;

const { processGroupIds, check } = leftovers;
for (const groupId of processGroupIds) signalGroup(groupId, 'SIGKILL');
await Promise.all(processGroupIds.map(untilGroupIsEmpty));
if (check) {
  // KafkaJS is loaded only now, because most checks leave nothing.
  const { sweep } = await import('./sweep');
  await sweep(check.broker, check.prefix);
}
