// The first steps of each game, by the input that it is made for.

import { until } from "./rig.js";

export async function beginSprouts(player) {
  await player.see("Start Run");
  await player.keys("Space", "Space", "Space", "ArrowRight", "Space", "ArrowRight", "Space", "ArrowRight", "Space", "Space");
}

export async function beginTowerMerge(player) {
  for (const words of ["New Game", "Choose a partner", "Koromon"]) await player.press(words);
  await player.see("Start wave 1");
}

export async function reachSummonersMenu(player) {
  for (const words of ["Reveal my fate", "Accept"]) await player.press(words);
  await player.see("Skirmish");
}

export async function beginSummoner(player) {
  await reachSummonersMenu(player);
  for (const words of ["Skirmish", "Begin", "Skip lessons"]) await player.press(words);
}

export function saved(player, game) {
  return until(`a save of ${game}`, async () => (await player.stored()).some((path) => path.startsWith(`data/${game}/saves/`)));
}
