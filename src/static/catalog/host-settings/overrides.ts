// What the defaults and overrides of pi-subagents make of each role, by its source at 0.88.1.

import type { RoleOverride, SubagentsSection } from "../../../../spec/generated/pi-subagents-settings.ts";
import type { CatalogRole } from "../../../../spec/generated/roles-report.ts";
import { type Places, peekJson } from "../../../base/files/paths.ts";
import { Surroundings } from "../../../base/installed/surroundings.ts";
import { quoted } from "../../../base/phrases.ts";
import { didYouMean } from "../../../base/suggest.ts";
import { overridingTools } from "../../roles/checks/overridden.ts";
import { vainDenial } from "../../roles/checks/tools-limit-ignored.ts";
import { unknownModel } from "../../roles/checks/unknown-model.ts";
import { missingSkill } from "../../roles/checks/unknown-reference.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import type { SettingsLayer } from "./settings-layer.ts";

interface Setting {
  layer: SettingsLayer;
  path: string[];
}

interface Override extends Setting {
  name: string;
  values: RoleOverride;
}

/** `layers` are the user's and then, where there is one, the project's. */
export function withOverrides(
  roles: CatalogRole[],
  layers: SettingsLayer[],
  reader: Reader,
  places: Places,
): CatalogRole[] {
  const provider = layers.map(({ file }) => peekJson(file)?.defaultProvider).findLast(Boolean);
  const overrides = layers.flatMap((layer) => overridesIn(layer, provider));
  const surroundings = new Surroundings(places);
  checkReferences(overrides, roles, reader, surroundings);
  const strongest = (key: keyof SubagentsSection & string): SettingsLayer | undefined =>
    layers.findLast(({ section }) => section[key] !== undefined);
  const bulk = strongest("disableBuiltins");
  if (bulk?.section.disableBuiltins)
    bulk.note(["disableBuiltins"], {
      code: "role-hidden",
      cause: '"disableBuiltins" is set.',
      effect: "offer no built-in role but those with an override",
    });

  const offered = roles.flatMap((original) => {
    const role = { ...original };
    const own = overrides.filter(({ name }) => name === role.name);
    // An override spares a built-in role from a switch in the same file or a weaker one.
    const reaches = (layer: SettingsLayer, among: Override[]): boolean =>
      role.source === "builtin" && among.every((each) => layers.indexOf(each.layer) < layers.indexOf(layer));
    if (bulk?.section.disableBuiltins && reaches(bulk, own)) return [];
    const disabling = own.findLast(({ values }) => values.disabled !== undefined);
    if (disabling?.values.disabled) {
      const cause = `${quoted(role.name)} is disabled.`;
      disabling.layer.note([...disabling.path, "disabled"], {
        code: "role-hidden",
        cause,
        effect: "not offer it",
      });
      return [];
    }

    for (const [value, key] of [
      ["model", "defaultModel"],
      ["thinking", "defaultThinking"],
    ] as const) {
      const layer = strongest(key);
      if (layer && role[value] === undefined)
        set(role, value, layer.section[key]?.trim(), { layer, path: [key] });
    }
    for (const override of own) applyOverride(role, override, reader);
    const denying = own.findLast(({ values }) => values.excludeTools !== undefined);
    const denial = denying && vainDenial(role.deniedTools ?? [], role.tools, role.name);
    if (denial) denying.layer.note([...denying.path, "excludeTools"], denial);
    const quiet = strongest("disableThinking");
    if (
      quiet?.section.disableThinking &&
      reaches(
        quiet,
        own.filter(({ values }) => values.thinking !== undefined),
      )
    )
      set(role, "thinking", undefined, { layer: quiet, path: ["disableThinking"] });
    return [role];
  });
  const heir = offered.find(({ setBy }) => setBy?.model?.key === "subagents.defaultModel");
  const ofDefault = heir?.model && unknownModel(heir.model, heir.name, reader, surroundings);
  if (ofDefault) strongest("defaultModel")?.note(["defaultModel"], ofDefault);
  return offered;
}

/** The parent is taken to be on Pi's default provider. An empty override counts as none. */
function overridesIn(layer: SettingsLayer, provider: unknown): Override[] {
  const { agentOverrides = {}, agentOverridesByProvider = {} } = layer.section;
  const [, ofProvider = {}] =
    Object.entries(agentOverridesByProvider).find(([name]) => name === provider) ?? [];
  const within = (byRole: Record<string, RoleOverride>, ...path: string[]): Override[] =>
    Object.entries(byRole)
      .filter(([, values]) => Object.keys(values).length > 0)
      .map(([name, values]) => ({ layer, name, values, path: [...path, name] }));
  return [
    ...within(agentOverrides, "agentOverrides"),
    ...within(ofProvider, "agentOverridesByProvider", String(provider)),
  ];
}

function applyOverride(role: CatalogRole, { layer, path, values }: Override, reader: Reader): void {
  const { description, tools, excludeTools, model, thinking } = values;
  const at = (key: keyof RoleOverride): Setting => ({ layer, path: [...path, key] });
  if (description !== undefined) set(role, "description", description.trim(), at("description"));
  if (tools !== undefined) set(role, "tools", overridingTools(tools, reader), at("tools"));
  if (excludeTools !== undefined)
    set(role, "deniedTools", overridingTools(excludeTools, reader) ?? [], at("excludeTools"));
  if (model !== undefined) set(role, "model", model || undefined, at("model"));
  if (thinking !== undefined) set(role, "thinking", thinking || undefined, at("thinking"));
}

function set<Key extends keyof CatalogRole>(
  role: CatalogRole,
  key: Key,
  value: CatalogRole[Key],
  { layer, path }: Setting,
): void {
  role[key] = value;
  role.setBy = { ...role.setBy, [key]: { file: layer.file, key: ["subagents", ...path].join(".") } };
}

function checkReferences(
  overrides: Override[],
  roles: CatalogRole[],
  reader: Reader,
  surroundings: Surroundings,
): void {
  const names = roles.map(({ name }) => name);
  for (const { layer, path, name, values } of overrides) {
    if (!names.includes(name)) {
      const aliased = roles.find(({ aliases }) => aliases?.includes(name));
      const hint = aliased
        ? `It is an alias. Write ${quoted(aliased.name)}.`
        : didYouMean(name, names).trim();
      const cause = `No role here is named ${quoted(name)}.`;
      // Without a near miss, it may be for a role of another project.
      layer.note(path, {
        code: "unknown-role",
        cause,
        effect: "ignore this override",
        hint,
        ...(!hint && { severity: "info" }),
      });
      continue;
    }
    const ofModel = values.model && unknownModel(values.model, name, reader, surroundings);
    if (ofModel) layer.note([...path, "model"], ofModel);
    for (const [index, skill] of (values.skills || []).entries()) {
      const finding = missingSkill(skill, name, reader, surroundings);
      if (finding) layer.note([...path, "skills", index], finding);
    }
  }
}
