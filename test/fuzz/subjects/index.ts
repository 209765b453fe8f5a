import { adapterReplies, adapterRequests } from "./adapter.ts";
import { dialect, readers } from "./dialects.ts";
import { eventReader } from "./events.ts";
import { catalogRoles, strictRoles } from "./reference-roles.ts";
import { roleChecker } from "./role-checker.ts";

/** Each makes a subject for `fuzz`. It may also have a `close`, and a `share` of the usual number of inputs. */
export const subjects = {
  ...Object.fromEntries(readers.map(({ parser: { syntax } }) => [syntax, () => dialect(syntax)])),
  "catalog-roles": catalogRoles,
  "strict-roles": strictRoles,
  "role-checker": roleChecker,
  "event-reader": eventReader,
  "adapter-replies": adapterReplies,
  "adapter-requests": adapterRequests,
};
