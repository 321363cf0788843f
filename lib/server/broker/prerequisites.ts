import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { SetupError } from '../errors';
import { javaEnvironment } from './java-environment';

const MIN_JAVA = 17;
const MIN_MAVEN = '3.6.3';

type InstallCommands = Record<'java' | 'maven', string>;

/** By the package manager's own program. No one release of Java is in every release of a system. */
const INSTALL_COMMANDS: Record<string, InstallCommands> = {
  '/usr/bin/apt': {
    java: 'sudo apt install openjdk-17-jre-headless || sudo apt install default-jre-headless',
    maven: 'sudo apt install maven',
  },
  '/usr/bin/dnf': {
    java: 'sudo dnf install java-25-openjdk-headless || sudo dnf install java-21-openjdk-headless',
    maven: 'sudo dnf install maven',
  },
  '/usr/bin/pacman': { java: 'sudo pacman -S jre-openjdk-headless', maven: 'sudo pacman -S maven' },
};

/** Undefined on a system whose packages are not known, where any command would be a wrong one. */
export function installCommands(
  platform = process.platform,
  exists: (path: string) => boolean = existsSync,
): InstallCommands | undefined {
  if (platform === 'darwin')
    return { java: 'brew install --cask temurin', maven: 'brew install maven' };
  return Object.entries(INSTALL_COMMANDS).find(([manager]) => exists(manager))?.[1];
}

/** A program that is missing or too old. Looking again is cheap, so the course keeps doing so. */
export class MissingProgram extends SetupError {
  constructor(program: keyof InstallCommands, reason: string) {
    super(
      {
        reason,
        remedy: 'Install it.',
        command: installCommands()?.[program],
      },
      'The labs will then start by themselves.',
    );
  }
}

function outputOf(command: string, flag: string, env = process.env): Promise<string> {
  return new Promise((resolve) => {
    execFile(command, [flag], { timeout: 30_000, env }, (_error, stdout, stderr) => {
      // Java echoes the options that it found in the environment, which can hold a proxy's password.
      resolve(
        stripVTControlCharacters(stdout + stderr)
          .replace(/^.*Picked up .*$/gm, '')
          .trim(),
      );
    });
  });
}

/** Java 8 and older call themselves 1.8 and so on. */
export function parseJavaMajor(versionOutput: string): number | null {
  const major = /version "(?:1\.)?(\d+)/.exec(versionOutput)?.[1];
  return major ? Number(major) : null;
}

/** Returns the command that runs a recent enough Java. */
export async function findJava(): Promise<string> {
  const { JAVA_HOME } = process.env;
  let found = 'no Java was found';
  for (const java of JAVA_HOME ? [join(JAVA_HOME, 'bin/java'), 'java'] : ['java']) {
    const major = parseJavaMajor(await outputOf(java, '-version', javaEnvironment()));
    if (major !== null && major >= MIN_JAVA) return java;
    if (major !== null) found = `this machine has Java ${major}`;
  }
  throw new MissingProgram('java', `Kafka needs Java ${MIN_JAVA} or newer, and ${found}.`);
}

export async function requireMaven(): Promise<void> {
  const output = await outputOf('mvn', '--version');
  const version = /Apache Maven (\d+(?:\.\d+)*)/.exec(output)?.[1];
  if (version && version.localeCompare(MIN_MAVEN, 'en', { numeric: true }) >= 0) return;

  let found = 'no Maven was found';
  if (version) found = `this machine has Maven ${version}`;
  else if (output) found = `Maven does not run: ${output.split('\n')[0]}`;
  throw new MissingProgram(
    'maven',
    `Downloading Kafka needs Maven ${MIN_MAVEN} or newer, and ${found}.`,
  );
}
