export const hostile =
  '</pre><script>window.pwned = 1</script><img src=x onerror="window.pwned = 1"> ]]> & ``` | [a](b) \u001b[2J\0\n::error::x';

const failure = (id, text, status = "fail") => ({
  id,
  requirement: id.replace(/\/[^/]+$/, ""),
  level: id.includes("/bom/") ? "SHOULD" : "MUST",
  status,
  cause: "mismatch",
  message: text,
  evidence: { input: { [text]: text }, expected: { listed: [text] }, observed: { said: text } },
});

export const result = (id, status = "pass", text = `It is ${status}.`) =>
  status.includes("fail")
    ? failure(id, text, status)
    : {
        ...failure(id, text),
        status,
        cause: undefined,
        evidence: undefined,
        message: status === "pass" ? "" : text,
      };

/** A test report as `--format json` saves it. */
export function savedReport(name, results, { verdict = "failing", pi = "1.10.0" } = {}) {
  const statuses = ["pass", "fail", "expected-failure", "not-applicable", "not-observable", "error"];
  const counts = Object.fromEntries(
    statuses.map((status) => [status, results.filter((each) => each.status === status).length]),
  );
  const profiles = [{ profile: "catalog", verdict, failedShoulds: 0, onlyReference: false }];
  return {
    version: 1,
    subject: { kind: "host", name, version: "1.0.0" },
    versions: { rolecall: "0.1.0", node: "22.22.3", pi },
    notes: [name],
    results,
    summary: { total: results.length, ...counts, profiles, staleBaseline: [], exitCode: 1 },
  };
}
