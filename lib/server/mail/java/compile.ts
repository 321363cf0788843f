import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compilerJar, spawnSmallJava } from '../../broker/distribution';
import { bareJavaEnvironment } from '../../broker/java-environment';
import type { LocalBroker } from '../../kafka/target';

const SOURCE = fileURLToPath(new URL('./Worker.java', import.meta.url));

const classPaths = new WeakMap<LocalBroker, Promise<string>>();

/** The classes lie beside the broker's data, so they go when it does, and are never out of date. */
async function compile({ dataDir, distribution: { java, homeDir } }: LocalBroker): Promise<string> {
  if (!existsSync(compilerJar(homeDir))) {
    throw new Error(
      'This lab’s Java compiler has not been downloaded. Start the course again, with Maven and a network.',
    );
  }
  const libsDir = join(homeDir, 'libs');
  const jars = (await readdir(libsDir))
    .filter((name) => /^(kafka-clients|slf4j)/.test(name))
    .map((name) => join(libsDir, name));
  const classesDir = join(dataDir, '../worker-classes');
  const options = ['-17', '-proc:none', '-nowarn', '-cp', jars.join(delimiter), '-d', classesDir];
  const { code, output } = await spawnSmallJava(
    java,
    ['-jar', compilerJar(homeDir), ...options, SOURCE],
    { environment: bareJavaEnvironment() },
  ).exited;
  if (code !== 0) throw new Error(`The Java worker did not compile. ${output.slice(0, 300)}`);
  return [classesDir, ...jars].join(delimiter);
}

/** Compiles the worker the first time that a broker's labs need it. */
export function workerClassPath(broker: LocalBroker): Promise<string> {
  const classPath = classPaths.get(broker) ?? compile(broker);
  classPaths.set(broker, classPath);
  classPath.catch(() => classPaths.delete(broker));
  return classPath;
}
