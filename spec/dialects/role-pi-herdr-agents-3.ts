import { herdrDialect } from "./parts/herdr.ts";

export default herdrDialect("HerdrRole3", "3.x", []);
