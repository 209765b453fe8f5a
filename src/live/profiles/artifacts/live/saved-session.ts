import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JsonObject } from "../../../../base/json.ts";
import type { Parent } from "../../../../rig/parent.ts";
import type { PiSession } from "../../../../rig/pi-session.ts";
import { NotObservable } from "../../../../rig/target.ts";
import type { Driver } from "../../../host/driver.ts";

/** The parent's session in one case. It is saved, so that it outlasts a restart. */
export class SavedSession {
  /** The session that the case began in. */
  first = { sessionId: "", sessionFile: "" };
  private readonly driver: Driver;
  private process?: PiSession;

  constructor(driver: Driver) {
    this.driver = driver;
  }

  async open(): Promise<void> {
    this.process = await this.driver.newSession();
    // Pi saves a session only once it has a conversation.
    await this.process.parent.listenOnce();
    const { sessionId, sessionFile } = await this.process.request(
      { type: "get_state" },
      "naming its session",
    );
    this.first = { sessionId: String(sessionId), sessionFile: String(sessionFile) };
    this.process.takeNotices();
  }

  /** After a restart, Pi goes back to the case's session as a user would. */
  async session(): Promise<PiSession> {
    const session = await this.driver.session();
    if (session === this.process) return session;
    this.process = session;
    await this.resumeFirst();
    return session;
  }

  async parent(): Promise<Parent> {
    return (await this.session()).parent;
  }

  resumeFirst(): Promise<void> {
    return this.resume(this.first.sessionFile);
  }

  /** A saved session with nothing in it. A new one would not do: on `/new`, a host may rightly end its children. */
  resumeOther(): Promise<void> {
    const [id, { scratch }] = [randomUUID(), this.driver.setup];
    const file = join(dirname(this.first.sessionFile), `${id}.jsonl`);
    const [header = ""] = readFileSync(this.first.sessionFile, "utf8").split("\n", 1);
    scratch.write(file, `${header.replace(this.first.sessionId, id)}\n`);
    return this.resume(file);
  }

  private async resume(sessionPath: string): Promise<void> {
    const session = await this.session();
    const { cancelled } = await session.request(
      { type: "switch_session", sessionPath },
      "resuming a session",
    );
    if (cancelled) throw new NotObservable(`${this.driver.host.name} refused to switch to another session.`);
    await session.probe("hello", {});
  }

  async entries(): Promise<JsonObject[]> {
    const { entries } = await (await this.session()).request({ type: "get_entries" }, "listing its entries");
    return Array.isArray(entries) ? entries : [];
  }
}
