// CommonJS, because only require() can put off loading a library without making its callers asynchronous.
/** @returns {typeof import("yaml")} */
exports.yamlLibrary = () => require("yaml");
