// Starts the playground, and connects its views to the engine.
//
// Each kind of work has its own copy of the engine, in its own worker, so that none waits for another.
// A worker starts when it is first needed.

import { mapView } from "playground/map/view.js";
import { Engine } from "playground/parts/engine.js";
import { showExercises } from "playground/parts/exercises.js";
import { sideBySide } from "playground/parts/pair.js";
import { Game } from "playground/parts/play.js";
import { setUpSection } from "playground/parts/setup.js";
import { watchedEngine } from "playground/parts/status.js";
import { StepsDisplay } from "playground/parts/steps.js";
import { showGoal, startViews } from "playground/parts/views.js";
import { weightSection } from "playground/parts/weight.js";

const [game, searches, dealer] = [watchedEngine(), watchedEngine(), watchedEngine()];
const engines = { quick: new Engine(), game, searches, dealer };

const displays = [new StepsDisplay("left"), new StepsDisplay("right")];
const startSearches = sideBySide("compare", searches, [
  { name: "left", usual: "bfs", display: displays[0] },
  { name: "right", usual: "astar", display: displays[1] },
]);
const startWeights = weightSection(searches);
const openMap = mapView(watchedEngine());

startViews((view) => {
  if (view === "map") openMap();
  // A tree that was drawn while it was hidden could not scroll to its place.
  if (view === "compare") displays.forEach((display) => display.redraw());
});
setUpSection(engines, (setUp) => {
  Object.values(engines).forEach((engine) => engine.drop(() => true));
  document.body.classList.add("has-board");
  showGoal(setUp.board);
  new Game(engines, setUp);
  displays.forEach((display) => (display.board = setUp.board));
  startSearches({ ...setUp, is_grid: setUp.board.is_grid });
  startWeights(setUp);
  showExercises(engines, setUp);
});
