export function pacedProvider(provider: string): string {
  return `Topics, consumer groups, lag and waits are real, and measured on Apache Kafka. The ${provider} is a stand-in that takes a fixed time per message and sends nothing.`;
}

export const PACED_PROVIDER = pacedProvider('email provider');
