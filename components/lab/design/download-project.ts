import type { LanguageName } from '@/lib/check/languages';
import type { Names } from '@/lib/planner/names';
import type { Plan } from '@/lib/planner/plan';
import { projectFiles, zipOf, type Files } from '@/lib/planner/project/project';
import { siteUrl } from '@/lib/lab/site-url';
import { download } from '../../site/download';

export async function downloadProject(
  plan: Plan,
  names: Names,
  language: LanguageName,
): Promise<void> {
  const response = await fetch(siteUrl(`/projects/${language}.json`));
  if (!response.ok) throw new Error(`The project’s files got status ${response.status}.`);
  const files = projectFiles((await response.json()) as Files, { plan, names, language });
  download(`mail-worker-${language}.zip`, 'application/zip', zipOf(files));
}
