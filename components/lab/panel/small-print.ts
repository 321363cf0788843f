export function pacedProvider(provider: string): string {
  return `Measured on real Apache Kafka. The ${provider} is a stand-in that takes a fixed time and sends nothing.`;
}

export const PACED_PROVIDER = pacedProvider('email provider');
