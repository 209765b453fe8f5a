import { artifactTopics } from "./artifact-topics.ts";
import { roleTopics } from "./role-topics.ts";
import { taskTopics } from "./task-topics.ts";
import type { Topic } from "./topic.ts";

export const topics: Topic[] = [...roleTopics, ...taskTopics, ...artifactTopics];
