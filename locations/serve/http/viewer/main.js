// Starts the viewer, and shows whichever view the URL names.

import { adoptLinkedToken, get } from "./api.js";
import { closeMenusOnClick } from "./bar.js";
import { byId } from "./dom.js";
import { Explorer } from "./explorer.js";
import { clearProblem, showProblem, showTip, showWork } from "./messages.js";
import { Stage } from "./stage.js";
import { Studio, randomSeed } from "./studio.js";
import { currentView, followViews, urlOf } from "./views.js";

async function start() {
  adoptLinkedToken();
  closeMenusOnClick();
  const isMaster = (await get("session")).role === "game_master";
  const stage = new Stage();
  const [studio, explorer] = [new Studio(stage), new Explorer(stage, isMaster)];

  function show() {
    const view = currentView();
    const isDraft = isMaster && !view.location && Boolean(view.seed || view.generator || view.pins.length);
    arrange(view, isDraft, isMaster);
    if (isDraft) return studio.show(view);
    studio.leave();
    return explorer.show(view);
  }
  followViews(oneAtATime(show));
}

/** Show the controls that belong to this view and this user. */
function arrange(view, isDraft, isMaster) {
  byId("studio").hidden = !isDraft;
  for (const id of ["explorer", "plan", "floors"]) byId(id).hidden = isDraft;
  // Over the map, a conflict might cover the very pins that it is about.
  if (isDraft) byId("pins").before(byId("problem"));
  else byId("messages").append(byId("problem"));
  byId("players-switch").hidden = isDraft || !isMaster;
  byId("to-studio").hidden = !isMaster;
  byId("to-studio").ariaCurrent = isDraft ? "page" : null;
  byId("to-explorer").ariaCurrent = isDraft ? null : "page";
  // Each tab leads back to where its view was left.
  byId(isDraft ? "to-studio" : "to-explorer").setAttribute("href", urlOf(view));
  if (!isDraft && !byId("to-studio").hasAttribute("href")) byId("to-studio").setAttribute("href", urlOf({ seed: randomSeed() }));
}

/** Views never race, and of those asked for while one loads only the last is made, which spares the server. */
function oneAtATime(show) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    document.body.ariaBusy = "true";
    while (wanted) {
      wanted = false;
      clearProblem();
      showTip(null);
      await show().catch((error) => showProblem(error.message));
    }
    showWork(null);
    document.body.ariaBusy = "false";
    running = false;
  };
}

start().catch((error) => showProblem(error.message));
