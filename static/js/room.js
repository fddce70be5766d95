// Everything that a room's page runs.

import "./attention.js";
import "./clock.js";
import "./company.js";
import "./copy.js";
import "./firsts.js";
import "./focus.js";
import "./keys.js";
