// Lets gridbench check and time your pathfinder. Put a call of your library in place of the search below.
// Load it by a relative path, such as require(".."), to get the revision being measured. Ignored folders are
// not copied, so if it needs node_modules, give "npm ci" as "build" in the project file.
"use strict";

const gridbench = require("gridbench");

// Every cell from the start to the goal, or null. grid.matrix(0) gives the map as arrays, with 0 for a wall.
function solve(grid, start, goal) {
  const index = (cell) => cell.row * grid.cols + cell.col;
  if (!grid.isOpen(goal.row, goal.col)) return null;
  const toward = new Map([[index(goal), null]]);
  const queue = [goal];
  for (let head = 0; head < queue.length && !toward.has(index(start)); head++) {
    const here = queue[head];
    for (const [down, right] of [[-1, 0], [1, 0], [0, -1], [0, 1]]) {
      const there = { row: here.row + down, col: here.col + right };
      if (!grid.isOpen(there.row, there.col) || toward.has(index(there))) continue;
      toward.set(index(there), here);
      queue.push(there);
    }
  }
  if (!toward.has(index(start))) return null;
  const path = [];
  for (let at = start; at; at = toward.get(index(at))) path.push(at);
  return path;
}

// It is given only the maps that it claims: see moves: 8, costs: "whole" and prepare in gridbench's manual.
gridbench.serve(solve, { moves: 4 });
