import { herdrDialect } from "./parts/herdr.ts";

export default herdrDialect("HerdrRole2", "1.6 to 3.0", ["self-spawn"]);
