import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { parseJson } from '../../review/log';
import { Provider } from '../mail/provider';
import { serveBehindSecret } from '../mail/provider-server';
import type { Scope } from '../kafka/scope';
import type { Copy } from './copy';
import type { CheckedMail, Mailroom } from './mailroom';
import type { Timeline } from './timeline';

export type Status = 200 | 400 | 429 | 503;

export interface Call {
  mail: CheckedMail;
  copy: Copy;
  idempotencyKey: string | undefined;
  atMs: number;
  /** Null until the provider has taken the call. `known-key` means that it sent nothing. */
  acceptance: { atMs: number; as: 'sent' | 'twice' | 'known-key' } | null;
  /** Null while the call is open, and for good if its caller was killed first. */
  answer: { atMs: number; status: Status } | null;
}

/** Decides a call's answer, and takes as long over it as the exercise wants. */
export type Policy = (call: Call) => Status | Promise<Status>;

interface Listeners {
  onCall(call: Call): void;
  onAccepted(call: Call): void;
  /** @param what describes the request, such as "a GET" */
  onNonsense(what: string): void;
}

const MAX_BODY_BYTES = 64 * 1024;
const SHOWN_BODY_CHARS = 80;

export const acceptAtOnce: Policy = () => 200;

/** The engine's provider, as the contract offers it to a reader's program. It keeps every call. */
export class ProviderDesk {
  readonly calls: Call[] = [];
  readonly provider: Provider;
  policy = acceptAtOnce;
  private readonly copies: Copy[] = [];
  private url = '';

  constructor(
    private readonly mailroom: Mailroom,
    private readonly timeline: Timeline,
    private readonly listeners: Listeners,
  ) {
    this.provider = new Provider((receipt) => mailroom.ledger.record(receipt));
  }

  async open(scope: Scope): Promise<void> {
    const refuse = (context: Context, what: string): Response => {
      this.listeners.onNonsense(what);
      return context.json({ error: `The provider cannot send ${what}.` }, 400);
    };
    const onError = (context: Context): Response => refuse(context, 'a body of over 64 KiB');
    const routes = new Hono()
      .post('/:copy{\\d+}', bodyLimit({ maxSize: MAX_BODY_BYTES, onError }), async (context) => {
        const { req } = context;
        const copy = this.copies[Number(req.param('copy'))];
        const body = await req.text();
        const mail = this.mailIn(body);
        if (!copy) return refuse(context, 'a call to a changed URL');
        if (!mail) {
          const start = JSON.stringify(body.slice(0, SHOWN_BODY_CHARS));
          return refuse(
            context,
            body ? `a body that is no mail of this check: ${start}` : 'an empty body',
          );
        }
        const status = await this.take(mail, copy, req.header('Idempotency-Key'));
        return context.json(
          { id: mail.id, status },
          status,
          status === 429 ? { 'Retry-After': '1' } : {},
        );
      })
      .all('*', (context) => {
        const { method } = context.req;
        return refuse(
          context,
          method === 'POST' ? 'a call to a changed URL' : `a ${method} request`,
        );
      })
      // A caller that dies in the middle of its request is no fault of the provider's.
      .onError((_error, { body }) => body(null, 503));
    this.url = await serveBehindSecret(scope, routes);
  }

  /** Each process has a URL of its own, which is how callers are told apart. */
  urlFor(copy: Copy): string {
    return `${this.url}/${this.copies.push(copy) - 1}`;
  }

  /** An exercise calls this itself to accept a mail before it answers. */
  accept(call: Call): void {
    const { mail, idempotencyKey } = call;
    if (call.acceptance) return;
    const droppedBefore = this.provider.repeatsDropped;
    this.provider.take({ sequence: mail.entry.sequence, idempotencyKey });
    const atMs = this.timeline.elapsedMs;
    const isRepeat = this.mailroom.ledger.repeats.has(mail.entry.sequence);
    const isDropped = this.provider.repeatsDropped > droppedBefore;
    call.acceptance = { atMs, as: isDropped ? 'known-key' : isRepeat ? 'twice' : 'sent' };
    if (!isDropped) mail.sentAtMs ??= atMs;
    this.listeners.onAccepted(call);
  }

  private mailIn(body: string): CheckedMail | undefined {
    const { id, to, kind } = Object(parseJson(body)) as Record<string, unknown>;
    const mail = this.mailroom.withId(id);
    return mail?.to === to && mail?.kind === kind ? mail : undefined;
  }

  private async take(mail: CheckedMail, copy: Copy, key: string | undefined): Promise<Status> {
    const atMs = this.timeline.elapsedMs;
    const call: Call = {
      mail,
      copy,
      idempotencyKey: key || undefined,
      atMs,
      acceptance: null,
      answer: null,
    };
    this.calls.push(call);
    mail.calls.push(call);
    this.listeners.onCall(call);
    const status = mail.isCanary ? 200 : await this.policy(call);
    if (copy.wasKilled) return 503;
    call.answer = { atMs: this.timeline.elapsedMs, status };
    if (status === 200) this.accept(call);
    return status;
  }
}
