/** Quotes a word, if it needs it, for a command that the reader will paste. */
export function shellWord(word: string): string {
  return /^[\w.,/:=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
