import type { Workload } from '../sizing/sizing';

type Outage = Omit<Workload, 'catchUpSeconds'>;

export function sparePerSecond({ perSecond, handlerMs }: Outage, partitions: number): number {
  return (partitions * 1_000) / handlerMs - perSecond;
}

/** From the end of the outage. Infinite if the workers never catch up. */
export function catchUpSeconds(outage: Outage, partitions: number): number {
  return (
    (outage.perSecond * outage.outageSeconds) / Math.max(0, sparePerSecond(outage, partitions))
  );
}
