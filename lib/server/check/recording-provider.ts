import type { Call, History, Mail } from '../../check/history';
import { parseJson } from '../../review/log';
import { ForeignRecord } from '../mail/mail';
import { failFor, LATER, NEVER } from '../mail/policies';
import { Provider, type Answer, type ProviderCall } from '../mail/provider';
import type { ProviderRequest } from '../mail/provider-server';
import { mailWithId } from './mail-writer';

const SHOWN_BODY_CHARS = 80;

/** A call as a policy sees it. */
export interface CheckedCall extends ProviderCall {
  mail: Mail;
  record: Call;
}

/** The engine's provider, with each call and its answer entered in a history. It never takes a flawed mail. */
export class RecordingProvider {
  readonly provider = new Provider<CheckedCall>(
    (_receipt, call) => this.noteAccepted(call, call.mail.sentAtMs === null ? 'sent' : 'twice'),
    (call) => this.noteAccepted(call, 'known-key'),
  );

  constructor(
    private readonly history: History,
    private readonly onChange: () => void,
  ) {
    this.provider.apply(failFor(({ mail }) => mail.flaw === 'unreachable', LATER));
    this.provider.apply(failFor(({ mail }) => mail.flaw !== undefined, NEVER));
  }

  /** Each process has a path of its own, which is how callers are told apart. */
  readonly answer = async (request: ProviderRequest): Promise<Answer> => {
    const { history } = this;
    const { path, idempotencyKey, hungUp } = request;
    const processIndex = Number(/^\/(\d+)$/.exec(path)?.[1]);
    const mail = this.mailIn(request, processIndex);
    const record: Call = {
      processIndex,
      idempotencyKey,
      atMs: history.nowMs,
      acceptance: null,
      answer: null,
      hungUpAtMs: null,
    };
    mail.calls.push(record);
    hungUp.addEventListener('abort', () => {
      if (!record.answer) record.hungUpAtMs = history.nowMs;
    });
    const sequence = history.mails.indexOf(mail);
    const answering = this.provider.take({ sequence, idempotencyKey, mail, record });
    // A policy may hold the call, and a script may be waiting for just that.
    setImmediate(this.onChange);
    const answer = await answering;
    if (!history.processes[processIndex]?.wasKilled && record.hungUpAtMs === null)
      record.answer = { atMs: history.nowMs, ...answer };
    return answer;
  };

  private mailIn({ method, body }: ProviderRequest, processIndex: number): Mail {
    const refuse = (what: string): never => {
      this.history.strangeRequest ??= what;
      throw new ForeignRecord(`The provider cannot send ${what}.`);
    };
    if (method !== 'POST') return refuse(`a ${method} request`);
    if (!this.history.processes[processIndex]) return refuse('a call to a changed URL');
    if (!body) return refuse(body === null ? 'a body of over 64 KiB' : 'an empty body');
    const { id, to, kind } = Object(parseJson(body)) as Record<string, unknown>;
    const mail = mailWithId(this.history, id);
    if (mail && mail.to === to && mail.kind === kind) return mail;
    return refuse(
      `a body that is no mail of this check: ${JSON.stringify(body.slice(0, SHOWN_BODY_CHARS))}`,
    );
  }

  private noteAccepted({ mail, record }: CheckedCall, as: 'sent' | 'twice' | 'known-key'): void {
    record.acceptance = { atMs: this.history.nowMs, as };
    if (as === 'sent') mail.sentAtMs = record.acceptance.atMs;
  }
}
