// Links to the source, and the dialog that they open. A place is a file's number and a line.

const linesOf = cached((file) => report.files[file].text?.split("\n"));
const sourceLine = ([file, line]) => linesOf(file)?.[line - 1]?.trim();

function placeLink(place, label) {
  if (!place) return null;
  const [file, line] = place, { path, text } = report.files[file];
  label ??= `${path.split(/[\\/]/).pop()}:${line}`;
  if (text === null) return Object.assign(faint(label), { title: "This source is not in the report" });
  return button("button.link.place", label, () => openSource(file, line));
}

function openSource(file, line) {
  pause();
  const lines = linesOf(file).map((each, index) => make(index + 1 === line ? "li.here" : "li", each));
  byId("source-title").textContent = `${report.files[file].path}:${line}`;
  byId("source-lines").replaceChildren();
  for (const each of lines) byId("source-lines").append(each);
  byId("source").showModal();
  lines[line - 1]?.scrollIntoView({ block: "center" });
}
