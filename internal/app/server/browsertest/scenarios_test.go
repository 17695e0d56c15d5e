package browsertest

import (
	"os"
	"testing"
)

// runScenarios plays a list of scenarios on the page's model, and returns where it differs from them.
const runScenarios = `(async (scenarios) => {
	const { Game } = await load("model/game.js");
	const { format } = await load("model/board.js");
	const { parse } = await load("model/notation.js");
	const { sliding } = await load("model/sliding.js");
	const bounds = ({ lower, upper }) => lower + "-" + upper;
	const faults = [];
	for (const { name, board, script } of scenarios) {
		const game = new Game({ rules: sliding, board: parse(board), goal: parse("1 2 3/4 5 6/7 8 0") });
		let searched;
		for (const [i, { do: action, ...want }] of script.entries()) {
			const [verb, first, second] = action.split(" ");
			({
				move: () => [...first].every((move) => game.make(move)),
				undo: () => game.goTo(game.made - 1),
				redo: () => game.goTo(game.made + 1),
				restart: () => game.restart(),
				partition: () => game.switchPartition(),
				search: () => { searched = game.now },
				answer: () => game.learn(searched, Number(first), second === undefined ? null : [...second]),
			})[verb]();
			const got = {
				board: format(game.now.board), made: game.made, line: game.moves.join(""), won: game.won,
				bounds: bounds(game.now), start: bounds(game.start),
			};
			for (const field in want)
				if (got[field] !== want[field]) faults.push([name, "line " + (i + 1), field, got[field], "want " + want[field]].join(", "));
		}
	}
	return faults.join("\n");
})`

// The scenarios are those of the game's session in Go, whose test explains them.
func TestPageFollowsTheScenarios(test *testing.T) {
	t := newTab(test).open("")
	scenarios, err := os.ReadFile("../../../play/game/testdata/scenarios.json")
	t.must(err)
	if faults := t.eval(runScenarios + "(" + string(scenarios) + ")"); faults != "" {
		t.Error(faults)
	}
}
