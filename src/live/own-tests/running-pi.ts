import { setImmediate as nextTick } from "node:timers/promises";
import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import type { Trace } from "../../../spec/generated/trace.ts";
import { CannotRunError, UsageError } from "../../base/errors.ts";
import { peekText } from "../../base/files/paths.ts";
import type { PiPackage } from "../../base/installed/pi-package.ts";
import { atPointer } from "../../base/json-pointer.ts";
import { inWords } from "../../base/phrases.ts";
import { printable } from "../../base/printable.ts";
import { didYouMean } from "../../base/suggest.ts";
import { type Child, isFromAgent } from "../../rig/children.ts";
import { type Dialog, type DialogValue, fittingAnswer, valueFor } from "../../rig/dialogs.ts";
import { probeCommand } from "../../rig/inside/probe-protocol.ts";
import { namesOwnedBy } from "../../rig/owned-names.ts";
import type { Call } from "../../rig/parent.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import type { ModelRequest } from "../../rig/scripted-model.ts";
import { launchRecipeOf } from "../host/delegate.ts";
import { anyDialog, type Driver, type OwnStart, skippedInSilence } from "../host/driver.ts";
import { findLaunch, launchRole } from "./launch-role.ts";
import { check, kinds, ownStartOf, scratchPath, screenFile, writeFile } from "./pi-options.ts";
import { askedIn, PlayedChild } from "./played-child.ts";
import type { Asked, FileContent, PiOptions, TestDialog, TestPi, TestProcess, Told } from "./types.ts";
import { Waits } from "./waits.ts";

const namedKeys = new Map(
  Object.entries({
    escape: "\x1b",
    enter: "\r",
    tab: "\t",
    "shift+tab": "\x1b[Z",
    backspace: "\x7f",
    up: "\x1b[A",
    down: "\x1b[B",
    right: "\x1b[C",
    left: "\x1b[D",
  }),
);

/** What a terminal sends for a key, or for each character of a text. */
function inputsOf(key: string): string[] {
  const [, alt, control, letter = ""] = /^(alt\+)?(?:(ctrl\+)(?=[a-z]$))?(.*)$/s.exec(key) ?? [];
  const data = control ? String.fromCharCode(letter.charCodeAt(0) - 96) : namedKeys.get(letter);
  return alt ? [`\x1b${data ?? letter}`] : data ? [data] : [...key];
}

const holds = (text: string, matching: string | RegExp = ""): boolean =>
  matching instanceof RegExp ? text.search(matching) >= 0 : text.includes(matching);

/** A real Pi in the hands of a test, or of a case of one's own. */
export class RunningPi implements TestPi {
  readonly told: Told[] = [];
  readonly notices: string[] = [];
  readonly events: TestPi["events"] = [];
  readonly waits: Waits;
  private readonly driver: Driver;
  private readonly options: PiOptions;
  private readonly packages: PiPackage[];
  private readonly own: OwnStart;
  private readonly trace: Trace;
  private readonly played = new Map<Child, PlayedChild>();
  private readonly untaken = {
    children: [] as PlayedChild[],
    messages: [] as Told[],
    dialogs: [] as TestDialog[],
  };
  private readonly typed = new Set<string>();
  /** The calls that wait for the parent's model to be asked. */
  private message?: { calls: Call[]; results: Promise<Told[]> };
  private lastMessage: Promise<unknown> = Promise.resolve();
  private isTurnOpen = false;
  private hasQuit = false;
  private recipe?: Promise<LaunchRecipe>;
  private readonly launching = new Set<{ recipe: LaunchRecipe }>();
  private readonly closed = new AbortController();
  private closing?: Promise<void>;

  constructor(driver: Driver, options: PiOptions, packages: PiPackage[]) {
    this.driver = driver;
    this.options = options;
    this.packages = packages;
    this.waits = new Waits(driver);
    this.trace = driver.setup.scratch.recorder.trace;
    this.own = {
      ...ownStartOf(driver, options),
      packages: packages.map(({ source }) => source),
      onSession: (session) => this.attach(session),
    };
    driver.own = this.own;
    driver.children.on("request", (child, request) => this.receive(child, request));
  }

  get children(): PlayedChild[] {
    return [...this.played.values()];
  }

  get processes(): TestProcess[] {
    this.waits.session.ledgers.record();
    const all = new Map<number, TestProcess>();
    for (const event of this.trace.events) {
      const known = "pid" in event ? all.get(event.pid ?? 0) : undefined;
      if (event.kind === "started")
        all.set(event.pid, { pid: event.pid, command: event.command, stderr: "" });
      if (event.kind === "stderr" && known) known.stderr += event.text;
      if (event.kind === "exited" && known) known.status = event.status;
    }
    return [...all.values()];
  }

  /** An exit code of 0 would prove nothing: Pi skips in silence a package whose extension it does not find. */
  async start(): Promise<void> {
    for (const [path, content] of Object.entries(this.options.files ?? {})) this.write(path, content);
    const session = await this.waits.during("Pi to start", this.driver.session());
    const names = await session.probe("names", {});
    for (const each of this.packages) {
      const { tools, commands } = namesOwnedBy(each, names);
      if (tools.length > 0 || commands.some(({ kind }) => kind === "extension")) continue;
      if (atPointer(each.manifest, "/pi/extensions/0") === undefined) continue;
      const { extensions } = await session.probe("resolve", { source: each.source });
      if (extensions.length === 0) throw new CannotRunError(skippedInSilence(each));
    }
    this.waits.begin();
  }

  call(tool: string, args: object = {}): Promise<Told> {
    return this.waits.act(async () => {
      check("A tool's name", tool, kinds.text);
      check("A tool's arguments", args, kinds.object);
      if (!this.message) {
        const calls: Call[] = [];
        this.message = {
          calls,
          results: this.lastMessage.then(() => nextTick()).then(() => this.send(calls)),
        };
        this.lastMessage = this.message.results.catch(() => {});
      }
      const { calls, results } = this.message;
      const place = calls.push({ tool, arguments: args }) - 1;
      return (await this.waits.during(`the result of ${tool}`, results))[place] as Told;
    });
  }

  launch(role: string, task: string): Promise<Told> {
    return this.waits.act(async () => {
      check("A role's name", role, kinds.text);
      check("A task", task, kinds.text);
      this.recipe ??= this.waits.during(
        "rolecall to find out how the host launches a role",
        this.findRecipe(),
      );
      this.waits.preparing = this.recipe;
      const launch = { recipe: await this.recipe.finally(() => (this.waits.preparing = undefined)) };
      this.launching.add(launch);
      return launchRole(this, this.driver, { role, task }).finally(() => this.launching.delete(launch));
    });
  }

  type(text: string): Promise<string> {
    return this.inPi("what was typed", async (session) => {
      check("What is typed", text, kinds.text);
      const [, command] = /^\/([\w:.-]+)(?:\s|$)/.exec(text) ?? [];
      if (command) await this.assertKnown("command", [command]);
      await session.probe("passDialogsOn", {});
      const before = this.notices.length;
      this.typed.add(text);
      session.recorder.add({ kind: "user", act: `types ${text}` });
      await session.prompt(text, `taking ${JSON.stringify(text)}`);
      // This also flushes standard error.
      await session.probe("hello", {});
      await this.untilTurnEnds();
      return this.notices.slice(before).join("\n");
    });
  }

  press(...keys: string[]): Promise<void> {
    return this.inPi("the terminal", async (session) => {
      check("The keys", keys, kinds.texts);
      if (!this.options.terminal) throw new UsageError('press() and screen() need the option "terminal".');
      if (keys.length > 0) session.recorder.add({ kind: "user", act: `presses ${keys.join(", ")}` });
      await session.probe("passDialogsOn", {});
      await session.probe("press", { inputs: keys.flatMap(inputsOf) });
    });
  }

  screen(matching?: string | RegExp): Promise<string> {
    return this.waits.act(async () => {
      await this.press();
      let text = "";
      const matches = (): boolean => {
        text = this.read(screenFile) ?? "";
        return holds(text, matching);
      };
      const isThere = await this.waits.untilOrQuiet(`the screen to show ${matching}`, matches);
      this.waits.scratch.recorder.add({
        kind: "observed",
        operation: "screen",
        input: {},
        output: text,
      });
      if (isThere) return text;
      throw this.waits.failure(
        `Waited for the screen to show ${matching}, but Pi became quiet with this:\n${text}`,
      );
    });
  }

  startTurn(): Promise<Asked> {
    return this.inPi("a turn to start", async ({ parent }) => {
      this.isTurnOpen = true;
      return askedIn(await parent.startTurn());
    });
  }

  endTurn(): Promise<void> {
    return this.inPi("the turn to end", async ({ parent }) => {
      this.isTurnOpen = false;
      parent.release();
      await this.untilTurnEnds();
    });
  }

  rpc(command: { type: string }): Promise<Record<string, unknown>> {
    return this.inPi("Pi's response", async (session) => {
      check("A command's type", command?.type, kinds.text);
      session.recorder.add({ kind: "user", act: `sends ${JSON.stringify(command)}` });
      return session.request(command, `doing ${command.type}`);
    });
  }

  nextChild(): Promise<PlayedChild> {
    return this.waits.act(() => this.waits.until("a child", () => this.untaken.children.shift()));
  }

  nextMessage(matching?: string | RegExp): Promise<Told> {
    const { messages } = this.untaken;
    const fits = ({ text }: Told): boolean => holds(text, matching);
    const take = (): Told | undefined =>
      messages.some(fits) ? messages.splice(messages.findIndex(fits), 1)[0] : undefined;
    return this.waits.act(() => this.waits.until(`a message${matching ? ` with ${matching}` : ""}`, take));
  }

  nextDialog(): Promise<TestDialog> {
    return this.waits.act(() => this.waits.until("a dialog", () => this.untaken.dialogs.shift()));
  }

  until<Value>(condition: () => Value): Promise<NonNullable<Value>> {
    return this.waits.act(() =>
      this.waits.until(String(condition).replace(/\s+/g, " "), () => {
        const value = condition();
        // A promise would count as true at once.
        if (value instanceof Promise) throw new UsageError("The condition of until() must not be async.");
        return value;
      }),
    );
  }

  untilQuiet(): Promise<void> {
    return this.waits.act(async () => {
      await this.waits.untilOrQuiet("Pi to become quiet", () => false);
      const { failure } = this.waits.session.process;
      if (failure && !this.hasQuit) throw failure;
    });
  }

  abort(): Promise<void> {
    return this.inPi("Pi to abort", ({ parent }) => {
      this.isTurnOpen = false;
      return parent.abort();
    });
  }

  reload(): Promise<void> {
    return this.inPi("Pi to reload", (session) => session.reload());
  }

  newSession(): Promise<boolean> {
    return this.inPi("a new session", (session) => {
      this.isTurnOpen = false;
      return session.newSession();
    });
  }

  quit(signal?: NodeJS.Signals): Promise<void> {
    return this.inPi("Pi to quit", (session) => {
      this.hasQuit = true;
      return session.quit(signal);
    });
  }

  restart(args: string[] = []): Promise<void> {
    return this.waits.act(async () => {
      check("Pi's arguments", args, kinds.texts);
      if (this.driver.isRunning) await this.quit();
      this.waits.assertOpen();
      this.driver.own = { ...this.own, args: [...this.own.args, ...args] };
      await this.waits.during("Pi to start again", this.driver.session());
    });
  }

  path(path: string): string {
    return scratchPath(this.waits.scratch, path);
  }

  read(path: string): string | undefined {
    this.waits.assertOpen();
    return peekText(this.path(path));
  }

  write(path: string, content: FileContent): void {
    this.waits.assertOpen();
    writeFile(this.waits.scratch, path, content);
  }

  close(): Promise<void> {
    this.waits.isClosed = true;
    this.closed.abort();
    // Discovery has a Pi and a folder of its own, which it ends and removes as it gives up.
    this.closing ??= this.driver.setup.close().finally(() => this.recipe?.catch(() => {}));
    return this.closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private get session(): PiSession {
    if (this.hasQuit) throw new UsageError("This Pi has quit. restart() starts another.");
    return this.waits.session;
  }

  private inPi<Value>(what: string, work: (session: PiSession) => Promise<Value>): Promise<Value> {
    return this.waits.act(() => this.waits.during(what, work(this.session)));
  }

  private async assertKnown(kind: "tool" | "command", wanted: string[]): Promise<void> {
    const all = (await this.session.probe("names", {}))[`${kind}s`].map(({ name }) => name);
    const known = all.filter((name) => name !== probeCommand);
    const missing = wanted.find((name) => !known.includes(name));
    if (missing === undefined) return;
    const others = known.length > 0 ? ` It has ${inWords(known)}.` : "";
    const said = this.notices.length > 0 ? ` It last showed: ${this.notices.at(-1)}` : "";
    throw new UsageError(
      printable(`Pi has no ${kind} "${missing}".${didYouMean(missing, known)}${others}${said}`),
    );
  }

  private async send(calls: Call[]): Promise<Told[]> {
    this.message = undefined;
    await this.assertKnown(
      "tool",
      calls.map(({ tool }) => tool),
    );
    const { parent } = this.session;
    const results = await parent.send(calls);
    if (!this.isTurnOpen) parent.release();
    await this.untilTurnEnds();
    return results.map(({ text, isError, details }, place) => ({
      text,
      isError,
      tool: calls[place]?.tool,
      details,
    }));
  }

  /** A host may keep the turn open until its children have ended, and they wait for the test. */
  private async untilTurnEnds(): Promise<void> {
    const isOver = (): boolean => this.isTurnOpen || !this.waits.session.parent.isBusy;
    await this.waits.untilOrQuiet("the parent's turn to end", isOver, { wait: "refused" });
  }

  /** Pi starts again if the host launches nothing without a variable, a setting, a file or a pane. */
  private async findRecipe(): Promise<LaunchRecipe> {
    const { driver, options } = this;
    if (!driver.host.launch) {
      const names = await this.session.probe("names", {});
      const host = await findLaunch(driver.setup, this.packages, names, this.closed.signal);
      this.waits.assertOpen();
      driver.host = host;
      const lacksPane = !options.pane && (host.launch?.multiplexer || host.launch?.standIn);
      if (lacksPane || host.env || host.projectEnv || host.settings || host.plant) {
        driver.plant(() => true);
        for (const [path, content] of Object.entries(options.files ?? {})) this.write(path, content);
        await this.restart();
      }
    }
    return launchRecipeOf(driver);
  }

  private attach(session: PiSession): void {
    this.waits.session = session;
    this.hasQuit = false;
    this.isTurnOpen = false;
    this.waits.openDialogs.clear();
    session.process.unref();
    session.answer = (dialog) => this.ask(dialog);
    session.on("notice", (notice) => this.notices.push(notice));
    session.on("record", (record) => record.type !== "response" && this.events.push(record));
    session.on("told", (told, details) => {
      const whole = { ...told, details };
      this.told.push(whole);
      if (!told.tool && !this.typed.has(told.text)) this.untaken.messages.push(whole);
    });
  }

  private receive(child: Child, request: ModelRequest): void {
    let played = this.played.get(child);
    if (!played && !this.options.everyRequest && child.pid === undefined && !isFromAgent(request)) {
      child.reply({ text: "Noted." });
      return;
    }
    if (!played) {
      played = new PlayedChild(child, request, this.waits, [...this.launching][0]?.recipe);
      this.played.set(child, played);
      this.untaken.children.push(played);
    }
    played.take(request);
  }

  private ask(dialog: Dialog): Promise<DialogValue> {
    const { recorder } = this.waits.scratch;
    const { openDialogs } = this.waits;
    // Whoever launches a role without knowing the host knows nothing of its questions either.
    const ofLaunch =
      this.launching.size > 0 || this.driver.isLaunching
        ? [...(this.driver.host.dialogs ?? []), anyDialog]
        : [];
    const given = fittingAnswer([...this.own.dialogs, ...ofLaunch], dialog);
    recorder.add({ kind: "notice", text: `Asks: ${[dialog.text, ...(dialog.options ?? [])].join("\n")}` });
    return new Promise((resolve) => {
      const give = (answer: string | boolean): void => {
        recorder.add({ kind: "user", act: `answers ${JSON.stringify(answer)}` });
        resolve(valueFor(answer, dialog));
      };
      if (given !== undefined) return give(given);
      const answer: TestDialog["answer"] = (value) =>
        this.waits.act(async () => {
          if (value !== false && valueFor(value, dialog) === undefined) {
            const choices = dialog.options ? ` Its choices are ${inWords(dialog.options)}.` : "";
            throw new UsageError(
              printable(`${JSON.stringify(value)} is no answer to this dialog.${choices}`),
            );
          }
          if (!openDialogs.delete(dialog)) throw new UsageError("This dialog is no longer open.");
          give(value);
        });
      openDialogs.add(dialog);
      this.untaken.dialogs.push({ ...dialog, answer });
    });
  }
}
