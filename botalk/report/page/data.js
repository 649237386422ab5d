// The recording, and the moment and agent that the reader has chosen. All the scripts share one scope.
"use strict";

let report;
const view = { turn: 0, agent: null, listeners: [] };

function show(change) {
  Object.assign(view, change);
  for (const listener of view.listeners) listener();
}

async function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  for (const [name, part] of Object.entries(data)) {
    if (part?.frames) data[name] = new Timeline(part);
    if (part?.fields) part.rows = part.rows.map((row) => Object.fromEntries(row.map((value, i) => [part.fields[i], value])));
  }
  return data;
}

// The index of the last item that is not after the turn, or -1. An item is a turn, or has one.
function lastUpTo(items, turn) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle].turn ?? items[middle]) <= turn) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

// Remembers the last answer, for as long as the arguments stay the same.
function cached(compute) {
  let key, answer;
  return (...given) => {
    if (key !== (key = JSON.stringify(given))) answer = compute(...given);
    return answer;
  };
}

// Turns the differences between snapshots into a history for each row, so that any moment is quick to reach.
class Timeline {
  constructor({ stride, frames }) {
    this.stride = stride;
    this.turns = frames.map(([turn]) => turn);
    this.tables = new Map();
    for (const [turn, changes] of frames) {
      for (const [name, rows] of Object.entries(changes)) {
        if (!this.tables.has(name)) this.tables.set(name, new Map());
        const table = this.tables.get(name);
        for (const [key, row] of Object.entries(rows)) {
          if (!table.has(key)) table.set(key, { turns: [], rows: [] });
          table.get(key).turns.push(turn);
          table.get(key).rows.push(row);
        }
      }
    }
  }

  table(name) {
    return this.tables.get(name) ?? new Map();
  }

  // The turns of the snapshots on either side.
  around(turn) {
    const index = Math.max(0, lastUpTo(this.turns, turn));
    return [this.turns[index], this.turns[index + 1] ?? this.turns[index]];
  }

  row(name, key, turn) {
    const history = this.table(name).get(String(key));
    return history?.rows[lastUpTo(history.turns, turn)] ?? null;
  }

  // Pairs of key and row.
  rows(name, turn) {
    const found = [];
    for (const [key, { turns, rows }] of this.table(name)) {
      const row = rows[lastUpTo(turns, turn)];
      if (row != null) found.push([key, row]);
    }
    return found;
  }
}
