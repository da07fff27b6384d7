/* Proves the margin of an empty board. It shares no code with mtb, and reads no table.
 *
 * The margin is M if the first player can force M or more, and the second M or less. For each side
 * in turn, follow() plays that side's strategy against every reply, and where the strategy ends,
 * wins() searches. A strategy only ever chooses among its own side's legal moves, so a bad one can
 * lose a true claim but cannot win a false one. The margins in its file are ignored.
 *
 * These are all the shortcuts.
 * - Swaps. Swapping rows, or columns, changes no score. So a position may stand for any of its
 *   rearrangements, and it goes by the one that canonical() makes.
 * - Bounds. A line ends no higher than if its gaps took the largest unused numbers. Only one row,
 *   or column, gets the very largest, and the others must do without it. So a score is at most the
 *   sum of its lines' highs without that number, plus the most that any one line gains by it. The
 *   same goes for lows and the smallest. A side whose lowest score leads the other's highest by its
 *   goal has won, whatever is played. On a full board this is exact.
 * - Threats. If the waiting side has a move that would win by those bounds, then any move that
 *   takes neither its cell nor its number loses to it, as the bounds cover every way to fill up.
 * - Memory. A result is reused only for the same goals and canonical board, compared in full.
 * - Order. An estimate, the only inexact arithmetic here, orders the moves. It drops none.
 * - Parts. Every part walks both strategies whole, by a route that no search affects, and each
 *   position at which the walk ends belongs to one part, by its canonical board. So parts 1 to
 *   N, given the same board, margin, files and N, together search every such position. */
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LINES 8
#define MAX_CELLS 16
#define MEMORY (1 << 20)
#define MEMORY_FROM 7 /* empty cells */
#define NOT_PROVED 1  /* exit codes */
#define TROUBLE 2

/* Side 0 moves first and scores the rows. Side 1 scores the columns. */
typedef struct {
    uint8_t cell[MAX_CELLS];       /* row by row; 0 is empty */
    uint8_t unused[2 * MAX_CELLS]; /* ascending, then zeros; a "pick" is a place in this list */
    int32_t product[2][MAX_LINES]; /* of each line so far: at most 16!/8!, which is below 2^29 */
    uint8_t gaps[2][MAX_LINES];    /* each line's empty cells */
    int left;                      /* all the empty cells, and so the unused numbers */
} Position;

typedef struct {
    int cell, best; /* an empty cell, and the pick to try there first: the least or the greatest */
    unsigned lost;  /* a bit for each pick that is known to lose there */
    float urgency;
} Option;

typedef struct {
    uint8_t before[MAX_CELLS]; /* a canonical board */
    Position after;            /* a rearrangement of it, and one legal move */
    bool followed;
} Advice;

typedef struct {
    uint8_t cell[MAX_CELLS];
    bool known, wins;
} Result;

static int lines[2], cells, part, parts;
static int line_of[2][MAX_CELLS];
static long long goal[2]; /* the least lead that wins; on a full board just one side has it */
static Advice *strategy;
static size_t advised;
static int horizon; /* the fewest empty cells that any move of the strategy leaves */
static Result memory[MEMORY];
static Position start;

static void require(bool condition, const char *subject, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "checker: %s: %s\n", subject, complaint ? complaint : strerror(errno));
        exit(TROUBLE);
    }
}

static int mover(const Position *p)
{
    return (cells - p->left) % 2;
}

static Position play(const Position *p, int cell, int pick)
{
    Position next = *p;
    next.cell[cell] = p->unused[pick];
    for (int side = 0; side < 2; side++) {
        next.product[side][line_of[side][cell]] *= p->unused[pick];
        next.gaps[side][line_of[side][cell]]--;
    }
    memcpy(next.unused + pick, p->unused + pick + 1, MAX_CELLS);
    next.left--;
    return next;
}

/* Rearranges a board: the rows go in order of their smallest numbers, and so do the columns. */
static void canonical(const uint8_t *board, uint8_t *out)
{
    int place[2][MAX_LINES] = {{0}}, placed[2] = {0}; /* places count from 1 */
    memset(out, 0, MAX_CELLS);
    for (int number = 1; number <= cells; number++) {
        const uint8_t *at = memchr(board, number, cells);
        if (!at)
            continue;
        int *row = &place[0][line_of[0][at - board]], *column = &place[1][line_of[1][at - board]];
        *row = *row ? *row : ++placed[0];
        *column = *column ? *column : ++placed[1];
        out[(*row - 1) * lines[1] + *column - 1] = *at;
    }
}

static uint32_t hash(const uint8_t *board)
{
    uint64_t mixed = 0;
    for (int i = 0; i < cells; i++)
        mixed = (mixed + board[i]) * 0x9e3779b97f4a7c15;
    return (uint32_t)(mixed >> 32);
}

/* A bound on the side's final score: from above if high, and otherwise from below. */
static inline long long bound(const Position *p, int side, bool high)
{
    /* The best that so many gaps can do, with the most extreme number and without it. A line that
     * has all the gaps cannot go without: its entry there is a dummy, which cancels out. */
    long long with[MAX_LINES + 1], without[MAX_LINES + 1], sum = 0, most = 0;
    with[0] = without[0] = 1;
    for (int i = 0, last = p->left - 1; i <= last && i < lines[!side]; i++) {
        int next = i < last ? i + 1 : i;
        with[i + 1] = with[i] * p->unused[high ? last - i : i];
        without[i + 1] = without[i] * p->unused[high ? last - next : next];
    }
    for (int i = 0; i < lines[side]; i++) {
        int gaps = p->gaps[side][i];
        long long change = p->product[side][i] * llabs(with[gaps] - without[gaps]);
        sum += p->product[side][i] * without[gaps];
        most = change > most ? change : most;
    }
    return high ? sum + most : sum - most;
}

static bool has_won(const Position *p, int side)
{
    return bound(p, side, false) - bound(p, !side, true) >= goal[side];
}

/* Lists the empty cells, most urgent first. A cell is worth what a number there adds to the mover's
 * lead if all other gaps take the mean. A cell of more than average worth wants a large number. */
static void rank(const Position *p, Option *options)
{
    float mean = 0, average = 0, power[MAX_LINES + 1] = {0, 1}, worth[MAX_CELLS] = {0};
    int empty[MAX_CELLS + 1] = {0}, me = mover(p);
    for (int i = 0; i < p->left; i++)
        mean += (float)p->unused[i];
    mean /= (float)p->left;
    for (int i = 1; i < MAX_LINES; i++)
        power[i + 1] = power[i] * mean;
    for (int cell = 0, count = 0; cell < cells; count += !p->cell[cell++])
        empty[count] = cell;
    for (int i = 0; i < p->left; i++) {
        int mine = line_of[me][empty[i]], theirs = line_of[!me][empty[i]];
        worth[i] = (float)p->product[me][mine] * power[p->gaps[me][mine]] -
                   (float)p->product[!me][theirs] * power[p->gaps[!me][theirs]];
        average += worth[i] / (float)p->left;
    }
    for (int i = 0; i < p->left; i++) {
        int best = worth[i] > average ? p->left - 1 : 0, at = i;
        float urgency = (worth[i] - average) * ((float)p->unused[best] - mean);
        for (; at > 0 && options[at - 1].urgency < urgency; at--)
            options[at] = options[at - 1];
        options[at] = (Option){.cell = empty[i], .best = best, .urgency = urgency};
    }
}

/* Marks the moves that lose to a threat, and returns whether that is all of them. */
static bool threats_win(const Position *p, Option *options)
{
    for (int t = 0; t < p->left; t++)
        for (int round = p->left - 1; round >= 0; round--) {
            int pick = abs(options[t].best - round);
            Position threat = play(p, options[t].cell, pick);
            if (!has_won(&threat, !mover(p)))
                break;
            unsigned everywhere = ~0U;
            for (int i = 0; i < p->left; i++)
                everywhere &= options[i].lost |= i == t ? 0 : ~(1U << pick);
            if (everywhere == ~0U)
                return true;
        }
    return false;
}

static bool wins(const Position *p);

static bool has_winning_move(const Position *p)
{
    Option options[MAX_CELLS];
    rank(p, options);
    for (int round = 0; round < p->left; round++)
        for (int i = 0; i < p->left; i++) {
            int pick = abs(options[i].best - round);
            if (options[i].lost >> pick & 1)
                continue;
            Position next = play(p, options[i].cell, pick);
            if (!wins(&next))
                return true;
            if (round + i == 0 && threats_win(p, options)) /* not before: that move often wins */
                return false;
        }
    return false;
}

/* Whether the side to move can force its goal. */
static bool wins(const Position *p)
{
    if (has_won(p, !mover(p)))
        return false;
    if (p->left < MEMORY_FROM)
        return p->left == 0 || has_winning_move(p);
    Result fresh = {.known = true};
    canonical(p->cell, fresh.cell);
    Result *result = &memory[hash(fresh.cell) % MEMORY];
    if (!result->known || memcmp(result->cell, fresh.cell, MAX_CELLS) != 0) {
        fresh.wins = has_winning_move(p);
        *result = fresh;
    }
    return result->wins;
}

static int compare(const void *a, const void *b)
{
    return memcmp(a, b, MAX_CELLS); /* an Advice starts with the board that it is for */
}

/* Walks the side's strategy, and exits if this part finds that it loses. */
static void follow(Position p, int side)
{
    uint8_t board[MAX_CELLS];
    canonical(p.cell, board);
    Advice *advice = advised ? bsearch(board, strategy, advised, sizeof *strategy, compare) : NULL;
    if (mover(&p) == side && advice) {
        if (!advice->followed)
            follow(advice->after, side);
        advice->followed = true;
    } else if (mover(&p) != side && p.left > horizon) {
        for (int cell = 0; cell < cells; cell++)
            for (int pick = 0; pick < p.left && !p.cell[cell]; pick++)
                follow(play(&p, cell, pick), side);
    } else if ((int)(hash(board) % parts) == part - 1 && wins(&p) != (mover(&p) == side)) {
        fprintf(stderr, "checker: not proved: the %s player cannot force %lld or %s from ",
                side ? "second" : "first", side ? -goal[1] : goal[0], side ? "less" : "more");
        for (int i = 1; i <= cells; i++)
            fprintf(stderr, "%d%c", board[i - 1], i == cells ? '\n' : i % lines[1] ? ',' : '/');
        exit(NOT_PROVED);
    }
}

/* Takes the prefix from the text, and then a number of at most so many digits. */
static bool take(const char **text, const char *prefix, int digits, int *number)
{
    if (strncmp(*text, prefix, strlen(prefix)) != 0)
        return false;
    const char *first = *text += strlen(prefix);
    for (*number = 0; *text - first < digits && **text >= '0' && **text <= '9'; ++*text)
        *number = *number * 10 + (**text - '0');
    return *text > first;
}

/* Writes the number in the cell, if that is legal. */
static bool put(Position *p, int cell, int number)
{
    for (int pick = 0; pick < p->left && !p->cell[cell]; pick++)
        if (p->unused[pick] == number) {
            *p = play(p, cell, pick);
            return true;
        }
    return false;
}

/* Reads a line such as "800/090/000 r3c1=5 29". */
static Advice parse(const char *text, int side, const char *where)
{
    Advice advice = {.after = start};
    Position *p = &advice.after;
    int number = 0, row = 0, column = 0;
    for (int i = 0; i < cells; i++) {
        const char *prefix = i % lines[1] ? (cells > 9 ? "," : "") : (i ? "/" : "");
        require(take(&text, prefix, cells > 9 ? 2 : 1, &number) && (!number || put(p, i, number)),
                where, "expected a position of this board, in ASCII or UTF-8");
    }
    text += strspn(text, "/ \t"); /* a board of one row ends in a slash */
    require(take(&text, "r", 1, &row) && take(&text, "c", 1, &column) &&
                take(&text, "=", 9, &number),
            where, "expected a position of this board, and then a move such as r1c2=3");
    text += strspn(text, " \t-0123456789");
    text += strspn(text, "\r\n");
    require(!*text, where, "expected only a margin after the move, and then LF or CRLF");
    require(mover(p) == side, where, "it is the other side's turn");
    canonical(p->cell, advice.before);
    bool fits = row >= 1 && row <= lines[0] && column >= 1 && column <= lines[1];
    int cell = (row - 1) * lines[1] + column - 1;
    require(fits && put(p, cell, number), where, "the move is illegal");
    horizon = p->left < horizon ? p->left : horizon;
    return advice;
}

static void load(const char *path, int side)
{
    FILE *file = fopen(path, "r");
    require(file, path, NULL);
    char line[256], where[FILENAME_MAX + 32];
    advised = 0;
    horizon = cells;
    for (size_t count = 1, room = 0; fgets(line, sizeof line, file); count++) {
        const char *text = line + (strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
        text += strspn(text, " \t\r\n");
        if (advised == room) {
            room = 2 * room + 64;
            strategy = realloc(strategy, room * sizeof *strategy); // NOLINT: a failure exits
            require(strategy, path, "out of memory");
        }
        snprintf(where, sizeof where, "%s, line %zu", path, count);
        if (*text)
            strategy[advised++] = parse(text, side, where);
    }
    require(!ferror(file) && fclose(file) == 0, path, NULL);
    if (advised)
        qsort(strategy, advised, sizeof *strategy, compare);
}

int main(int argc, char **argv)
{
    require(argc == 6, "usage", "checker RxC MARGIN FIRST-STRATEGY SECOND-STRATEGY PART/PARTS");
    const char *size = argv[1], *claim = argv[2], *share = argv[5];
    bool valid = take(&size, "", 1, &lines[0]) && take(&size, "x", 1, &lines[1]) && !*size;
    cells = lines[0] * lines[1];
    valid = valid && lines[0] <= MAX_LINES && lines[1] <= MAX_LINES && cells && cells <= MAX_CELLS;
    require(valid, argv[1], "a board is RxC, with sides of 1 to 8 and at most 16 cells");
    int margin = 0;
    valid = take(&claim, *claim == '-' ? "-" : "", 9, &margin) && !*claim;
    require(valid, argv[2], "a margin is a whole number of at most 9 digits");
    margin = *argv[2] == '-' ? -margin : margin;
    valid = take(&share, "", 9, &part) && take(&share, "/", 9, &parts) && !*share;
    require(valid && part >= 1 && part <= parts, argv[5], "a part is K/N, with K from 1 to N");
    for (int i = 0; i < cells; i++) {
        start.unused[start.left++] = (uint8_t)(i + 1);
        for (int side = 0; side < 2; side++) {
            line_of[side][i] = side ? i % lines[1] : i / lines[1];
            start.product[side][line_of[side][i]] = 1;
            start.gaps[side][line_of[side][i]]++;
        }
    }
    for (int side = 0; side < 2; side++) {
        goal[0] = margin + side; /* the second player must stop the first from getting M + 1 */
        goal[1] = 1 - goal[0];
        load(argv[3 + side], side);
        memset(memory, 0, sizeof memory);
        follow(start, side);
    }
    free(strategy);
    printf("%s, margin %d: part %d of %d holds\n", argv[1], margin, part, parts);
    require(!ferror(stdout) && fclose(stdout) == 0, "standard output", NULL);
    return 0;
}
