// A tool that takes only a command line, or a line of script, shows in its description how a role is launched.
import type { JsonObject } from "../../base/json.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { choicesOf, hasType, propertiesOf } from "./schemas.ts";
import { keyWords, toolWords } from "./words.ts";

const maxLines = 2;
const quoted = `"[^"]*"|'[^']*'`;
const verb = "(?:run|start|spawn|launch|delegate|dispatch)";
const blank = (names: string): string =>
  String.raw`<[\w -]*(?:${names})[\w .-]*>|\b(?:${names.toUpperCase()})\b`;
const roleBlank = blank("role|agent|name");
const taskBlank = blank("task|prompt|brief|message|instructions");

/** Each turns an example into a template, and leaves one of another form as it is. */
const forms: [example: RegExp, template: string][] = [
  // run ROLE -- TASK, or agent("<role>", "<task>")
  [
    new RegExp(String.raw`^(.*?)(?:${roleBlank})(.*?)["'](?:${taskBlank})\.*["'](.*)$`),
    "$1{role}$2{quotedTask}$3",
  ],
  [new RegExp(String.raw`^(.*?)(?:${roleBlank})(.*?)(?:${taskBlank})\.*(.*)$`), "$1{role}$2{task}$3"],
  // run({ agent: "scout", task: "Find it" })
  [
    new RegExp(
      String.raw`^(.*\b(?:agent|role)\w*["']?: ?)(?:${quoted})(.*\b(?:task|prompt)["']?: ?)(?:${quoted})(.*)$`,
    ),
    '$1"{role}"$2{quotedTask}$3',
  ],
  // agent("scout", "Find it"). Without blanks, only its words show that a line launches, and does no other work.
  [
    new RegExp(
      String.raw`^(.*?(?:agent|helper|worker|role|delegate|spawn)[\w.]*\( ?)["'][\w-]+["'](, ?)(?:${quoted})(.*)$`,
      "i",
    ),
    '$1"{role}"$2{quotedTask}$3',
  ],
  // run scout -- Find it, or run scout "Find it"
  [new RegExp(String.raw`^(${verb} )[a-z][\w-]* -- \S.*$`), "$1{role} -- {task}"],
  [new RegExp(String.raw`^(${verb} )[a-z][\w-]* (?:${quoted})$`), "$1{role} {quotedTask}"],
];

/** The arguments that each likely example stands for. */
export function linesShownBy({ name, description, parameters }: Omit<ToolInPi, "path">): JsonObject[] {
  const texts = propertiesOf(parameters).filter(
    ([, schema]) => hasType(schema, "string") && choicesOf(schema).length === 0,
  );
  const [key, schema] =
    texts.find(([each]) => keyWords.line.test(each)) ?? (texts.length === 1 ? texts[0] : []) ?? [];
  if (!key || texts.some(([each]) => keyWords.role.test(each))) return [];
  if (toolWords.shell.test(`${name.replaceAll("_", " ")} ${description}`)) return [];
  const examples = `${description}\n${schema?.description ?? ""}`
    .split("\n")
    .flatMap(
      (line) => line.match(/(?<=`)[^`]+(?=`)/g) ?? line.replace(/^.*?\b(examples?|usage|e\.g\.)[:,]? /i, ""),
    )
    .map((line) => line.replace(/^[\s*$-]+|\s{2,}.*| [#—].*/g, "").replace(/ ?\[[^\]]*\]/g, ""));
  const templates = examples.flatMap((line) => {
    const [example, template] = forms.find(([each]) => each.test(line)) ?? [];
    return example && template && !toolWords.harmful.test(line.replace(example, "$1"))
      ? line.replace(example, template)
      : [];
  });
  const launches = (line: string): number =>
    Number(toolWords.launch.test(line.replace(/^(return|await|\s)+/, "")));
  return [...new Set(templates)]
    .sort((left, right) => launches(right) - launches(left))
    .slice(0, maxLines)
    .map((line) => ({ [key]: line }));
}
