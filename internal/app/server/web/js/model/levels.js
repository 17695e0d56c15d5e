// The ready boards: lessons for a beginner, and levels. A game belongs to one if it has its goal and its pieces.

import { blocksPuzzle } from "./blocks.js";
import { parsePair } from "./notation.js";
import { slidingPuzzle } from "./sliding.js";

/**
 * @typedef {object} Level
 * @property {string} kind its card in the chooser
 * @property {string} title
 * @property {string} tip A lesson's is its method, which stays in view.
 * @property {import("./rules.js").Puzzle} puzzle
 * @property {string} group
 * @property {number} [par] the fewest steps
 */

/** @type {(kind: string, title: string, board: string, goal: string, tip: string) => Level} */
function level(kind, title, board, goal, tip) {
  const puzzle = slidingPuzzle(parsePair(board, goal));
  return { kind, title, tip, puzzle, group: puzzle.rules.group(puzzle.goal) };
}

/** @type {(pieces: string, title: string, par: number, board: string, goal?: string) => Level} */
function blocksLevel(pieces, title, par, board, goal) {
  const puzzle = blocksPuzzle({ pieces, board, goal });
  const tip =
    pieces === "cars"
      ? "Drive the red car to the right edge. Cars keep to their lanes, and each slide is a step."
      : "Drag the red block to its outline. One block’s whole trip is one step.";
  return { kind: pieces, title, tip, par, puzzle, group: puzzle.rules.group(puzzle.goal) };
}

const KLOTSKI_GOAL = "????/????/????/?AA?/?AA?";

/**
 * In the order in which they are best played. The numbered levels of N steps come from
 *
 *     taquin scramble --pieces blocks --size 4x5 --distance N --seed N
 *     taquin scramble --pieces cars --size 6x6 --distance N --seed N
 *
 * No two may have the same pieces and goal, since those name a level.
 */
export const LEVELS = [
  level(
    "lessons",
    "One tile",
    "5 3 7/2 0 8/6 4 1",
    "1 ? ?/? ? ?/? ? ?",
    "Bring 1 to the top left. Lead the blank round in front of it, slide it, and repeat.",
  ),
  level(
    "lessons",
    "Last two",
    "1 4 2/5 0 6/7 8 3",
    "1 2 3/? ? ?/? ? ?",
    "To end a row, put 2 in the corner and 3 under it. Then slide 2 left and 3 up. " +
      "Stuck at 1 3 2? Slide 3 down and 2 left, park 3 two cells below the corner, and begin again.",
  ),
  level(
    "lessons",
    "First row",
    "9 6 13 3/12 1 10 7/5 2 0 14/8 15 4 11",
    "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?",
    "Place 1, then 2. Put 3 in the corner with 4 under it, and slide both in. " +
      "Stuck at 1 2 4 3? Slide 4 down and 3 left, park 4 two cells below the corner, and go on with 3.",
  ),
  level(
    "levels",
    "The loop",
    "7 6 4/0 = 1/5 3 2",
    "1 2 3/4 = 5/6 7 0",
    "The tiles can only go round the wall. Which way is shorter?",
  ),
  level(
    "levels",
    "Stripes",
    "C B C A/A 0 C B/B A B A",
    "A A A A/B B B B/C C C 0",
    "Tiles with one letter are alike: any A will do.",
  ),
  level(
    "levels",
    "Way out",
    "★ 1 2 3 4/5 = 6 = 7/8 9 10 11 0",
    "? ? ? ? ?/? = ? = ?/? ? ? ? ★",
    "Take the star to the far corner. The blank needs a way round.",
  ),
  level(
    "levels",
    "Courtyard",
    "= 4 1 =/7 3 2 5/8 0 11 6/= 9 10 =",
    "= 1 2 =/3 4 5 6/7 8 9 10/= 11 0 =",
    "The corners are walled off. Put the numbers in order.",
  ),
  level(
    "levels",
    "Rate your mind",
    "R A T E/Y O U R/M I N D/P L A 0",
    "R A T E/Y O U R/M I N D/P A L 0",
    "Spell PAL. It looks like Loyd’s impossible 14-15, but two letters are there twice.",
  ),
  blocksLevel("blocks", "Blocks 1", 6, "BCC./BDDE/.FFG/AAHG/AAIJ", KLOTSKI_GOAL),
  blocksLevel("blocks", "Blocks 2", 9, "B.CC/BDEE/FF.G/HIAA/HIAA", KLOTSKI_GOAL),
  blocksLevel("blocks", "Blocks 3", 15, "BBCC/AADD/AAEE/FGH./IG.J", KLOTSKI_GOAL),
  blocksLevel("blocks", "Blocks 4", 22, "BCAA/BCAA/D.EF/.GHI/JKHI", KLOTSKI_GOAL),
  blocksLevel("blocks", "Blocks 5", 36, "BCAA/D.AA/EFFG/H.II/JKLL", KLOTSKI_GOAL),
  blocksLevel("blocks", "Blocks 6", 42, ".BB./CDEF/GDHF/AAHI/AAJJ", KLOTSKI_GOAL),
  blocksLevel("blocks", "Blocks 7", 50, "BCAA/D.AA/E.FF/GGHI/JKKI", KLOTSKI_GOAL),
  blocksLevel("blocks", "Pennant", 59, "AABB/AACC/DE../FGHH/FGII", "????/????/????/AA??/AA??"),
  blocksLevel("blocks", "Klotski", 81, "BAAC/BAAC/DEEF/DGHF/I..J", KLOTSKI_GOAL),
  blocksLevel("cars", "Cars 1", 5, ".....B/.....B/..CAAB/..CDDD/....../....EE"),
  blocksLevel("cars", "Cars 2", 8, ".BBCCD/.EEFFD/..AAGH/..I.GH/JJI.KK/......"),
  blocksLevel("cars", "Cars 3", 12, ".BBCDD/...C../..AAEF/GGHHEF/IJJJKK/I....."),
  blocksLevel("cars", "Cars 4", 16, ".BBCCD/..EFGD/AAEFGD/H.IIG./H..JKK/HLLJMM"),
  blocksLevel("cars", "Cars 5", 20, ".BCCC./.BDD../EAAF../EGHFII/EGHJJK/LLMM.K"),
  blocksLevel("cars", "Cars 6", 25, ".BCCDE/.BF.DE/AAF.GE/HIIIG./HJJK../H..KLL"),
  blocksLevel("cars", "Cars 7", 30, "..BCCC/D.BEFF/DAAEGH/IJ..GH/IJKKGL/.....L"),
  blocksLevel("cars", "Cars 8", 36, ".BBB.C/DEEEFC/DAAGFH/IIJGFH/..JKLL/...KMM"),
  blocksLevel("cars", "Cars 9", 40, "BB.C../D..CEE/DFAAGH/DFIIGH/JJK.GL/MMKNNL"),
];

/** @param {string} group of runs */
export const levelOf = (group) => LEVELS.find((each) => each.group === group);
