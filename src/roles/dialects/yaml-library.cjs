// CommonJS, because only require() can put off loading a library without making its callers asynchronous.

/** @type {typeof import("yaml") | undefined} */
let library;

/** @returns {typeof import("yaml")} */
exports.yamlLibrary = () => (library ??= require("yaml"));
