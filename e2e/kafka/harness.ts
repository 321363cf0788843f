import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import kafkajs from 'kafkajs';
import { inject, onTestFinished } from 'vitest';
import { labOf } from '../support/course';
import { RunClient } from '../support/run-client';

export const course = inject('course');

/** Starts a lesson's own scenario, and stops it when the test ends. */
export async function runLab(labId, changes = {}, url = course.url) {
  const { lab, settings } = labOf(labId).scenario;
  const run = await RunClient.start(url, { lab, settings: { ...settings, ...changes } });
  onTestFinished(() => run.stop());
  return run;
}

/** A client that shares no code with the product. */
export function outsider(address = course.broker) {
  return new kafkajs.Kafka({ brokers: [address], logLevel: kafkajs.logLevel.NOTHING });
}

export async function connected(client) {
  await client.connect();
  onTestFinished(() => client.disconnect());
  return client;
}

/** Every topic and group on the broker, apart from Kafka's own. */
export async function namesOnBroker(address = course.broker) {
  const admin = outsider(address).admin();
  await admin.connect();
  const topics = await admin.listTopics();
  const { groups } = await admin.listGroups();
  await admin.disconnect();
  return [...topics, ...groups.map(({ groupId }) => groupId)].filter(
    (name) => !name.startsWith('__'),
  );
}

/** Runs a command from the Details fold as a reader would: pasted into a shell. */
export async function paste({ command }) {
  return (await promisify(exec)(command)).stdout;
}
