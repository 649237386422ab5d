// Keeps only the names among the server's semantic tokens. It also sends keywords and literals, for editors with
// no grammar. Here those would paint over the grammar's finer colours: `+Plan` would be in two, and an escape in none.
const vscode = require("vscode");

const LEFT_TO_THE_GRAMMAR = ["keyword", "comment", "string", "number"];

// A token is five numbers, and its position is relative to the token before it.
exports.onlyNames = ({ data }, { tokenTypes }) => {
  const names = new vscode.SemanticTokensBuilder();
  for (let at = 0, line = 0, column = 0; at < data.length; at += 5) {
    const [down, right, length, type, modifiers] = data.subarray(at, at + 5);
    line += down;
    column = down ? right : column + right;
    if (!LEFT_TO_THE_GRAMMAR.includes(tokenTypes[type])) names.push(line, column, length, type, modifiers);
  }
  return names.build();
};
