// Libraries that most runs of `check` never need, and that take as long to load as the rest of it.
// CommonJS, because only require() can put off loading one without making its callers asynchronous.

/** @returns {typeof import("yaml")} */
exports.yamlLibrary = () => require("yaml");

/** @returns {typeof import("@babel/parser")} */
exports.scriptParser = () => require("@babel/parser");
