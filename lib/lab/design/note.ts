import { formatCount, formatDuration, formatSpan, notFair } from '../format';
import { spellRate } from '../quantity-field';
import type { DesignResult } from '../race/state';
import { decisionsFor, headlineOf } from './advice';
import { ORDERING_LABELS, type Demand } from './demand';
import type { Names } from './names';
import type { Plan } from './plan';
import { rejectedOptions } from './rejected';
import { createTopicCommands, starterCode } from './starter-code';
import { meetsTarget, trialOf, type Trial } from './trial';

/** A finished run of this same demand. */
export interface Evidence {
  kafkaVersion: string | null;
  results: DesignResult[];
}

/** The reader's words as a code span, the one place where Markdown acts on nothing. */
function verbatim(words: string): string {
  const longestRun = Math.max(0, ...(words.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return `${fence}${padding}${words.replace(/\s+/g, ' ')}${padding}${fence}`;
}

function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function demandTable(demand: Demand): string {
  const { quotaPerSecond: quota } = demand;
  return table(
    ['What', 'Value'],
    [
      ['Urgent mail, at peak', spellRate(demand.urgentPerSecond)],
      ['Bulk mail, steady', spellRate(demand.bulkPerSecond)],
      [
        'Bulk burst',
        `${formatCount(demand.burst)}, sent within ${formatSpan(demand.burstDeadlineSeconds * 1_000)}`,
      ],
      ['Handling time', formatSpan(demand.handlerMs)],
      ['Provider quota', quota === null ? 'None' : spellRate(quota)],
      ['Ordering need', ORDERING_LABELS[demand.ordering]],
      ['Latency target', `${formatSpan(demand.targetMs)} for 99% of urgent mail`],
    ],
  );
}

function verdictOn(result: DesignResult, trial: Trial): string {
  if (result.disturbance) return notFair(result.disturbance);
  return meetsTarget(result, trial) ? 'Met' : 'Missed';
}

function evidenceSection(demand: Demand, plan: Plan, evidence: Evidence | null): string[] {
  if (!evidence) return ['Not measured: this design had not been run when the note was exported.'];
  const trial = trialOf(demand, plan);
  const { kafkaVersion, results } = evidence;
  return [
    `One run of ${formatSpan(trial.race.durationMs)} on Apache Kafka${kafkaVersion ? ` ${kafkaVersion}` : ''}. The provider was a stand-in that takes a fixed time per mail; a real one varies, which lengthens queues. Mail that still waited at the end counts with its age.`,
    trial.scalings.length > 0
      ? `The run was scaled. ${trial.scalings.join(' ')}`
      : 'It ran at full size.',
    table(
      [
        'Design',
        'Urgent p50',
        'Urgent p99',
        'Urgent sent',
        'Bulk sent',
        `Target of ${formatSpan(trial.targetMs)}`,
      ],
      results.map((result) => [
        result.id === 'two-lanes' ? 'Two lanes' : 'One topic',
        formatDuration(result.urgentWait?.p50Ms),
        formatDuration(result.urgentWait?.p99Ms),
        ...[result.urgent, result.bulk].map(
          ({ sent, created }) => `${formatCount(sent)} of ${formatCount(created)}`,
        ),
        verdictOn(result, trial),
      ]),
    ),
  ];
}

export function designNote(
  demand: Demand,
  plan: Plan,
  names: Names,
  evidence: Evidence | null,
): string {
  const rejected = rejectedOptions(demand, plan);
  const decisions = decisionsFor(demand, plan, names);
  const blocks = [
    `# Design note: ${verbatim(names.service)}`,
    '## Demand',
    demandTable(demand),
    '## Decision',
    `**${headlineOf(demand, plan)}.**`,
    decisions
      .map(
        ({ subject, choice, isVerbatim, arithmetic }) =>
          `- **${subject}:** ${isVerbatim ? verbatim(choice) : choice}. ${arithmetic}`,
      )
      .join('\n'),
    '## Rejected options',
    rejected.map(({ option, reason }) => `- **${option}.** ${reason}`).join('\n'),
    '## Measured evidence',
    ...evidenceSection(demand, plan, evidence),
    '## Commands that create the topics',
    'Set `KAFKA_BROKERS`. On a cluster of fewer than three brokers, set `REPLICATION_FACTOR` too. Parked mail is kept for 30 days. To replay it, write it back to the topic in its `topic` header, with its `id` header.',
    `\`\`\`sh\n${createTopicCommands(plan, names)}\n\`\`\``,
    '## KafkaJS starter code',
    'Save this as `lanes.mjs`, and run `npm install kafkajs`. A new consumer group starts at the oldest record: for a topic that already has mail, put its existing group id in `LANES`, or that mail is sent again.',
    `\`\`\`js\n${starterCode(demand, plan, names)}\n\`\`\``,
  ];
  return `${blocks.join('\n\n')}\n`.replace(/(?<=\d)\u00a0(?=(ms|s|min|h)\b)/g, ' ');
}
