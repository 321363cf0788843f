export function pacedProvider(provider: string): string {
  return `Measured on real Apache Kafka. The ${provider} is a stand-in that takes a fixed time and sends nothing.`;
}

export const PACED_PROVIDER = pacedProvider('email provider');

export const TROUBLED_PROVIDER =
  'Measured on real Apache Kafka. The email provider is a stand-in that sends nothing. Its slow and failed calls are ours.';

export const JAVA_MEMBERS =
  'Measured on real Apache Kafka, with its own Java client. The email provider is a stand-in that sends nothing. Its slow calls are ours.';
