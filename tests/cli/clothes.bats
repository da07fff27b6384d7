# The same game in other clothes, as docs/games.md tells it.
load ../support/shell

@test "3x3 is the determinant game" {
    for matrix in 276951438 918273645 123456798 594781263; do
        read -r a b c d e f g h i < <(fold -w1 <<<$matrix | xargs)
        same "$(mtb score "$a$e$i/$f$g$b/$h$c$d")" $((a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)))
    done
}

# outcome SIGN CELL...: plain minimax on 2x3, of rows less columns. The mover wants SIGN times that high.
outcome() {
    awk -v sign="$1" -v cells="${*:2}" '
        function value(sign,    cell, number, best, found) {
            best = "none"
            for (cell = 1; cell <= 6; cell++) for (number = 1; number <= 6; number++) {
                if (b[cell] || used[number]) continue
                b[cell] = number; used[number] = 1
                found = value(-sign)
                b[cell] = used[number] = 0
                if (best == "none" || sign * found > sign * best) best = found
            }
            return best != "none" ? best : b[1] * b[2] * b[3] + b[4] * b[5] * b[6] - b[1] * b[4] - b[2] * b[5] - b[3] * b[6]
        }
        BEGIN { split(cells, b); for (i in b) { b[i] += 0; used[b[i]] = 1 } print value(sign) }'
}

@test "where the columns move first, or the lower score wins, the board is transposed" {
    same "$(outcome 1 1 0 0 0 5 0)" "$(mtb score 100/050)"
    same "$(outcome -1 1 0 0 0 5 0)" $((-$(mtb score 10/05/00)))
    same "$(outcome 1 0 0 4 0 0 0)" $((-$(mtb score 00/00/40)))
}

@test "on an oblong board the long lines win however anyone plays" {
    for board in 2x3 2x4 2x5 3x2 4x2 5x2; do
        mtb-gen matrix $board -o t --quiet
        json ".plies[-1] | if ${board%x*} < ${board#*x} then .min > 0 else .max < 0 end" stats $board --tables t | grep -x true
    done
}

# The narrowest wins have products that are level in the long lines, and lopsided in the short ones.
@test "on the larger oblong boards the long lines win even the most lopsided game" {
    for board in 2x6 2x7 2x8 3x4 3x5; do
        awk -v rows="${board%x*}" -v cols="${board#*x}" 'BEGIN {
            srand(1)
            for (game = 0; game < 2000; game++) {
                for (col = 0; col < cols; col++) {
                    turn = int(rand() * rows); step = rand() < 0.5 ? 1 : rows - 1
                    for (row = 0; row < rows; row++) cell[row, col] = col * rows + (turn + row * step) % rows + 1
                }
                for (row = 0; row < rows; row++) for (col = 0; col < cols; col++)
                    printf "%d%s", cell[row, col], col < cols - 1 ? "," : row < rows - 1 ? "/" : "\n"
            }
        }' >boards
        mtb score - <boards | sort -n >margins
        same "$(wc -l <margins)" 2000
        [ "$(head -n 1 margins)" -gt 0 ]
    done
}
