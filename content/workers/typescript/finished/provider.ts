import { messageOf } from './log.js';
import type { Mail } from './mail.js';

export interface Answer {
  verdict: 'sent' | 'never' | 'later' | 'over-quota';
  /** For the log, and for the dead letter. */
  detail: string;
  retryAfterSeconds?: number;
}

function verdictOn(status: number): Answer['verdict'] {
  if (status >= 200 && status < 300) return 'sent';
  if (status === 429) return 'over-quota';
  // A 401 or a 404 is no fault of this mail's, and is mended by mending the settings.
  return [400, 413, 422].includes(status) ? 'never' : 'later';
}

/** Your provider's call goes here. */
export async function callProvider(url: string, mail: Mail, timeoutMs: number): Promise<Answer> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      // A crash before the commit means a second call. The key tells the provider that it is one.
      headers: { 'Content-Type': 'application/json', 'Idempotency-Key': mail.id },
      body: String(mail.value),
      // A redirect would turn the POST into a GET, whose 200 says nothing about the mail.
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
    await response.arrayBuffer();
    return {
      verdict: verdictOn(response.status),
      detail: `status ${response.status}`,
      retryAfterSeconds: Number(response.headers.get('Retry-After')) || undefined,
    };
  } catch (error) {
    return { verdict: 'later', detail: `no answer: ${messageOf(error)}` };
  }
}
