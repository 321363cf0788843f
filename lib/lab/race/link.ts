import type { DesignId } from '../designs';
import { MAX_DESIGNS, RACE_DESIGN_IDS, TRAFFIC_SHAPE_IDS, type RaceSettings } from './plan';

export const MAX_SEED = 0xffff_ffff;

export function toQuery({ designs, traffic, seed }: RaceSettings): string {
  return `?designs=${designs.join()}&traffic=${traffic}&seed=${seed}`;
}

/** The settings in a link, on top of `defaults`. Null if the link has none. */
export function fromQuery(
  query: string,
  defaults: RaceSettings,
): { settings: RaceSettings } | { error: string } | null {
  const given = new URLSearchParams(query.toLowerCase());
  if (!Object.keys(defaults).some((name) => given.has(name))) return null;
  const unknown = (what: string, text: string): { error: string } => ({
    error: `The link names an unknown ${what}, “${text.slice(0, 30)}”.`,
  });

  const names = given.getAll('designs').flatMap((list) => list.match(/[^,;\s]+/g) ?? []);
  const designs: DesignId[] = [];
  for (const name of new Set(names.length > 0 ? names : defaults.designs)) {
    const id = RACE_DESIGN_IDS.find((known) => known === name);
    if (!id) return unknown('design', name);
    designs.push(id);
  }
  if (designs.length > MAX_DESIGNS) {
    return { error: `The link names ${designs.length} designs, and a race takes ${MAX_DESIGNS}.` };
  }
  const shape = given.get('traffic')?.trim() ?? defaults.traffic;
  const traffic = TRAFFIC_SHAPE_IDS.find((known) => known === shape);
  if (!traffic) return unknown('traffic shape', shape);
  const seed = given.get('seed')?.trim() ?? String(defaults.seed);
  if (!/^\d+$/.test(seed) || Number(seed) > MAX_SEED) return unknown('seed', seed);
  return { settings: { designs, traffic, seed: Number(seed) } };
}
