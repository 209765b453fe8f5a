import { isUtf8 } from "node:buffer";
import { isDeepStrictEqual as isSame } from "node:util";
import { readRoleFile } from "../../../reference/catalog/role-file.ts";
import { readRole } from "../../../reference/strict-roles/role.ts";
import { namedHost } from "../../../src/base/descriptions/named-host.ts";
import { readerOf } from "../../../src/static/roles/dialects/reader.ts";
import { validatorOf } from "../json-text.ts";
import { fromBytes } from "../random.ts";
import { roleBytes } from "../role-text.ts";
import { must } from "../run.ts";
import { scratchFile } from "../scratch-file.ts";
import { readingOf } from "./dialects.ts";

const isText = (bytes) => !bytes.includes("\0") && isUtf8(Buffer.from(bytes, "latin1"));

/** The reference's reader and the dialect that describes it share no code, so each checks the other. */
export function catalogRoles() {
  const file = scratchFile("r.md");
  const reader = readerOf(namedHost("reference:role-packs"));
  return {
    close: file.close,
    generate: (random) => roleBytes(random, reader),
    check(bytes) {
      file.hold(bytes);
      const { role, refusal } = readRoleFile(file.path, "user");
      must(role || refusal.message.includes(file.path), "a refusal names its file");
      must(!role || isText(bytes), "only UTF-8 text is loaded");
      const reading = isText(bytes) && readingOf(fromBytes(bytes), reader);
      if (!reading) return "unread";
      must(!role || reading.refusals.length === 0, "the reference loads only what its dialect does");
      must(role || reading.refusals.length > 0, "the dialect loads only what the reference does");
      if (!role) return "refused";
      must(role.name === reading.name, "both give one name");
      must(isSame(role.tools, reading.tools), "both give the same tools");
      return "loaded";
    },
  };
}

export function strictRoles() {
  const file = scratchFile("r.md");
  const reader = readerOf(namedHost("reference:direct"));
  const isValid = validatorOf("strict-role");
  return {
    close: file.close,
    generate: (random) => roleBytes(random, reader),
    check(bytes) {
      file.hold(bytes);
      const { role, error } = readRole(file.path);
      if (error) {
        must(error.name !== "" && error.message.includes(file.path), "an error names its Role and its file");
        // It catches whatever is thrown, so a crash would pass for a refusal.
        must(
          !/Cannot read prop|is not a function|is not iterable|call stack/.test(error.message),
          "it never crashes",
        );
        return "refused";
      }
      const { systemPrompt, ...fields } = role;
      must(isText(bytes) && systemPrompt.trim() !== "", "a Role is UTF-8 text with a prompt");
      must(isValid(fields), "a Role keeps its schema");
      const reading = readingOf(fromBytes(bytes), reader);
      if (!reading) return "past a limit";
      must(
        reading.refusals.length > 0 || isSame([...new Set(role.tools)], reading.tools),
        "both give the same tools",
      );
      return "loaded";
    },
  };
}
