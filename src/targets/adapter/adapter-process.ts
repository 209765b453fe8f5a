import { validateAdapterReply } from "../../../spec/generated/validators/adapter-reply.ts";
import { validateOperations } from "../../../spec/generated/validators/operations.ts";
import { describeProblems } from "../../formats/schema-problems.ts";
import { parseObject } from "../../json.ts";
import { LineProcess, type LineProcessOptions } from "../line-process.ts";
import { type Input, NotObservable, type OperationName, type Output, TargetFailure } from "../target.ts";

const maxQuotedLength = 300;

/** One running adapter: a request goes in on one line, and its reply comes out on one. */
export class AdapterProcess {
  readonly process: LineProcess;
  private lastId = 0;
  private receive?: (line: string) => void;

  constructor(options: Omit<LineProcessOptions, "label">) {
    this.process = new LineProcess({ ...options, label: "The adapter" });
    this.process.on("stdout", (line) => {
      if (line.trim() === "") return;
      const { receive } = this;
      this.receive = undefined;
      if (receive) receive(line);
      else
        this.process.fail(
          "bad-reply",
          `The adapter wrote a line that answers no request: ${quoted(line)}. Logs belong on standard error.`,
        );
    });
  }

  async request<Name extends OperationName>(op: Name, input: Input<Name>): Promise<Output<Name>> {
    const request = { id: ++this.lastId, op, input };
    const answer = new Promise<string>((resolve) => {
      this.receive = resolve;
    });
    this.process.send(request);
    const line = await this.process.within(`answering "${op}"`, answer);
    const broken = (problem: string): TargetFailure => {
      const message = `The adapter's reply to "${op}" is wrong: ${problem}\nsent:     ${quoted(JSON.stringify(request))}\nreceived: ${quoted(line)}`;
      this.process.fail("bad-reply", message);
      return new TargetFailure("bad-reply", message);
    };

    const reply = parseObject(line.replace(/^\ufeff/, ""));
    if (!reply) throw broken("it is not a JSON object. Logs belong on standard error.");
    if (!validateAdapterReply(reply)) throw broken(describeProblems(validateAdapterReply.errors ?? []));
    if (reply.id !== request.id) throw broken(`its id is not ${request.id}.`);
    if (reply.unsupported)
      throw new NotObservable(`The adapter does not support "${op}": ${reply.unsupported}`);
    if (reply.error)
      throw new TargetFailure("reported-error", `The adapter failed at "${op}": ${reply.error}`);
    if (!validateOperations({ [op]: { output: reply.output } }))
      throw broken(describeProblems(validateOperations.errors ?? []));
    return reply.output as Output<Name>;
  }
}

function quoted(line: string): string {
  return line.length > maxQuotedLength ? `${line.slice(0, maxQuotedLength)}…` : line;
}
