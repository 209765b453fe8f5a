type OnStep = (label: string, done: number, total: number) => void;

/** Shows one line of progress on a terminal's standard error while `work` runs. */
export async function withProgress<T>(work: (onStep?: OnStep) => Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return work();
  const show = (text: string): void =>
    void stderr.write(`\r\x1b[K${text.slice(0, (stderr.columns || 80) - 1)}`);
  try {
    return await work((label, done, total) => show(`[${done + 1}/${total}] ${label}`));
  } finally {
    show("");
  }
}
