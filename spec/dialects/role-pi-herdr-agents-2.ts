import { herdrDialect } from "./parts/herdr.ts";

export default herdrDialect("HerdrRole2", "1.6 to 2.x", ["self-spawn"]);
