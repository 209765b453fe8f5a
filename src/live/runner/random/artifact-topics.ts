import fc from "fast-check";
import type { PlantedRow } from "../../../../spec/generated/case-file.ts";
import { outcomes } from "../../../../spec/profiles/artifacts/protocol.ts";
import { isObject } from "../../../base/json.ts";
import { Subagents } from "../../profiles/artifacts/subagents.ts";
import { type Topic, topic } from "./topic.ts";

const turn = fc.constantFrom("u1", "u2", "u3");
const outcome = fc.constantFrom(...outcomes);
const ts = fc.nat(50);

const row: fc.Arbitrary<PlantedRow> = fc.oneof(
  fc.record({ started: turn, set: fc.record({ ts }) }),
  fc.record({ tool: turn, set: fc.record({ ts }) }),
  fc.record({
    completed: turn,
    text: fc.constantFrom("one", "two", "three"),
    set: fc.record({ ts, outcome }),
  }),
  fc.record({
    stray: fc.constantFrom<unknown>("{", "[]", { type: "done", ts: 1 }, { version: 2, type: "completion" }),
  }),
);

const logs = topic(
  { id: "artifacts/byte-order/random-logs", needs: "artifacts/v2-rows-returned/one-whole-turn" },
  fc.record({ rows: fc.array(row, { minLength: 1, maxLength: 8 }), turnId: turn }),
  async ({ rows, turnId }, begin) => {
    const played = await begin({ artifacts: [{ rows }] });
    await played.step({ readArtifact: {} });
    const events = played.run.latest("readArtifact").events;
    played.expect({ artifact: { events: events.map(({ eventId, type }) => ({ eventId, type })) } });
    await played.step({ readArtifact: { turnId } });
    return played.end({
      artifact: { output: played.run.latest("readArtifact").summary.output ?? null },
    });
  },
);

const names = ["a", "b", "c", "d"];

const barriers = topic(
  { id: "delivery/group-barrier/random-barriers", needs: "delivery/one-entry-per-completion/one-completion" },
  fc.record({
    groups: fc.array(fc.constantFrom(undefined, "g", "h"), { minLength: 1, maxLength: names.length }),
    endings: fc.array(fc.record({ pick: fc.nat(3), outcome, reloads: fc.boolean() }), {
      minLength: 1,
      maxLength: 6,
    }),
  }),
  async ({ groups, endings }, begin) => {
    const artifacts = groups.map((group, index) => ({
      name: names[index],
      ...(group ? { group } : { entry: {} }),
    }));
    const played = await begin({ artifacts });
    const subagents = played.run.state(Subagents);
    let announced: string[] = [];
    for (const [index, { pick, outcome: ended, reloads }] of endings.entries()) {
      if (index === 0 || reloads) await played.step({ parent: "reload" });
      const rows = [{ completed: `u${index}`, set: { outcome: ended } }];
      await played.step({ appendRows: { child: names[pick % groups.length], rows } });
      await played.step({ deliver: {} });
      const { entries, manifests } = played.run.latest("deliver");
      announced = manifests
        .flatMap(({ details }) => (isObject(details) ? [details.completionIds].flat() : []))
        .map((id) => entries.find(({ completionId }) => completionId === id))
        .map(
          (entry) => `${names.find((name) => subagents.get(name).id === entry?.sourceId)}/${entry?.turnId}`,
        );
      played.expect({ completionEntries: entries.length, announced });
    }
    await played.step({ deliver: {} });
    return played.end({ announced });
  },
);

export const artifactTopics: Topic[] = [logs, barriers];
