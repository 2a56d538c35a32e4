#!/usr/bin/env node
// Starts the binary, which npm installs as a package for this platform.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const PACKAGE = `weighpoint-${process.platform}-${process.arch}`;

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(`weighpoint: ${message}`);
  process.exit(1);
};

function binary() {
  try {
    return createRequire(import.meta.url).resolve(`${PACKAGE}/weighpoint${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    fail(
      `The package ${PACKAGE}, which holds the binary, is not installed. Install it beside this one, or build ` +
        "Weighpoint with cargo if there is none for this platform.",
    );
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  // Windows has no SIGHUP to send.
  process.on(signal, () => child.kill(process.platform === "win32" ? "SIGTERM" : signal));
}
child.on("error", (error) => fail(`Cannot start the binary of ${PACKAGE}: ${error.message}`));
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
