// Starts `botalk lsp`, and starts it anew when a setting, a folder or trust changes which command that is.
// The debugger uses the same command.
const { execFile } = require("node:child_process");
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { offerDebugger } = require("./debugging");
const { locate } = require("./locate");
const { onlyNames } = require("./names");

const ADVICE = "Install Botalk, or give its path in the setting botalk.path.";
const PATIENCE_MS = 60_000;

let client;
let lastChoice;

function choose() {
  const setting = vscode.workspace.getConfiguration("botalk").get("path");
  const trusted = vscode.workspace.isTrusted;
  const local = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === "file");
  const folders = local.map(({ uri }) => uri.fsPath);
  const home = os.homedir();
  // Python and its launchers can load code from the current folder.
  const cwd = (trusted && folders[0]) || home;
  return { setting, cwd, ...locate(setting, { folders, trusted, home, searchPath: process.env.PATH ?? "" }) };
}

// Why the command is not a working Botalk, if it is not. The client library would say so in several pop-ups.
function complaint(command, cwd) {
  return new Promise((resolve) => {
    const child = execFile(command, ["--version"], { cwd, timeout: PATIENCE_MS }, (error, out, err) => {
      if (error) resolve(err.trim().split("\n").pop() || error.message.trim());
      else resolve(/^botalk /m.test(out) ? undefined : "it is some other program");
    });
    child.stdin?.end();
  }).catch((error) => error.message);
}

async function failure({ setting, cwd, command }) {
  const reason = command ? await complaint(command, cwd) : "there is no such program";
  return reason && `Could not run "${command ?? (setting || "botalk")}": ${reason}. ${ADVICE}`;
}

// VS Code debugs only in a trusted workspace, so no command is withheld here.
async function working() {
  const choice = choose();
  const message = await failure(choice);
  if (message) throw new Error(message);
  return choice;
}

async function provideDocumentSemanticTokens(document, cancellation, next) {
  const { legend } = client.initializeResult.capabilities.semanticTokensProvider;
  const tokens = await next(document, cancellation);
  return tokens && onlyNames(tokens, legend);
}

async function start({ setting, cwd, command, withheld }) {
  if (withheld) {
    vscode.window.showWarningMessage(`Botalk starts once you trust this workspace, since it holds "${withheld}".`);
    return;
  }
  const message = await failure({ setting, cwd, command });
  if (message) {
    vscode.window.showErrorMessage(message);
    return;
  }
  client = new LanguageClient(
    "botalk",
    "Botalk",
    { command, args: ["lsp"], options: { cwd } },
    {
      documentSelector: [{ scheme: "file", language: "botalk" }, { scheme: "untitled", language: "botalk" }],
      middleware: { provideDocumentSemanticTokens },
    },
  );
  // The library reports a failure itself.
  await client.start().catch(() => {});
}

async function stop() {
  if (client?.isRunning()) await client.dispose();
}

async function update() {
  const choice = choose();
  if (JSON.stringify(choice) === lastChoice) return;
  lastChoice = JSON.stringify(choice);
  await stop().finally(() => start(choice));
}

exports.activate = (context) => {
  let latest = update();
  const again = () => (latest = latest.then(update, update));
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("botalk.path") && again()),
    vscode.workspace.onDidChangeWorkspaceFolders(again),
    vscode.workspace.onDidGrantWorkspaceTrust(again),
    ...offerDebugger(working),
  );
  return latest;
};

exports.deactivate = stop;
