import { herdrDialect } from "./parts/herdr.ts";

export default herdrDialect("HerdrRole1", "before 1.6", ["persistent", "self-spawn"]);
