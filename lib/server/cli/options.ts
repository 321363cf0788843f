import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };

export const DEFAULT_PORT = 3000;

export interface Options {
  port?: number;
  labs: boolean;
  dev?: boolean;
}

function parsePort(text: string): number | undefined {
  if (text.trim() === '') return undefined;
  if (/^\d+$/.test(text.trim()) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

const ENVIRONMENT_HELP = `
Environment:
  KAFKA_LANES_CACHE_DIR         where Kafka is kept (default: your cache folder)
  KAFKA_LANES_MAX_RUNS          lab runs at a time (default: 40)
  KAFKA_LANES_IDLE_SECONDS      a run ends this long after its last action (default: 600)
  KAFKA_LANES_REATTACH_SECONDS  a run ends this long after its page closes (default: 60)`;

export function readOptions(): Options {
  const { port, ...flags } = new Command('kafka-lanes')
    .description('Serves the Kafka Lanes course, with its own Apache Kafka broker, on loopback.')
    .version(manifest.version)
    .addOption(
      new Option(
        '-p, --port <number>',
        `the site's port (default: ${DEFAULT_PORT}, or the next free)`,
      )
        .env('PORT')
        .argParser(parsePort),
    )
    .option('--no-labs', 'serve the site alone, with recorded runs and no Kafka')
    .addOption(new Option('--dev').hideHelp())
    .addHelpText('after', ENVIRONMENT_HELP)
    .showHelpAfterError('Run with --help to see the options.')
    .parse()
    .opts<Omit<Options, 'port'> & { port?: number | '' }>();
  // Commander turns a parser's undefined, here from an empty PORT, into an empty string.
  return { port: port === '' ? undefined : port, ...flags };
}
