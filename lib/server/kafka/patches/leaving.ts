import { prototypeOf } from './modules';

interface ConsumerGroup {
  memberId: string | null;
  leave: (this: ConsumerGroup) => Promise<void>;
}

/** The ids of members that are to stop without telling their group, as a killed process does. */
export const vanishingMembers = new Set<string>();

export function letMembersVanish(): void {
  const prototype = prototypeOf<ConsumerGroup>('kafkajs/src/consumer/consumerGroup', 'leave');
  const { leave } = prototype;
  prototype.leave = async function (): Promise<void> {
    if (!vanishingMembers.delete(this.memberId ?? '')) await leave.call(this);
  };
}
