// Offers `botalk debug` to VS Code.
const path = require("node:path");
const vscode = require("vscode");
const { hovered } = require("./hovered");

// With no `command`, the adapter decides whether the file is tested, played or run.
const CURRENT_FILE = { type: "botalk", request: "launch", name: "Botalk: current file", args: ["${file}"] };

const configurations = {
  provideDebugConfigurations: () => [CURRENT_FILE],

  // F5 with no launch.json gives an empty configuration.
  resolveDebugConfiguration(folder, given) {
    const document = vscode.window.activeTextEditor?.document;
    const isOnFile = document?.languageId === "botalk" && document.uri.scheme === "file";
    if (!given.request && !isOnFile) {
      vscode.window.showErrorMessage("To debug Botalk, open a saved .bt file, or add a launch configuration.");
      return undefined;
    }
    const cwd = folder?.uri.fsPath ?? (isOnFile ? path.dirname(document.uri.fsPath) : undefined);
    return { cwd, ...(given.request ? {} : CURRENT_FILE), ...given };
  },
};

function provideEvaluatableExpression(document, { line, character }) {
  const columns = hovered(document.lineAt(line).text, character);
  return columns && new vscode.EvaluatableExpression(new vscode.Range(line, columns[0], line, columns[1]));
}

// `working` resolves to the botalk command and the folder to start it in, or rejects with the reason.
exports.offerDebugger = (working) => [
  vscode.debug.registerDebugConfigurationProvider("botalk", configurations),
  vscode.debug.registerDebugAdapterDescriptorFactory("botalk", {
    async createDebugAdapterDescriptor() {
      const { command, cwd } = await working();
      return new vscode.DebugAdapterExecutable(command, ["debug"], { cwd });
    },
  }),
  vscode.languages.registerEvaluatableExpressionProvider("botalk", { provideEvaluatableExpression }),
];
