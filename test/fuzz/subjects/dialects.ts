import { isDeepStrictEqual as isSame } from "node:util";
import { allHosts, namedHost } from "../../../src/base/descriptions/named-host.ts";
import { readRole } from "../../../src/static/roles/dialects/read-role.ts";
import { readerOf } from "../../../src/static/roles/dialects/reader.ts";
import { LimitError } from "../../../src/static/roles/dialects/yaml.ts";
import { fromBytes, Random } from "../random.ts";
import { roleBytes } from "../role-text.ts";
import { must } from "../run.ts";

const olderHosts = ["pi-herdr-agents@1.3.0", "pi-herdr-agents@2.0.0", "@henryqw/pi-subagent@26.0.0"];

/** One for each way of reading. Hosts that describe none share the contract's. */
export const readers = [...allHosts(), ...olderHosts.map(namedHost)]
  .filter(({ dialect }) => dialect)
  .map(readerOf);

/** Undefined past a limit. */
export function readingOf(text, reader) {
  try {
    return readRole(text, reader, { stem: "r", isInPack: false });
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

const verdict = ({ name, description, tools, isHidden, refusals }) =>
  JSON.stringify([name, description, tools, isHidden, refusals.map(({ code, key }) => code + key)]);

export function dialect(syntaxName) {
  const own = readers.filter(({ parser }) => parser.syntax === syntaxName);
  return {
    generate: (random) => fromBytes(roleBytes(random, random.pick(own))),
    check(text) {
      const random = Random.of(text);
      const reader = random.pick(own);
      const reading = readingOf(text, reader);
      if (!reading) return "past a limit";
      const { frontmatter, tools, refusals } = reading;
      must(tools === null || tools.every((tool) => typeof tool === "string"), "tools are texts");
      must(
        refusals.every(({ cause }) => cause.endsWith(".")),
        "each refusal has a sentence",
      );
      if (!frontmatter) return "no frontmatter";
      must(!frontmatter.error || refusals.length > 0, "broken YAML is refused");
      checkResaved(text, reading, reader, random);
      checkPlainLines(frontmatter);
      return refusals.length === 0 ? "loaded" : "refused";
    },
  };
}

/** Changes that the syntax claims not to see. */
function checkResaved(text, reading, reader, random) {
  const { lineEnds, toleratesMark } = reader.syntax;
  const readsAlike = (resaved, claim) =>
    must(verdict(readingOf(resaved, reader)) === verdict(reading), claim);
  const kind = random.below(3);
  if (kind === 0 && !text.includes("\r"))
    readsAlike(text.replaceAll("\n", random.pick(lineEnds)), "line ends change nothing");
  else if (kind === 1 && toleratesMark && !text.startsWith("\ufeff"))
    readsAlike(`\ufeff${text}`, "a byte order mark changes nothing");
  else if (reading.frontmatter.body.trim() !== "")
    readsAlike(`${text}\ntools: write\n---\nname: x\n`, "keys in the prompt change nothing");
}

/** Every syntax agrees on `key: words`. */
function checkPlainLines({ block, fields }) {
  const written = block
    .split("\n")
    .map((line) => /^([a-z-]{2,60}): ([a-z]+(?:, [a-z]+)*)$/.exec(line)?.slice(1));
  if (written.includes(undefined) || /true|false|null/.test(block) || new Map(written).size < written.length)
    return;
  must(isSame([...fields], written), "plain lines are read as written");
}
