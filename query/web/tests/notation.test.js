// The reader takes what the command line takes, and refuses what it refuses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { mtb, reader } from "./support/build.js";

const ACCEPTED = [
    ["000000005"],
    [".../_._/..5"],
    ["000 000 005"],
    ["0 0  0 0 0 0 0 0 5"],
    ["[[0,0,0],[0,0,0],[0,0,5]]"],
    ['["000", "000", "005"]'],
    ["[[0 0 0]\n [0 0 0]\n [0 0 5]]"],
    ["0,0,0,0/0;0;0;0/0|0|0|12"],
    ["1\t2\r\n3\t4\r\n"],
    ["| 1 | 2 |\n| 3 | 4 |"],
    ["[[0,0,0],\n [0,0,0],\n [0,0,5]]"],
    ["1,2,\n3,4,", "2x2"],
    ["3X4"],
    ["0301/"],
    ["1/0/3"],
    ["0000000000000005"],
    ["1 0 0 0 0 6", "2x3"],
    ["100006", "3x2"],
    ["10 11 12 01 02 03 04 05 06 07 08 09", "3x4"],
];
const REFUSED = [
    [""],
    ["/"],
    ["00000005"],
    ["000/00/005"],
    ["000//000/005"],
    ["550/000/000"],
    ["15/00"],
    ["-1,2/3,4"],
    ["1,,2/3,,4"],
    ["1\t\t2/3\t\t4"],
    [",1,2/,3,4"],
    ["1,2,\n3,4,"],
    ["\t1\t2\n\t3\t4"],
    ["1\t\n2\t"],
    ["00000000a"],
    ["9x1"],
    ["5x4"],
    ["0x3"],
    ["1 0 0 0 0 6"],
    ["100/006", "3x2"],
    ["3x3", "2x2"],
];

const byReader = (text, board) =>
    reader.formatPosition(reader.parsePosition(text, board && reader.parseBoard(board)));
const byMtb = (text, board) =>
    JSON.parse(mtb(["canon", "--json", ...(board ? ["--board", board] : []), text])).position;

test("each notation means what it means to mtb", () => {
    for (const input of ACCEPTED) assert.equal(byReader(...input), byMtb(...input), input[0]);
});

test("what mtb refuses is refused", () => {
    for (const input of REFUSED) {
        assert.throws(() => byMtb(...input), { status: 1 }, input[0]);
        assert.throws(() => byReader(...input), { code: "bad_input" }, input[0]);
    }
    assert.throws(() => byReader(`3x3${" ".repeat(4096)}`), /at most 4096 characters/);
});
