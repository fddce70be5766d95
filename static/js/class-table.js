// At a class's table: follows the pupil to their next table, or back to the class.

import "./class-sums.js";
import { openLine } from "./line.js";
import { state } from "./table.js";

const { class: path, follows } = document.getElementById("class-way").dataset;

function hear(message) {
  if (message.type === "class" && message.state.table !== state().code) location.replace(path);
}

if (follows !== undefined) openLine({ socketPath: `/ws${path}`, pollPath: `${path}poll.json`, onMessage: hear });
