// Finds the expression under the pointer, for the debugger to evaluate. It knows nothing of VS Code.
// VS Code's own guess would end at the `:` or the `|` of `Belief:Name|Key|Entry`.
const TOKEN = /\/\/.*|\/\*.*?(?:\*\/|$)|'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?|\d+(?:\.\d+)?|[\p{L}_][\p{L}\p{N}\p{M}_]*|\S/gu;
const CLOSERS = { "(": ")", "[": "]" };

const isWord = (token) => /^[\p{L}_]/u.test(token ?? "");

// The index after the token at `at`, or after the brackets that it opens. Undefined if they do not close.
function after(tokens, at) {
  const opener = tokens[at];
  if (!Object.hasOwn(CLOSERS, opener)) return at < tokens.length ? at + 1 : undefined;
  for (let depth = 0, next = at; next < tokens.length; next++) {
    depth += (tokens[next] === opener) - (tokens[next] === CLOSERS[opener]);
    if (depth === 0) return next + 1;
  }
}

// Where a path that starts at `at` may end: after its head, and after each entry, index or property.
function ends(tokens, at) {
  const [before, word] = [tokens[at - 1], tokens[at]];
  let end = at + 1;
  if (word === "Belief" || (word === "!" && tokens[at + 1] === "Gamestate")) {
    end += word === "!";
    if (tokens[end] !== ":" || !isWord(tokens[end + 1])) return [];
    end += 2;
    if (word === "Belief" && tokens[end] === "|") end = after(tokens, end + 1) ?? end;
    // What follows the key of a new belief is its truth and its data.
    if (isMade(tokens, at)) return [end];
  } else if (!isWord(word) || ["!", "|", "."].includes(before) || tokens[at + 1] === ":") {
    return [];
  }
  const found = [];
  while (end) {
    found.push(end);
    if (tokens[end] === "[") end = after(tokens, end);
    else end = ["|", "."].includes(tokens[end]) && isWord(tokens[end + 1]) && end + 2;
  }
  return found;
}

// Whether the `Belief` at `at` is that of `+Belief` or `$Belief`. A `+` after a value adds.
function isMade(tokens, at) {
  const startsStatement = [undefined, "{", "}", ";", "else"].includes(tokens[at - 2]);
  const hasTruthOrData = /^\|(true|false|[{(])$/.test(tokens.slice(after(tokens, at + 4)).slice(0, 2).join(""));
  return tokens[at - 1] === "$" || (tokens[at - 1] === "+" && (startsStatement || hasTruthOrData));
}

// Gives the columns [start, end] on the line, or undefined. A belief's or the Gamestate's path counts as a whole,
// and a variable's as far as the part that is hovered.
exports.hovered = (line, column) => {
  const matches = [...line.matchAll(TOKEN)];
  const tokens = matches.map(([text]) => text);
  const pointed = matches.findIndex(({ 0: text, index }) => index <= column && column < index + text.length);
  let found;
  for (let at = 0; at <= pointed; at++) {
    const possible = ends(tokens, at);
    const isWhole = ["Belief", "!"].includes(tokens[at]);
    // The last one found is the innermost, such as an index.
    if (pointed < possible.at(-1)) found = [at, isWhole ? possible.at(-1) : possible.find((end) => pointed < end)];
    // The name after the colon is no variable.
    if (isWhole && possible.length) at += tokens[at] === "!" ? 3 : 2;
  }
  return found && [matches[found[0]].index, matches[found[1] - 1].index + tokens[found[1] - 1].length];
};
