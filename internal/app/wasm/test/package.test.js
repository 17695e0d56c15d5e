// Tests the packed package against the command. .ci/75-web.sh runs it in a project that has installed the tarball.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import * as taquin from "taquin";
import { check, puzzleInfo, puzzleScramble, puzzleSolve, scramble, solve, TaquinError, verify } from "taquin";

function command(...args) {
  const { stdout, stderr, error } = spawnSync("taquin", [...args, "--json"], { encoding: "utf8" });
  assert.ifError(error);
  const records = stdout.split("\n").filter(Boolean);
  return { records: records.map((line) => JSON.parse(line)), stderr };
}

const withoutEffort = ({ seconds, nodes, ...rest }) => rest;
const shuffled = async (size) => (await scramble({ size, seed: 1 })).boards[0].board;

test("answers are the command's", async () => {
  const board = "8 6 7/2 5 4/3 0 1";
  assert.deepEqual(withoutEffort(await solve({ board })), withoutEffort(command("solve", board).records[0]));
  assert.deepEqual(await check({ board: "2 1/3 0" }), command("check", "2 1/3 0").records[0]);
  assert.deepEqual(await verify({ board, moves: "DU" }), command("verify", board, "DU").records[0]);
});

test("Korf's twelfth board has its published distance", async () => {
  const board = new Uint8Array([14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]);
  const { length, optimal, moves } = await solve({ board, goal: "first" });
  assert.deepEqual([length, optimal], [45, true]);
  assert.equal((await verify({ board, goal: "first", moves })).solves, true);
});

test("a seed gives the command's boards", async () => {
  for (const request of [
    { size: "9x9", seed: 18446744073709551615n, count: 2 },
    { size: "3x3", seed: "today", distance: "20-31", count: 5, goal: "snail" },
    { size: "4x3", seed: 7, distance: 30, count: 2 },
    { size: "4x4", seed: "level-1", distance: 14, count: 3 },
    { size: "4x4", seed: 2, distance: 45 },
    { size: "6x6", seed: 3, distance: 30 },
  ]) {
    const flags = Object.entries(request).flatMap(([name, value]) => [`--${name}`, String(value)]);
    assert.deepEqual((await scramble(request)).boards, command("scramble", ...flags).records);
  }
});

test("a board may be a scramble or a replay link", async () => {
  const [dealt] = (await scramble({ size: "3x3", seed: 1, as_moves: true })).boards;
  assert.equal((await solve({ size: "3x3", scramble: dealt.scramble })).board, dealt.board);
  const link =
    "https://slidysim.github.io/replay?r=eJyLrlYqz0wpyVCyMtZRykjNTM8oATJrdZRSvaqqnAOLDItDIl0dHaM8HBPLbZViAW3ZDwE%3D";
  assert.equal((await verify({ board: link })).length, 4);
});

test("boards with walls, identical tiles and open cells are taken as by the command", async () => {
  const word = await solve({ board: "RATE/YOUR/MIND/PLA", goal: "RATE/YOUR/MIND/PAL" });
  assert.deepEqual([word.length, word.optimal], [26, true]);

  const goal = "1 1 1/2 = 2/3 3 3/? ? 0";
  const { boards } = await scramble({ goal, distance: 12, seed: 1 });
  assert.deepEqual(boards, command("scramble", "--goal", goal, "--distance", "12", "--seed", "1").records);
  const [{ board, moves }] = boards;
  const lists = (text) => text.split("/").map((row) => row.split(" ").map((cell) => (/\d/.test(cell) ? +cell : cell)));
  assert.equal((await solve({ board: lists(board), goal: lists(goal) })).length, 12);
  assert.deepEqual(await check({ board, goal }), command("check", board, "--goal", goal).records[0]);
  assert.equal((await verify({ board, goal, moves })).solves, true);
});

test("permutation puzzles are solved, counted and dealt as by the command", async () => {
  const puzzle = "pancake:7";
  const state = "3 7 1 5 2 6 4";
  const solved = command("puzzle", "solve", puzzle, "--state", state).records[0];
  assert.deepEqual(withoutEffort(await puzzleSolve({ puzzle, state })), withoutEffort(solved));
  assert.deepEqual(await puzzleInfo({ puzzle: "magic-square" }), command("puzzle", "info", "magic-square").records[0]);
  // More puzzles at once than the engine keeps solvers for.
  const requests = [{ distance: 8 }, { walk: 5 }, {}, {}].map((how, i) => ({ ...how, seed: 7, count: 3 + i }));
  const dealt = await Promise.all(requests.map((how, i) => puzzleScramble({ puzzle: `pancake:${7 + i}`, ...how })));
  for (const [i, request] of requests.entries()) {
    const flags = Object.entries(request).flatMap(([name, value]) => [`--${name}`, String(value)]);
    assert.deepEqual(dealt[i].states, command("puzzle", "scramble", `pancake:${7 + i}`, ...flags).records);
  }
  const definition = "cells 3\noneway A (1 2 3)";
  assert.equal((await puzzleSolve({ definition, scramble: "A" })).moves, "A A");
  await assert.rejects(puzzleInfo({ definition: "cells 3\nmove A (1 4)" }), { field: "definition", message: /line 2/ });

  const { states } = await puzzleScramble({ puzzle: "loopover:6x6", seed: 1 });
  assert.equal((await puzzleSolve({ puzzle: "loopover:6x6", state: states[0].state, time: 0.3 })).stopped, "time");
});

test("the other commands have their functions, and labels survive", async () => {
  const [board, goal] = ["C A T/D _ O/S E G", "C A T/D O G/S E _"];
  for (const [call, request, args] of [
    [taquin.convert, { board, goal }, ["convert", board, "--goal", goal]],
    [taquin.permRank, { perm: "BANANA" }, ["perm", "rank", "BANANA"]],
    [taquin.permUnrank, { rank: 13n, of: [..."ABCDE"] }, ["perm", "unrank", "13", "--of", '["A","B","C","D","E"]']],
    [taquin.puzzleApply, { puzzle: "cube222", moves: "R U" }, ["puzzle", "apply", "cube222", "R U"]],
  ])
    assert.deepEqual(await call(request), command(...args).records[0]);
  assert.deepEqual((await taquin.puzzleList()).puzzles, command("puzzle", "list").records);
  assert.deepEqual((await taquin.census({ size: "3x2" })).depths, command("census", "--size", "3x2").records[0].depths);
  const { saved, labels } = await taquin.improve({ board, goal, moves: "UDLU" });
  assert.deepEqual([saved, labels.join("")], [2, "ACDEGOST"]);
  assert.match((await taquin.render({ board, goal, solve: true })).text, />G</);
  await assert.rejects(taquin.render({ board, goal, format: "png" }), /only SVG/);

  const readings = [];
  const last = await taquin.gameGauge({ board: "8 6 7/2 5 4/3 0 1" }, { onAnswer: (each) => readings.push(each) });
  assert.deepEqual([last.length, last], [31, readings.at(-1)]);
});

test("bad input is rejected in the command's words", async () => {
  for (const [call, request, field, args] of [
    [solve, { board: "1 2 3/4 five 6" }, "board", ["solve", "1 2 3/4 five 6"]],
    [check, { board: [[1, 2], [3]] }, "board", ["check", "[[1,2],[3]]"]],
    [solve, { board: "1 2/3 0", goal: "snake" }, "goal", ["solve", "1 2/3 0", "--goal", "snake"]],
    [solve, { board: "1 2/3 0", move_style: "x" }, "move_style", ["solve", "1 2/3 0", "--moves", "x"]],
    [verify, { board: "1 2/3 0", moves: "UX" }, "moves", ["verify", "1 2/3 0", "UX"]],
    [scramble, { size: "3x3", distance: 32 }, null, ["scramble", "--size", "3x3", "--distance", "32"]],
  ]) {
    const error = await call(request).catch((error) => error);
    assert.ok(error instanceof TaquinError);
    assert.deepEqual([error.status, error.field], [422, field]);
    const said = command(...args).stderr.split("\n")[0];
    assert.ok(said.endsWith(`: ${error.message}`), `${error.message} is not ${said}`);
  }
  await assert.rejects(solve({ board: "1230", time: Number.NaN }), /time must be a number/);
  await assert.rejects(solve(), /"board" is missing/);
});

test("a search stops at its time with a solution, however short the time", async () => {
  for (const time of [1e-6, 0.2]) {
    const { stopped, length } = await solve({ board: await shuffled("6x6"), optimal: true, time });
    assert.equal(stopped, "time");
    assert.ok(length > 0);
  }
});

test("the caller and other calls go on during a search, and a signal ends it", async () => {
  const controller = new AbortController();
  const endless = solve({ board: await shuffled("6x6"), optimal: true }, { signal: controller.signal });
  await new Promise((resolve) => setTimeout(resolve, 100));
  const answers = await Promise.all(Array.from({ length: 300 }, (_, id) => solve({ board: "123405786", id })));
  assert.ok(answers.every(({ id, length }, i) => id === i && length === 2));
  controller.abort();
  await assert.rejects(endless, { name: "AbortError" });
  await assert.rejects(solve({ board: "1230" }, controller.signal), { name: "AbortError" });

  // The search had 30 s to go, and would keep the processor busy.
  const before = process.cpuUsage();
  await new Promise((resolve) => setTimeout(resolve, 3000));
  assert.ok(process.cpuUsage(before).user < 1.5e6);
});

test("Node waits for an answer, and exits when idle", () => {
  for (const [program, printed] of [
    ["", ""],
    ['solve({ board: "123405786" }).then(({ moves }) => console.log(moves))', "LU\n"],
    ['solve({ board: "1230" }, AbortSignal.timeout(0)).catch(({ name }) => console.log(name))', "TimeoutError\n"],
  ]) {
    const args = ["--input-type=module", "-e", `import { solve } from "taquin"; ${program}`];
    assert.equal(execFileSync(process.execPath, args, { encoding: "utf8", timeout: 60_000 }), printed);
  }
});
