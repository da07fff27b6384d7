# --winner-only, and the samples that it is often asked about.
load ../support/shell

@test "score --winner-only names the winner, and counts the handicap" {
    same "$(mtb score --winner-only 3x3 000000019 4x4 1230/0405/6700/0080 3x5)" first second second \
        "$(json .winner score 1230/0405/6700/0080 | xargs)" first
    same "$(for points in 39 40 41; do mtb score --winner-only 3x3 --handicap $points; done)" first draw second
    same "$(mtb score --winner-only --json 2x2 --handicap -3)" \
        '{"position":"00/00","ply":0,"to_move":"first","margin":null,"winner":"draw","source":"search"}'
    run -1 --separate-stderr mtb score --winner-only --tsv - <<<$'3x3\n55'
    same "$output" $'1\tok\t000/000/000\tNA\tNA\tNA\tNA\tfirst' $'2\tbad_input\tNA\tNA\tNA\tNA\tNA\tNA'
    fails 2 "does not take --winner-only" mtb best 3x3 --winner-only
    fails 3 "2x2/ply-00" mtb score 2x2 --winner-only --no-search
}

@test "a handicap changes who is named the winner, and never a margin or a score" {
    for command in score best moves line; do
        for case in 39:first 40:draw even:draw 41:second; do
            same "$(json .winner $command 000/000/005 --handicap "${case%:*}")" "\"${case#*:}\""
            same "$(json 'del(.winner)' $command 000/000/005 --handicap "${case%:*}")" "$(json 'del(.winner)' $command 000/000/005)"
        done
    done
    same "$(json .margin score 3x3 --handicap 50)" 40
    same "$(mtb best 3x3 --handicap 50)" "r1c1=5: the second player wins by 10, with 50 points given to the second player; the margin is 40, 406 to 366"
    contains "$(mtb review 3x3 r1c1=9 r2c2=1 r1c2=8 r2c1=2 r1c3=7 r2c3=3 r3c1=4 r3c2=5 r3c3=6 --handicap 40)" \
        "the first player wins by 352, with 40 points given to the second player; the margin is 392,"
    contains "$(mtb moves --winner-only 3x3 --handicap -1)" "the first player wins, with 1 point given to the first player."
    contains "$(mtb line 3x3 --handicap even)" "a draw, with 40 points given to the second player"
    contains "$(mtb moves 3x3 --handicap 39)" "above 39 is the first player's win"
    fails 2 "or even" mtb score --winner-only 3x3 --handicap 40.5
}

@test "--handicap even is the margin of each position's own empty board" {
    printf '%s\n' 3x4 500/000/000 '' 900/000/000 55 2x3 4,0,0,0/0,0,0,0/0,0,0,0 1,0,0,0/0,0,0,0/0,0,0,0 >input
    same "$(mtb score --winner-only --handicap even - <input | cut -d: -f1)" draw draw "" second error draw draw second
    same "$(json '[.moves[0].winner, .moves[-1].winner]' moves 3x4 2x3 --winner-only --handicap even)" '["draw","second"]'{,}
    run -3 mtb score --no-search --json --handicap even 2x2 3x3
    same "$(jq -r '.code // .winner' <<<"$output")" missing_table draw
}

@test "a handicap that would change nothing is a usage error" {
    for usage in score "score --tsv" "best --tsv"; do
        # shellcheck disable=SC2086 # a command and its option
        fails 2 "--handicap" mtb $usage 3x3 --handicap 40
    done
    same "$(mtb score 3x3 --handicap 40 --tsv --winner-only | cut -f8)" draw
}

@test "an even handicap that is not found in time gives no bounds" {
    run -5 --separate-stderr ticking score --json --handicap even --tables . --time-limit 1 1230/0405/6700/0080
    same "$(jq -c '[.code, .lower_bound]' <<<"$output")" '["time_limit",null]'
}

@test "stats counts with a handicap" {
    same "$(json '.plies[4] | [.first, .draw, .second, .min]' stats 3x4 --handicap even)" \
        "$(mtb dump 3x4 4 | jq -Rnc '[inputs | split("\t")[1] | tonumber] |
            [(map(select(. > 2338)), map(select(. == 2338)), map(select(. < 2338)) | length), min]')"
    same "$(json '.plies[0].second' stats 3x3 --handicap 41)" 1
    fails 3 "mtb-gen matrix 2x5" mtb stats 2x5 --handicap even
}

@test "the winners of a sample are the signs of its margins" {
    for case in '4x4 7 300' '3x5 7 40000' '2x7 6 500000' '4x3 6 -3000'; do
        read -r board ply points <<<"$case"
        mtb sample "$board" "$ply" 200 --seed 0 >positions
        same "$(mtb score - --winner-only --handicap "$points" <positions)" \
            "$(mtb score - <positions | awk -v h="$points" '{ print ($1 > h ? "first" : $1 < h ? "second" : "draw") }')"
    done
}

@test "moves --winner-only says which moves win, draw and lose" {
    run -0 mtb moves 3x3 --winner-only --handicap 39
    same "$(grep -E '^(win|draw|lose)' <<<"$output" | cut -c-19)" "win:  r1c1=5 r1c2=5" "draw: r1c1=4 r1c2=4" "lose: r1c1=1 r1c1=2"
    contains "${lines[-1]}" "With best play: the first player wins, with 39 points"
    same "$(json '[.margin, .winner, (.moves | length), .moves[0]]' moves 300000000 --winner-only)" \
        "$(json '[null, .winner, 64, (.moves[0] | .margin = null | {row, col, number, margin, winner: "second", first_score, second_score})]' moves 300000000 --margin-only)"
}

@test "moves takes several positions, and goes on after a bad one" {
    run -1 mtb moves 2x2 55/00 3x3 --json
    same "$(jq -c '[.code // .margin, (.moves | length)]' <<<"$output")" '[-3,16]' '["bad_input",0]' '[40,81]'
    fails 1 "position 2: " mtb moves 2x2 55/00 3x3
    same "$(grep -c 'With best play' <<<"$output")" 2
}

@test "one seed gives the same games at every ply" {
    paste <(mtb sample 3x3 4 50 --seed 9) <(mtb sample 3x3 5 50 --seed 9) | while read -r before after; do
        [[ $after =~ ^${before//0/.}$ ]] && echo follows
    done | uniq -c | grep -x ' *50 follows'
}

@test "with no seed, each sample is new" {
    same "$(for _ in 1 2 3; do mtb sample 4x4 12 1 && mtb sample 4x4 12 1 --canonical; done | sort -u | wc -l)" 6
}

@test "a sample has the outcomes of random play, and the index of the canonical form" {
    same "$(mtb sample 4x4 6 2 --seed 1)" 0,0,11,0/3,0,14,0/2,0,0,0/9,0,16,0 0,13,1,0/7,0,0,0/0,0,0,3/2,0,12,0
    # The first player wins 70.3% of the games after two random moves, and 65.6% of the canonical positions.
    same "$(mtb sample 4x4 2 400000 --seed 1 | mtb score - | awk '$1 > 0 { n++ } END { printf "%.2f", n / NR }')" 0.70
    mtb sample 3x5 9 500 --json >drawn
    same "$(jq -r .position drawn | mtb canon - --json | jq -c '{position, index}')" "$(cat drawn)"
}

@test "a seed gives the same canonical sample in every release" {
    same "$(mtb sample 4x4 6 2 --seed 1 --canonical)" 1,0,0,0/0,7,0,13/9,0,0,0/11,0,12,0 2,0,9,0/16,5,0,0/0,0,13,0/0,0,0,15
    mtb sample 3x5 9 5000 --json --seed 0 --canonical >drawn
    same "$(jq -r .position drawn | mtb canon - --json | jq -c '{position: .canonical, index}')" "$(cat drawn)"
    same "$(mtb sample 3x5 9 3 --seed 0 --canonical)" "$(jq -r .position drawn | head -n 3)"
    same "$(mtb sample 2x2 0 2)$(mtb sample 2x2 4 0)" 00/00 00/00
    fails 1 "plies 0 to 9" mtb sample 3x3 10 1
    fails 1 "is negative" mtb sample 3x3 1 -1
    fails 2 "--seed takes" mtb sample 3x3 1 1 --seed x
}

@test "the list of winning moves has their twins" {
    same "$(mtb moves --winner-only 256/000/000 | grep ^win:)" "win:  r2c1=1 r3c1=1"
}
