// The table for a host's author: each requirement against each host.
import { requirements } from "../../../spec/generated/requirements.ts";
import type { CaseResult, ProfileVerdict } from "../../../spec/generated/test-report.ts";
import { groupBy } from "../../base/group-by.ts";
import { type Markup, markup } from "../markup.ts";
import { requirementText } from "../test-facts.ts";
import { dialogId } from "./evidence.ts";
import type { Row } from "./rows.ts";
import { hasFailed, profileOf } from "./scores.ts";

export function requirementTable(hosts: Row[]): Markup {
  const position = ({ requirement }: CaseResult): number =>
    requirements.findIndex(({ id }) => id === requirement);
  const oneOfEach = [
    ...groupBy(
      hosts.flatMap(({ results }) => results),
      ({ requirement }) => requirement,
    ).values(),
  ]
    .map(([first]) => first)
    .sort((left, right) => position(left) - position(right));
  return markup`<form id="narrow" aria-label="Choose requirements">
<label>Find a requirement <input name="words" type="search"></label>
<label>Level <select name="level"><option value="">any<option>MUST<option>SHOULD</select></label>
<label><input name="failing" type="checkbox"> Only failing</label>
<output aria-live="polite"></output>
</form>
<div class="wide"><table id="requirements">
<thead><tr><th scope="col">Requirement</th>${hosts.map(columnHead)}</tr></thead>
${[...groupBy(oneOfEach, profileOf)].map(([profile, results]) => profileGroup(profile, results, hosts))}
</table></div>`;
}

function columnHead({ report: { subject, versions }, index }: Row): Markup {
  const circumstance = [subject.version, versions.pi ? `Pi ${versions.pi}` : "adapter"]
    .filter(Boolean)
    .join(" · ");
  return markup`<th scope="col" data-host="${index}">${subject.name}<small>${circumstance}</small></th>`;
}

function profileGroup(profile: string, oneOfEach: CaseResult[], hosts: Row[]): Markup {
  const verdictOf = ({ report }: Row): ProfileVerdict | undefined =>
    report.summary.profiles.find((each) => each.profile === profile);
  const verdicts = hosts.map((host) => {
    const verdict = verdictOf(host)?.verdict;
    return markup`<td data-host="${host.index}" class="${verdict ?? "none"}">${verdict ?? "not judged"}</td>`;
  });
  const isOnlyOurs = hosts.some((host) => verdictOf(host)?.onlyReference);
  const rows = oneOfEach.map((result) => {
    const { requirement, level } = result;
    const cells = hosts.map(
      (host) => markup`<td data-host="${host.index}">${cellContent(host, requirement)}</td>`,
    );
    return markup`
<tr data-level="${level}"><th scope="row">${profile}/<wbr>${requirement.slice(profile.length + 1)}<small>${level}<span> · ${requirementText(requirement, result)}</span></small></th>${cells}</tr>`;
  });
  return markup`<tbody><tr class="profile"><th scope="rowgroup">${profile}${isOnlyOurs && markup`<small>Run on no implementation but rolecall's own</small>`}</th>${verdicts}</tr>${rows}</tbody>`;
}

/** Anything but a clean pass is a button that opens its evidence. */
function cellContent(host: Row, requirement: string): Markup {
  const results = host.results.filter((result) => result.requirement === requirement);
  if (results.length === 0) return markup`<span class="none" role="img" aria-label="not run">–</span>`;
  const others = results.filter(({ status }) => status !== "pass").length;
  if (others === 0) return markup`<span class="pass">✓ ${results.length} pass</span>`;
  const failed = results.filter(hasFailed).length;
  const [kind, label] =
    failed > 0
      ? ["fail", `✗ ${failed} of ${results.length} fail`]
      : ["gap", `? ${others} of ${results.length} not shown`];
  return markup`<button class="${kind}" popovertarget="${dialogId(host, requirement)}">${label}</button>`;
}
