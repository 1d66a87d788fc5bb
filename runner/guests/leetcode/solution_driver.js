{solution}

// Runs a bare function. leetcode.cjs has been loaded first, and does the rest.
;globalThis.mazefuzzCall((lines, mazefuzzValue) => {callee}({arguments}));
