# mtb pairing, and the card that wins 3x3 with one.
load ../support/shell

@test "pairing's JSON has the promised fields" {
    same "$(mtb pairing 123/456/000 --json)" \
        '{"position":"123/456/000","side":"first","move":{"row":3,"col":3,"number":7},"cells":[[{"row":3,"col":1},{"row":3,"col":2}]],"numbers":[[8,9]],"margin":382}'
    same "$(json '[.side, .move, .cells, .numbers, .margin]' pairing 12/34)" '["second",null,[],[],3]'
    same "$(json '[.side, .move, .margin]' pairing 2x2)" '["second",null,-3]'
    same "$(json '[.move.number, .margin]' pairing 3x3)" '[1,-65]'
    same "$(json .margin pairing 3x3 --after r1c1=5 --after r1c2=4)" 6
}

@test "as text, partner cells have the same letter" {
    run -0 mtb pairing 590/000/000
    same "$(grep '^r[23]' <<<"$output")" "r"{2,3}" |  A  |  B  |  C  |"
    contains "$output" "1 and 7, 2 and 6, 3 and 4."
    contains "${lines[-1]}" "the first player wins by 187"
}

@test "a pairing of more than nine empty cells is refused" {
    fails 1 "10 cells are empty" mtb pairing 2x5
    fails 1 "repeated" mtb pairing 550/000/000
}

@test "the card wins against every reply" {
    run -0 python3 "$TOP/proof/card.py"
    same "$output" "From all 576 openings, the card wins by at least 6."
}
