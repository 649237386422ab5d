// Gathers the licences of the packages that are bundled into dist/extension.js.
const fs = require("fs");
const { packages } = require("../package-lock.json");

const notices = Object.entries(packages)
  .filter(([folder, { dev }]) => folder && !dev)
  .map(([folder, { version }]) => {
    const file = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split("node_modules/").pop()} ${version}\n\n${fs.readFileSync(`${folder}/${file}`, "utf8")}`;
  });
fs.writeFileSync("dist/third-party-licences.txt", notices.join("\n\n"));
