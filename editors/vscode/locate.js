// Finds the botalk command. It knows nothing of VS Code, and runs nothing.
const fs = require("node:fs");
const path = require("node:path");

const IN_A_PROJECT = ["${workspaceFolder}/.venv/bin/botalk", "${workspaceFolder}/.venv/Scripts/botalk.exe"];

// The files that one spelling can mean, best first. A relative path starts in a workspace folder.
function expand(spelling, { folders, home, searchPath }) {
  if (/^~[\\/]/.test(spelling)) spelling = home + spelling.slice(1);
  if (!/[\\/]/.test(spelling)) {
    // A relative entry of PATH would lead into whatever folder is current.
    const entries = searchPath.split(path.delimiter).filter((entry) => path.isAbsolute(entry));
    return entries.map((entry) => path.join(entry, spelling));
  }
  if (path.isAbsolute(spelling) && !spelling.includes("${workspaceFolder}")) return [path.resolve(spelling)];
  return folders.map((folder) => path.resolve(folder, spelling.split("${workspaceFolder}").join(folder)));
}

function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

// By its name, or once links are followed.
function isInside(folder, file) {
  const within = (top, inner) => {
    const steps = path.relative(top, inner);
    return steps.split(path.sep)[0] !== ".." && !path.isAbsolute(steps);
  };
  return within(folder, file) || (fs.existsSync(folder) && within(fs.realpathSync(folder), fs.realpathSync(file)));
}

// Gives { command }, or { withheld } if the only one is in a workspace that is not trusted, or {} if there is none.
exports.locate = (setting, surroundings) => {
  const found = (setting ? [setting] : [...IN_A_PROJECT, "botalk"])
    .flatMap((spelling) => expand(spelling, surroundings))
    .map((file) => (process.platform === "win32" && !path.extname(file) ? `${file}.exe` : file))
    .filter(isProgram);
  const { trusted, folders } = surroundings;
  const command = found.find((file) => trusted || !folders.some((folder) => isInside(folder, file)));
  return command ? { command } : { withheld: found[0] };
};
