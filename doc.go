// Package taquin is the root of a library for sliding-tile puzzles and their
// relatives. It holds no code. Start with package solve.
//
//   - [github.com/taquin/taquin/board]: boards, goals, moves and solvability.
//   - [github.com/taquin/taquin/solve]: shortest solutions, for any board and goal.
//   - [github.com/taquin/taquin/verify]: someone's moves, measured against the shortest solution.
//   - [github.com/taquin/taquin/improve]: a shorter solution, and where moves were lost.
//   - [github.com/taquin/taquin/textbook]: A* and the other searches of a course, and the standard heuristics.
//   - [github.com/taquin/taquin/scramble]: random boards, and boards at a proven distance.
//   - [github.com/taquin/taquin/census]: the number of boards at each distance, and the hardest.
//   - [github.com/taquin/taquin/notation]: boards and moves as people write them.
//   - [github.com/taquin/taquin/render]: pictures of boards and solutions.
//   - [github.com/taquin/taquin/blocks]: Klotski, Rush Hour, and tiles with several blanks.
//   - [github.com/taquin/taquin/puzzle]: any puzzle whose moves permute its cells.
//   - [github.com/taquin/taquin/kind]: the one interface of every kind of puzzle.
//   - [github.com/taquin/taquin/search]: the resources, limits and checkpoints of all solvers.
//   - [github.com/taquin/taquin/perm]: ranking permutations and combinations.
//
// The command is in cmd/taquin.
package taquin
