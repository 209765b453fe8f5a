/** The parts of Pi's RPC records that the launcher reads. */
export interface RpcRecord {
  type: string;
  id?: string;
  method?: string;
  command?: string;
  success?: boolean;
  error?: string;
  data?: { disposition?: string };
  toolName?: string;
  message?: {
    role: string;
    content: string | { type: string; text?: string }[];
    stopReason?: string;
    errorMessage?: string;
  };
}

export interface TurnResult {
  /** The text of the last assistant message. */
  answer: string;
  /** The text of every assistant message of the turn. */
  texts: string[];
  /** Why the turn failed. Text beside an error is partial, never a success. */
  error?: string;
}

/** Follows a child's records from one prompt to the end of its turn. */
export class Turn {
  readonly ended: Promise<TurnResult>;
  private finish: (result: TurnResult) => void = () => {};
  private readonly texts: string[] = [];
  private answer = "";
  private error: string | undefined = "The child gave no answer.";

  constructor() {
    this.ended = new Promise((resolve) => {
      this.finish = resolve;
    });
  }

  failedBy(error: string): TurnResult {
    return { answer: this.answer, texts: this.texts, error };
  }

  observe({ type, command, success, error, data, message }: RpcRecord): void {
    if (type === "response" && command === "prompt") {
      if (!success) this.finish(this.failedBy(`The child refused its task: ${error}`));
      else if (data?.disposition === "handled")
        this.finish(this.failedBy("A slash command of the child took the task, so no model saw it."));
    } else if (type === "message_end" && message?.role === "assistant") {
      const { content, stopReason, errorMessage } = message;
      this.answer =
        typeof content === "string"
          ? content
          : content.flatMap((part) => (part.type === "text" ? (part.text ?? "") : [])).join("\n");
      if (this.answer !== "") this.texts.push(this.answer);
      const hasFailed = stopReason === "error" || stopReason === "aborted" || stopReason === "length";
      this.error = hasFailed
        ? (errorMessage ?? `The child's turn ended with the reason "${stopReason}".`)
        : undefined;
    } else if (type === "agent_settled") {
      this.finish({ answer: this.answer, texts: this.texts, error: this.error });
    }
  }
}
