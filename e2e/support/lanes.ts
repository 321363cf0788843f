import type { DesignId } from '@/lib/lab/designs';
import type { LanesSettings } from '@/lib/lab/lanes/definition';
import type { DesignState, LanesState } from '@/lib/lab/lanes/state';
import type { ActionOf } from '@/lib/lab/scenario';
import { RunClient } from './run-client';

export type LanesRun = RunClient<LanesState, ActionOf<'lanes'>>;

export function startLanes(url: string, settings: Partial<LanesSettings> = {}): Promise<LanesRun> {
  return RunClient.start(url, { lab: 'lanes', settings });
}

export function designIn({ designs }: LanesState, id: DesignId): DesignState {
  const design = designs.find((candidate) => candidate.id === id);
  if (!design) throw new Error(`The run has no design ${id}.`);
  return design;
}

export async function writeBacklog(run: LanesRun): Promise<LanesState> {
  await run.act({ type: 'backlog', on: true });
  return (await run.until(({ backlog }) => typeof backlog?.fillMs === 'number')).state;
}
