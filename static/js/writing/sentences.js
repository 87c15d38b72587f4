// A draft as paragraphs and sentences. The pieces of each always add up to the whole, so offsets are sums.

const LONGEST = 2000;
const ABBREVIATION = /(?:^|[^\p{L}.])(?:\p{Lu}|al|cf|vs|resp|approx|viz|ca|pp?|[Ff]igs?|[Ee]qs?|Eqn|[Ss]ec|Sect|Tab|Ch|Ref|Vol|No|Dr|Mrs?|Ms|Prof|St|bzw|vgl|Abb|(?:\p{L}\.)+\p{L})$/u;
const STEP = new RegExp(
  [
    // A sentence cannot end inside these.
    String.raw`(?<kept>\\begin\{(?<name>(?:equation|align|gather|multline|eqnarray|tabular|verbatim|lstlisting)\*?)\}[^]{0,1900}?\\end\{\k<name>\}` +
      String.raw`|\$\$[^$]{1,1000}\$\$|\$[^$]{1,300}\$(?!\d)|\\\[[^]{1,1000}?\\\]|\\[%$]|(?<!\d ?)%[^\n]{0,1000})`,
    String.raw`(?<stop>[.!?؟।])(?<![.?]\?|\.\.)["'”’)\]}]{0,4}\s+(?![\s\p{Ll}])`,
    String.raw`[。！？][」』”）]?\s*`,
    // A heading and an item are each a sentence, full stop or not.
    String.raw`^(?:#{1,6} |\\(?:(?:sub)*section|chapter|title|usepackage|documentclass)\b).*\n|\n(?=[ \t]*(?:\\item|\\(?:sub)*section|[-*] |#{1,6} ))`,
  ].join("|"),
  "gmu",
);

/** A paragraph ends at an empty line or, as in text pasted from Word, at the end of a long line's last sentence. */
export const paragraphsOf = (text) => text.match(/[^]*?\n(?:[ \t]*\n|(?<=.{160}[.!?。] *\n))|[^]+/g) ?? [];

export function sentencesOf(paragraph) {
  const ends = [0];
  for (const { 0: step, index, groups } of paragraph.matchAll(STEP)) {
    const isAbbreviation = groups.stop === "." && ABBREVIATION.test(paragraph.slice(Math.max(0, index - 12), index));
    if (!groups.kept && !isAbbreviation) ends.push(index + step.length);
  }
  ends.push(paragraph.length);
  return ends.slice(1).flatMap((end, number) => shortened(paragraph.slice(ends[number], end)));
}

/** Text with no sentence marks is cut, at a space if there is one. */
function shortened(text) {
  if (text.length <= LONGEST) return text ? [text] : [];
  return text.match(new RegExp(`[^]{1,${LONGEST}}$|[^]{1,${LONGEST}}\\s|[^]{1,${LONGEST}}`, "gu"));
}

/** What the server is asked about: the sentence less the space after it, and less what no request can carry. */
export const wording = (sentence) => sentence.trimEnd().toWellFormed().replaceAll("\0", " ");

/** The server counts code points, and a text field counts UTF-16 units. */
export const unitsBefore = (text, codePoints) => [...text].slice(0, codePoints).join("").length;

/** How many items two lists share at their start, and how many of the rest at their end. */
export function sharedEnds(old, fresh) {
  let head = 0;
  let tail = 0;
  const most = Math.min(old.length, fresh.length);
  while (head < most && old[head] === fresh[head]) head++;
  while (tail < most - head && old[old.length - 1 - tail] === fresh[fresh.length - 1 - tail]) tail++;
  return [head, tail];
}
