// Prints, as JSON, how VS Code's own engine scopes each file named: a list of [text, innermost scope].
const fs = require("fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

function scopes(grammar, text) {
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1)]);
  });
}

async function main(files) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => require("../syntaxes/botalk.tmLanguage.json"),
  });
  const grammar = await registry.loadGrammar("source.botalk");
  console.log(JSON.stringify(files.map((file) => scopes(grammar, fs.readFileSync(file, "utf8")))));
}

main(process.argv.slice(2));
