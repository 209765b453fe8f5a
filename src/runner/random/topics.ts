import { roleTopics } from "./role-topics.ts";
import type { Topic } from "./topic.ts";

export const topics: Topic[] = [...roleTopics];
