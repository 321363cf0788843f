import { capitalise, formatCount, formatDuration } from '@/lib/lab/format';
import { DESIGNS } from '@/lib/lab/lanes/designs';
import type { LanesSettings } from '@/lib/lab/lanes/schema';
import type { DesignState, LanesState } from '@/lib/lab/lanes/state';

export function narrate(
  { backlog, designs, isPaused }: LanesState,
  settings: LanesSettings,
): string {
  const { oneUrgent, urgent, bulk: bulkNoun } = settings.nouns;
  const size = formatCount(settings.backlog);
  const perDesign = (figure: (design: DesignState) => string): string =>
    designs
      .map((design) => `${figure(design)} (${DESIGNS[design.id](settings).title.toLowerCase()})`)
      .join(', ');

  if (isPaused) {
    return `The workers are paused, and ${urgent} keep arriving. Open Details to check the lag from a terminal.`;
  }
  switch (backlog?.phase) {
    case undefined:
      return `About ${settings.urgentPerSecond} ${urgent} a second are going to each design. Now switch on the backlog.`;
    case 'queued':
      return `Backlogs are written one at a time. Yours is number ${backlog.fillsAhead + 1} in line.`;
    case 'writing':
      return `Writing ${size} ${bulkNoun} to each design…`;
    case 'draining':
      return `${size} ${bulkNoun} went into each design. Send ${oneUrgent} and see where it lands.`;
    case 'drained':
      return `All ${size} ${bulkNoun} were sent, in ${perDesign(({ bulk }) => formatDuration(bulk.drainedInMs))}.`;
    case 'discarding':
      return `Cancelled. Records cannot be taken back out, so the workers read the remaining ${bulkNoun} and discard them.`;
    case 'cancelled':
      return `Cancelled. ${capitalise(bulkNoun)} read and discarded unsent: ${perDesign(({ bulk }) => formatCount(bulk.discarded))}. No ${urgent} are.`;
  }
}
