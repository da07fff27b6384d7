#include "format/index.h"

#include <string.h>

bool placement_of(const mtb_position *position, struct placement *placement)
{
    if (!board_is_valid(position->board))
        return false;
    unsigned cells = (unsigned)board_cells(position->board);
    const uint8_t *cell = position->cells;
    uint32_t seen = 0, repeated = 0;
    int ply = 0;
    for (int row = 0; row < position->board.rows; row++) {
        for (int col = 0; col < position->board.cols; col++) {
            unsigned number = *cell++;
            if (number > cells)
                return false;
            uint32_t bit = (1U << number) >> 1;
            repeated |= seen & bit;
            seen |= bit;
            ply += number != 0;
            placement->spot_of[number] = (uint8_t)spot_at(row, col);
        }
    }
    placement->ply = ply;
    placement->subset = seen;
    return repeated == 0;
}

void index_init(struct ply_index *index, mtb_board board, int ply)
{
    memset(index, 0, sizeof *index);
    index->board = board;
    index->ply = ply;
    for (int n = 0; n <= board_cells(board); n++) {
        index->choose[n][0] = 1;
        for (int k = 1; k <= n; k++)
            index->choose[n][k] = (uint16_t)(index->choose[n - 1][k - 1] + index->choose[n - 1][k]);
    }
    int stride = board.cols + 2;
    for (int i = ply; i >= 0; i--) {
        for (int r = 0; r <= board.rows; r++) {
            for (int c = 0; c <= board.cols; c++) {
                uint64_t *ways = &index->ways[i][r * stride + c];
                if (r * c < i || r > i || c > i)
                    continue;
                if (i == ply) {
                    *ways = 1;
                    continue;
                }
                const uint64_t *next = &index->ways[i + 1][r * stride + c];
                *ways = (uint64_t)(r * c - i) * next[0] + (uint64_t)r * next[1] +
                        (uint64_t)c * next[stride] + next[stride + 1];
            }
        }
    }
    index->shapes = index->ways[0][0];
    index->subsets = index->choose[board_cells(board)][ply];
    index->positions = index->shapes * index->subsets;
}

uint64_t ply_positions(mtb_board board, int ply)
{
    struct ply_index index;
    index_init(&index, board, ply);
    return index.positions;
}

/* The value if the flag is 1, and 0 if it is 0, without a branch. */
static inline uint32_t only_if(uint32_t flag, uint32_t value)
{
    return value & -flag;
}

/* Names rows, or columns, in order of first appearance. There is no branch here or in
 * tally_add, because a probe's position is unpredictable and a miss costs more than the sums. */
struct renaming {
    uint32_t names; /* four bits for each line: its name plus one, or 0 before it appears */
    uint32_t opened;
};

static inline uint32_t rename_line(struct renaming *renaming, int line)
{
    uint32_t is_new = ((renaming->names >> (4 * line)) & 15) == 0;
    renaming->opened += is_new;
    renaming->names |= only_if(is_new, renaming->opened) << (4 * line);
    return ((renaming->names >> (4 * line)) & 15) - 1;
}

static const uint64_t EACH_LATER_CELL = UINT64_C(0x1111111111111110);

struct tally {
    struct renaming rows, cols;
    uint64_t taken_before; /* four bits for each cell: how many earlier cells are taken */
    uint64_t index;
};

/* The first cell is always renamed r1c1, so no shape comes before it. */
static inline struct tally tally_first(unsigned spot)
{
    return (struct tally){
        {1U << 4 * spot_row(spot), 1}, {1U << 4 * spot_col(spot), 1}, EACH_LATER_CELL, 0};
}

/* Adds the shapes that agree so far and have an earlier cell at step i. Such a cell is of one of
 * three kinds, each with its own number of ways to finish: a free cell inside the open rows and
 * columns, the cell in the next column of an earlier row, or a cell to the left in a new row. */
static inline void tally_add(struct tally *tally, const struct ply_index *index, int i,
                             unsigned spot)
{
    uint32_t r = tally->rows.opened, c = tally->cols.opened, stride = index->board.cols + 2U;
    const uint64_t *ways = &index->ways[i + 1][r * stride + c];
    uint32_t row = rename_line(&tally->rows, spot_row(spot));
    uint32_t col = rename_line(&tally->cols, spot_col(spot));
    uint32_t shift = 4 * (row * index->board.cols + col);
    uint32_t opens_row = tally->rows.opened - r;
    uint32_t in_new_row = only_if(opens_row, col);
    uint64_t inside = row * c + col - in_new_row - ((tally->taken_before >> shift) & 15);
    tally->index += inside * ways[0] + row * ways[1] + in_new_row * ways[stride];
    tally->taken_before += EACH_LATER_CELL << shift;
}

uint64_t shape_index(const struct ply_index *index, const uint8_t *spots)
{
    struct tally tally = {0};
    for (int i = 0; i < index->ply; i++)
        tally_add(&tally, index, i, spots[i]);
    return tally.index;
}

void shape_insertions(const struct ply_index *index, const uint8_t *spots, unsigned spot,
                      uint64_t shapes[MTB_MAX_CELLS])
{
    struct tally before = {0};
    for (int place = 0; place < index->ply; place++) {
        struct tally tally = before;
        tally_add(&tally, index, place, spot);
        for (int i = place + 1; i < index->ply; i++)
            tally_add(&tally, index, i, spots[i - 1]);
        shapes[place] = tally.index;
        if (place + 1 < index->ply)
            tally_add(&before, index, place, spots[place]);
    }
}

uint64_t index_of(const struct ply_index *index, const struct placement *placement)
{
    uint32_t left = placement->subset;
    if (!left)
        return 0;
    uint64_t subset = (uint64_t)__builtin_ctz(left);
    struct tally tally = tally_first(placement->spot_of[subset + 1]);
    int i = 1;
    for (left &= left - 1; left; left &= left - 1, i++) {
        int bit = __builtin_ctz(left);
        subset += index->choose[bit][i + 1];
        tally_add(&tally, index, i, placement->spot_of[bit + 1]);
    }
    return tally.index * index->subsets + subset;
}

void shape_at(const struct ply_index *index, uint64_t which, uint8_t *spots)
{
    int r = 0, c = 0, stride = index->board.cols + 2;
    uint64_t taken = 0;
    for (int i = 0; i < index->ply; i++) {
        int row = 0, col = 0;
        for (;; row += col == c, col = col == c ? 0 : col + 1) {
            if (col < index->board.cols && (taken >> spot_at(row, col) & 1))
                continue;
            uint64_t ways = index->ways[i + 1][(r + (row == r)) * stride + c + (col == c)];
            if (which < ways)
                break;
            which -= ways;
        }
        spots[i] = (uint8_t)spot_at(row, col);
        taken |= UINT64_C(1) << spots[i];
        r += row == r;
        c += col == c;
    }
}

uint32_t subset_index(const struct ply_index *index, uint32_t subset)
{
    uint32_t sum = 0;
    for (int i = 1; subset; subset &= subset - 1, i++)
        sum += index->choose[__builtin_ctz(subset)][i];
    return sum;
}

uint32_t subset_at(const struct ply_index *index, uint32_t which)
{
    uint32_t subset = 0;
    for (int bit = board_cells(index->board) - 1, left = index->ply; left > 0 && bit >= 0; bit--) {
        if (index->choose[bit][left] <= which) {
            which -= index->choose[bit][left--];
            subset |= 1U << bit;
        }
    }
    return subset;
}

void position_with(const struct ply_index *index, const uint8_t *spots, uint32_t subset,
                   mtb_position *position)
{
    *position = (mtb_position){.board = index->board};
    for (int i = 0; i < index->ply; i++, subset &= subset - 1) {
        int cell = spot_row(spots[i]) * index->board.cols + spot_col(spots[i]);
        position->cells[cell] = (uint8_t)(__builtin_ctz(subset) + 1);
    }
}

void position_at(const struct ply_index *index, uint64_t which, mtb_position *position)
{
    uint8_t spots[MTB_MAX_CELLS];
    shape_at(index, which / index->subsets, spots);
    position_with(index, spots, subset_at(index, (uint32_t)(which % index->subsets)), position);
}
