import { herdrDialect } from "./parts/herdr.ts";

export default herdrDialect("HerdrRole3", "after 3.0", []);
