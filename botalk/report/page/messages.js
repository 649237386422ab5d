// An agent's messages: each at the turn in which it sent it, or opened it.

const messagesOf = cached((id) => {
  const mail = report.mail.rows;
  const opened = mail.filter((each) => each.receiver === id && each.opened).map((each) => ({ ...each, turn: each.turn + 1 }));
  const sent = mail.filter((each) => each.sender === id).map((each) => ({ ...each, isSent: true }));
  // Within a turn, mail is opened before any is sent.
  return [...opened, ...sent].sort((a, b) => a.turn - b.turn);
});

function messageRow({ turn, sender, senderKind, receiver, receiverKind, verb, subject, text, place, opened, isSent }) {
  const other = isSent ? agentLink(receiver, kindName(receiverKind)) : agentLink(sender, kindName(senderKind));
  return {
    text: [faint(isSent ? "to " : "from "), other, ` ${verb} `, make("b", subject), ` ${text}`],
    places: [place],
    notes: !opened && turn < report.turns && make("div.note.warning", "never opened"),
  };
}
