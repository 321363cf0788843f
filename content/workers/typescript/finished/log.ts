export function log(line: string): void {
  console.error(`${new Date().toISOString()} ${line}`);
}

/** `fetch` and KafkaJS both keep what went wrong in the cause. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause = error.cause ? messageOf(error.cause) : '';
  return error.message.includes(cause) ? error.message : `${error.message} (${cause})`;
}
