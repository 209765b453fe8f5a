// Loaded into every Node process under Wine, where a few things do not do what they do on Windows.
const { ChildProcess } = require("node:child_process");
const fs = require("node:fs");
const { Socket } = require("node:net");

// Wine's own TEMP, PATH and USERPROFILE hold over those that it is started with.
Object.assign(process.env, JSON.parse(process.env.VARIABLES_FOR_WINDOWS ?? "{}"));

// Wine fails every connection that asks for TCP keep-alive.
const { connect } = Socket.prototype;
Socket.prototype.setKeepAlive = function () {
  return this;
};
Socket.prototype.connect = function (...args) {
  const flag = Object.getOwnPropertySymbols(this).find(({ description }) => description === "kSetKeepAlive");
  this[flag] = false;
  return connect.apply(this, args);
};

// Wine reports a link that it has not made. Windows refuses one to a user without the right.
const { symlinkSync } = fs;
fs.symlinkSync = (target, path, type) => {
  symlinkSync(target, path, type);
  if (!fs.lstatSync(path, { throwIfNoEntry: false }))
    throw Object.assign(new Error(`EPERM: operation not permitted, symlink '${path}'`), { code: "EPERM" });
};
require("node:module").syncBuiltinESMExports();

// rolecall gives Pi its own NODE_OPTIONS.
const option = `--require ${JSON.stringify(__filename)}`;
const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  const envPairs = options.envPairs?.map((pair) =>
    pair.startsWith("NODE_OPTIONS=") && !pair.includes(option) ? `${pair} ${option}` : pair,
  );
  return spawn.call(this, { ...options, envPairs });
};
