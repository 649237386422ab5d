// Starts `botalk lsp`, and starts it anew when the setting that names the command changes.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function start() {
  const command = vscode.workspace.getConfiguration("botalk").get("path");
  client = new LanguageClient(
    "botalk",
    "Botalk",
    { command, args: ["lsp"] },
    { documentSelector: [{ scheme: "file", language: "botalk" }, { scheme: "untitled", language: "botalk" }] },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Could not run "${command} lsp". Install Botalk, or give its full path in the setting botalk.path.`,
    );
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

exports.activate = (context) => {
  let latest = start();
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("botalk.path")) latest = latest.then(stop).then(start, start);
    }),
  );
  return latest;
};

exports.deactivate = stop;
