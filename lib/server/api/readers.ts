import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { Refusal } from '../errors';
import { RateLimit } from '../meter/rate-limit';

const READER_COOKIE = 'kafka-lanes-reader';
const PASS_COOKIE = 'kafka-lanes-pass';
const COOKIE_SECONDS = 7 * 86_400;
/** Room for a whole class to type the code in the same second. */
const MAX_ATTEMPTS_PER_SECOND = 40;

function remember(context: Context, name: string, value: string): void {
  const secure = context.req.header('origin')?.startsWith('https:');
  setCookie(context, name, value, {
    path: '/api',
    httpOnly: true,
    sameSite: 'Strict',
    maxAge: COOKIE_SECONDS,
    secure,
  });
}

/** A reader is a browser, not an address: a whole class can sit behind one. */
export function readerOf(context: Context): string {
  const known = getCookie(context, READER_COOKIE);
  if (known) return known;
  const reader = randomBytes(12).toString('base64url');
  remember(context, READER_COOKIE, reader);
  return reader;
}

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();
const isSame = (a: string, b: string): boolean => timingSafeEqual(digestOf(a), digestOf(b));

/** Guards the start of a run. A reader who is in keeps a pass, so guessing never locks them out. */
export class AccessGate {
  private readonly attempts = new RateLimit(MAX_ATTEMPTS_PER_SECOND);

  /** @param secret keeps anyone from making a pass out of a guess, and so from guessing unthrottled */
  constructor(
    private readonly code: string | null,
    private readonly secret: string,
  ) {}

  requirePass(context: Context): void {
    if (
      this.code === null ||
      isSame(getCookie(context, PASS_COOKIE) ?? '', this.passFor(this.code))
    )
      return;
    throw new Refusal(401, 'The labs here need an access code.');
  }

  admit(context: Context, typed: string): void {
    if (this.code === null) return;
    if (!this.attempts.tryTake())
      throw new Refusal(429, 'Too many attempts. Try again in a moment.');
    if (!isSame(this.passFor(typed), this.passFor(this.code)))
      throw new Refusal(401, 'That is not the access code.');
    remember(context, PASS_COOKIE, this.passFor(this.code));
  }

  /** A code is copied off a slide or said aloud, so case and spaces do not count. */
  private passFor(code: string): string {
    const plain = code.normalize('NFKC').toLowerCase().replace(/\s/g, '');
    return createHmac('sha256', this.secret).update(plain).digest('base64url');
  }
}
