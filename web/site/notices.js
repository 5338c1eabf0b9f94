// What the page itself tells the player.

const byId = (id) => document.getElementById(id);

/** Covers the game with a message, and a button for each choice, given as a label and a function. */
export function cover(message, choices = {}) {
  byId("cover").hidden = false;
  byId("progress").hidden = true;
  byId("message").textContent = message;
  const button = ([textContent, onclick]) => Object.assign(document.createElement("button"), { textContent, onclick });
  byId("choices").replaceChildren(...Object.entries(choices).map(button));
}

export function showProgress(share) {
  byId("progress").value = share;
}

export function uncover() {
  byId("cover").hidden = true;
}

/** Shows a line over the game until it is pressed, or for some seconds. Returns its element. */
export function tell(textContent, seconds = Infinity) {
  const notice = Object.assign(document.createElement("p"), { textContent, onclick: () => notice.remove() });
  byId("notices").append(notice);
  if (seconds < Infinity) setTimeout(() => notice.remove(), seconds * 1000);
  return notice;
}
