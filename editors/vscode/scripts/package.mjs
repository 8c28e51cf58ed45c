// Builds reqlens-PLATFORM.vsix with the program inside.
//
// REQLENS_BIN names a program that is already built; without it, Cargo builds one.
// An argument, such as darwin-arm64, names that program's platform when it is not this machine's.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const extension = fileURLToPath(new URL("..", import.meta.url));
const repository = path.join(extension, "../..");
const target = process.argv[2] ?? `${process.platform}-${process.arch}`;
const name = target.startsWith("win32") ? "reqlens.exe" : "reqlens";

/** @returns {string} the path of the program */
function buildProgram() {
  const folder = path.resolve(repository, process.env.CARGO_TARGET_DIR ?? "target");
  const args = ["build", "--release", "--locked", "--target-dir", folder];
  execFileSync("cargo", args, { cwd: repository, stdio: "inherit" });
  return path.join(folder, "release", name);
}

const bundled = path.join(extension, "bin", name);
const program = process.env.REQLENS_BIN ?? buildProgram();
rmSync(path.dirname(bundled), { recursive: true, force: true });
mkdirSync(path.dirname(bundled));
copyFileSync(program, bundled);
chmodSync(bundled, 0o755);
copyFileSync(path.join(repository, "LICENSE"), path.join(extension, "LICENSE"));

await build({
  absWorkingDir: extension,
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
await createVSIX({
  cwd: extension,
  packagePath: path.join(extension, `reqlens-${target}.vsix`),
  target,
  dependencies: false,
  allowMissingRepository: true,
});
