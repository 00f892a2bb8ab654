/** Starts the parts with which a heist is played at the sample table. */

import "./sample-requests.mjs";
import "./route-panel.mjs";
import "./token-actions.mjs";
import "./cards-panel.mjs";
