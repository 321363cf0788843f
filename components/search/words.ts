import { stemmer } from 'stemmer';

/** A word, or several joined as in `max.poll.records`, `NOT_ENOUGH_REPLICAS`, `KIP-848` or `4,000`. */
export const TOKEN = /([\p{L}\p{N}]+(?:[._'’-][\p{L}\p{N}]+|,\d{3})*)/gu;

/** Words that say how a question is put, and not what it is about. */
const FILLER = new Set(
  `a about actually also although am an and any anyone anything apache are as at be because
  been being best but by can correct could did difference do does doing during either else
  even ever example explain explained for from gave get gets getting give good got had happen
  happens has have here how i idea if in instead into is it its just know let like look make
  me mean meaning means might much must my myself need now of ok on or our please possible
  problem put really right s see seem seems should so some something still stuff support take
  tell than that the their them then there these they thing things think this though to us use
  used using versus very vs want was way we were what when whenever where whether which while
  who why will with would you your`.split(/\s+/),
);

/** The course says the same few thousand words many times over. */
function remembered<Value>(compute: (word: string) => Value): (word: string) => Value {
  const valuesByWord = new Map<string, Value>();
  return (word) => {
    if (!valuesByWord.has(word)) valuesByWord.set(word, compute(word));
    return valuesByWord.get(word)!;
  };
}

export const stemOf = remembered((word) => stemmer(regularised(word)));

/**
 * The stemmer knows only American endings. It also parts "rebalancing" and "adding" from their verbs,
 * and takes "important" for "import".
 */
function regularised(word: string): string {
  return word
    .replace(/(?<=\w{3})is(?=(e[dsr]?|ers|ing|ations?)$)/, 'iz')
    .replace(/(?<=\w{3})our(?=(s|ed|ing)?$)/, 'or')
    .replace(/(?<=[ae]nc)(ing|ed)$/, 'e')
    .replace(/^add(ing|ed)$/, 'add')
    .replace(/^importan(t|ce)$/, 'vital');
}

const partsOf = remembered((token): string[] => {
  if (/(n['’]t|^(can(no)?|do(es)?n|isn|won)t)$/i.test(token)) return ['not'];
  return token
    .replace(/['’]\w+$|,/g, '')
    .split(/[._'’-]|(?<=\p{Ll})(?=\p{Lu})/u)
    .map((part) => part.toLowerCase());
});

/** The words of a text in order, without its filler. `group.id`, `groupId` and `GROUP_ID` are alike. */
export const wordsOf = (text: string): string[] =>
  (text.match(TOKEN) ?? []).flatMap(partsOf).filter((word) => !FILLER.has(word));
