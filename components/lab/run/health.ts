import { create } from 'zustand';
import type { Health } from '@/lib/lab/health';
import { fetchHealth } from './api';

const POLL_MS = 1_000;

/** Null until the server has been asked. */
export const useHealth = create<Health | null>(() => null);

let readiness: Promise<void> | null = null;

async function pollUntilReady(): Promise<void> {
  for (;;) {
    const health = await fetchHealth();
    useHealth.setState(health, true);
    if (health.kafka === 'ready' || health.kafka === 'off') return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** Asks afresh, and goes on asking until Kafka is ready or off. All panels on a page share one poll. */
export function whenKafkaIsReady(): Promise<void> {
  return (readiness ??= pollUntilReady().finally(() => (readiness = null)));
}
