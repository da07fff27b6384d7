// What is loaded only on demand.

export { advise } from "./matrix/coach.js";
export { NewGame } from "./matrix/new-game.js";
export { SetUp } from "./matrix/set-up.js";
export { NewStones } from "./stones/new-stones.js";
