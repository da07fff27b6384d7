/* mtb: perfect play in the matrix game and the stone game, from tables and by exact search.
 *
 * This header is the library's manual. Build with `pkg-config --cflags --libs mtb`, or from
 * the two files that `make amalgamation` writes: `cc -O2 app.c mtb.c -lzstd -pthread`.
 *
 * THE MATRIX GAME
 *
 * Two players take turns to write an unused number, from 1 to rows * cols, into an empty cell. On
 * the full board the first player scores the sum of the row products, and the second player the
 * sum of the column products. The ply is how many numbers are placed. The margin is the first
 * player's score minus the second's under perfect play, whoever is to move. The best move has the
 * best margin for the mover; then the highest final score; then the lowest row, column and number.
 *
 * IN SHORT
 *
 *     mtb_tables_open(folders, &tables, &error)     once, for all threads
 *     mtb_prober_new(tables, &prober)               once in each of your threads
 *     mtb_parse_position(text, length, NULL, &position, &error)
 *     mtb_best(prober, &position, 0, &answer)       on failure, see mtb_prober_error(prober)
 *     mtb_ask(prober, MTB_ASK_BEST, ...)            the same for many positions
 *     mtb_prober_free(prober), then mtb_tables_close(tables)
 *
 * ERRORS
 *
 * Functions return an mtb_status, and on failure their outputs mean nothing
 * unless they say otherwise. Those that take a prober leave a message in it. The others take an
 * mtb_error, which may be NULL. No other pointer may be NULL unless its function says so. The
 * library has no global state, never prints and never exits.
 *
 * "Table errors" below are MTB_MISSING, MTB_NOT_A_TABLE, MTB_UNSUPPORTED, MTB_CORRUPT,
 * MTB_WRONG_TABLE, MTB_IO_ERROR and MTB_NO_MEMORY; the message names the file. "Search errors" are
 * MTB_TIME_LIMIT, MTB_CANCELLED and MTB_NO_MEMORY. A prober can be used again after any error.
 * Before a question fails with MTB_NO_MEMORY, it is tried again with fewer threads and empty
 * caches.
 *
 * CAVEATS
 *
 * - Threads share an mtb_tables without locks, once its folders and memory are all added. A prober
 *   belongs to one thread at a time, and a callback must not use the prober that called it.
 *   mtb_prober_cancel is the exception to both.
 * - Callbacks run on the thread that made the call. A prober's other threads end before the call
 *   returns, so a program may fork between calls.
 * - A file is mapped when it is first needed, and no descriptor stays open. To replace one, rename
 *   another over it, as mtb-gen does: open handles keep the old contents. If a file is overwritten
 *   in place, a block that has changed or gone fails with MTB_CORRUPT. Only where a sandbox forbids
 *   Linux's process_vm_writev does a file that was cut short raise SIGBUS.
 * - A ply that was looked for and not found stays missing until the tables are opened again.
 * - Checksums catch damage, not forgery. A forged file cannot make the library read or write out
 *   of bounds, but only mtb_verify's deeper checks show that its values are true.
 */
#ifndef MTB_H
#define MTB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "format/types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MTB_VERSION "2.0.0"

/* The version of the library that is running. */
const char *mtb_version(void);

/* The bytes that this process may use: the machine's memory, or less if its container says so. */
uint64_t mtb_machine_memory(void);

/* ---- Positions and moves: these need no tables, and fail only with MTB_BAD_INPUT ---- */

/* Reads "3x4". Boards have 1 to 8 rows, 1 to 8 columns and at most 16 cells. */
mtb_status mtb_parse_board(const char *text, mtb_board *board, mtb_error *error);

/* Reads a position from `length` bytes: "000000005", ".../.../..5", "0,0,0,0/0,0,0,12", a grid of
 * lines, "3x4" for an empty board, and the other forms in mtb(1). Unless `board` is NULL, the
 * position must fit it. */
mtb_status mtb_parse_position(const char *text, size_t length, const mtb_board *board,
                              mtb_position *position, mtb_error *error);

/* Whether a line of a file of positions should be skipped: it holds only white space, a comment, or
 * the separators of a spreadsheet's empty row. */
bool mtb_is_blank(const char *text, size_t length);

/* Reads "r3c1=5". */
mtb_status mtb_parse_move(const char *text, mtb_move *move, mtb_error *error);

/* Writes text that parses back, and returns it. An illegal position gives the empty string. */
#define MTB_POSITION_TEXT 48
char *mtb_format_position(const mtb_position *position, char text[MTB_POSITION_TEXT]);

/* How many numbers are placed, or -1 if the position is illegal. */
int mtb_ply(const mtb_position *position);

/* Plays a move. If it is illegal, the position is left as it was. */
mtb_status mtb_play(mtb_position *position, mtb_move move, mtb_error *error);

/* Moves are twins if they differ only by a swap of two empty rows, or of two empty columns. Returns
 * the first of a move's twins, by row and column, which may be the move itself. */
mtb_move mtb_first_twin(const mtb_position *position, mtb_move move);

/* The one position that stands for all of this one's row and column swaps, and its index. */
mtb_status mtb_canonical(const mtb_position *position, mtb_position *canonical, uint64_t *index,
                         mtb_error *error);

/* How many canonical positions a ply has; 0 if there is no such board or ply. */
uint64_t mtb_position_count(mtb_board board, int ply);

/* The canonical position that has that index, which is below the ply's count. */
mtb_status mtb_position_at(mtb_board board, int ply, uint64_t index, mtb_position *position,
                           mtb_error *error);

/* ---- Pairings: strategies that need no thought, and no tables ----
 *
 * A pairing splits the empty cells into pairs, and the unused numbers into pairs. Its owner answers
 * each move with the partner of its number, in the partner of its cell. So the owner is the player
 * who makes the game's last move, and with an odd count of empty cells makes one free move first.
 */

#define MTB_MAX_PAIRS 4

typedef struct mtb_cell {
    uint8_t row, col; /* from 1 */
} mtb_cell;

typedef struct mtb_pairing {
    int32_t margin;  /* of the owner's worst game: as always, the first score minus the second */
    bool first_owns; /* or else the second player does */
    mtb_move move;   /* the free move; all zeros if there is none */
    uint8_t pairs;   /* how many of each of the next two are used */
    mtb_cell cells[MTB_MAX_PAIRS][2];
    uint8_t numbers[MTB_MAX_PAIRS][2];
} mtb_pairing;

/* The pairing whose worst game is best for its owner. Of equal ones it is the first, comparing the
 * move, then the cells and then the numbers. MTB_BAD_INPUT for an illegal position, or one with
 * more than nine empty cells. */
mtb_status mtb_best_pairing(const mtb_position *position, mtb_pairing *pairing, mtb_error *error);

/* ---- Tables ---- */

typedef struct mtb_tables mtb_tables;

/* Opens folders that mtb-gen wrote, separated by ':', or on Windows by ';'. Each ply comes from the
 * first folder that has it, and the longest stone table wins. MTB_MISSING if a folder does not
 * exist, or if there is no table in any of them. */
mtb_status mtb_tables_open(const char *folders, mtb_tables **tables, mtb_error *error);

/* Starts with no tables, for the functions below or for search alone. MTB_NO_MEMORY. */
mtb_status mtb_tables_new(mtb_tables **tables);

/* Adds one folder, after those already added. It may be empty, and its name may contain ':'. It is
 * resolved at once, so the process may change directory afterwards.
 * MTB_MISSING if it does not exist or is a board's own RxC folder; MTB_IO_ERROR; MTB_NO_MEMORY. */
mtb_status mtb_tables_add_folder(mtb_tables *tables, const char *folder, mtb_error *error);

/* The same for each of several folders, separated as for mtb_tables_open. */
mtb_status mtb_tables_add_folders(mtb_tables *tables, const char *folders, mtb_error *error);

/* Adds a table file that is already in memory, at any alignment, ahead of all folders. The bytes
 * are not copied, and must outlive `tables`. `name` is for messages. Table errors, or MTB_BAD_INPUT
 * if that table is already added or in use. */
mtb_status mtb_tables_add_memory(mtb_tables *tables, const char *name, const void *bytes,
                                 size_t size, mtb_error *error);

/* The message lasts until the callback returns. */
typedef void mtb_warning_fn(void *context, const char *message);

/* A flag that also names each file and folder in them that is not used. */
#define MTB_EVERY_FILE 1U

/* Warns of tables that may have been meant but will not be found: of each folder added so far that
 * holds none, with the likely cause, and of each board's folder that is a dead link. */
void mtb_tables_inspect(const mtb_tables *tables, unsigned flags, mtb_warning_fn *warn,
                        void *context);

/* Free its probers first. NULL is allowed. */
void mtb_tables_close(mtb_tables *tables);

/* ---- Probers: a block cache, search memory, threads, limits and the last error ---- */

typedef struct mtb_prober mtb_prober;

#define MTB_DEFAULT_CACHE (4 << 20)    /* bytes, which hold all of 3x3 */
#define MTB_DEFAULT_MEMORY (256 << 20) /* bytes */
#define MTB_DEFAULT_SECONDS 60

/* MTB_NO_MEMORY. */
mtb_status mtb_prober_new(mtb_tables *tables, mtb_prober **prober);

/* NULL is allowed. */
void mtb_prober_free(mtb_prober *prober);

/* The message of the last failure. It lasts until the next call with this prober. */
const char *mtb_prober_error(const mtb_prober *prober);

/* Bounds the decoded blocks that are kept, and drops them. One block (at most 256 KiB) is kept
 * however small the bound. */
void mtb_prober_set_cache(mtb_prober *prober, size_t bytes);

/* Whether a ply with no table is searched, which is the default, or fails with MTB_MISSING. */
void mtb_prober_set_search(mtb_prober *prober, bool allowed);

/* Bounds what the search remembers, and drops it. It is taken only as needed. Less is slower, never
 * wrong, and below 32 MiB 3x5 and 5x3 are much slower. Fixed tables take up to 2 MB more. */
void mtb_prober_set_memory(mtb_prober *prober, size_t bytes);

/* How many threads a call about many moves or positions may use: 1 by default, and at most
 * MTB_MAX_THREADS. 0 is every core that the process is allowed. The answers are the same for any
 * count.
 *
 * A cache or memory that you have set is divided among the threads, and 0 then means no more of
 * them than can have 32 MiB each. Otherwise each has the default cache, and at least 32 MiB. The
 * defaults never take more than half of mtb_machine_memory.
 *
 * There is one thread whatever the count if mtb.c was compiled with -DMTB_NO_THREADS. */
void mtb_prober_set_threads(mtb_prober *prober, unsigned threads);

/* Bounds each call, or in mtb_ask each position. 0 means no limit. */
void mtb_prober_set_time_limit(mtb_prober *prober, double seconds);

typedef struct mtb_progress {
    double seconds;
    uint64_t nodes;
    /* In a call about one position, its margin is proved to be in this range, ends included. */
    int32_t lower, upper;
    /* The steps of a call that has them, such as moves or positions; else 0. */
    uint64_t done, total;
} mtb_progress;

/* Called about ten times a second during a long call. Return false to fail with MTB_CANCELLED. */
typedef bool mtb_progress_fn(void *context, const mtb_progress *progress);

/* NULL removes the callback. */
void mtb_prober_set_progress(mtb_prober *prober, mtb_progress_fn *progress, void *context);

/* After MTB_TIME_LIMIT or MTB_CANCELLED: how far the search got. If the bounds are equal, the
 * margin is known, and the time went on the moves or the final scores. */
const mtb_progress *mtb_prober_progress(const mtb_prober *prober);

/* Makes the call in progress fail with MTB_CANCELLED, and so every later one until
 * mtb_prober_resume. A call that takes under a millisecond may still finish, and mtb_verify
 * finishes the checksums of one file. Any thread may call this, and so may a signal handler. */
void mtb_prober_cancel(mtb_prober *prober);
void mtb_prober_resume(mtb_prober *prober);

/* ---- The matrix game: MTB_BAD_INPUT for an illegal position, table errors, search errors ---- */

typedef enum mtb_source {
    MTB_FROM_TABLE = 0,
    MTB_FROM_SEARCH = 1
} mtb_source;

#define MTB_NO_SCORE (-1)

typedef struct mtb_answer {
    int32_t margin;
    int32_t first_score, second_score; /* at the end of perfect play, or MTB_NO_SCORE */
    mtb_source source;                 /* of the margin */
    mtb_move move;                     /* all zeros if there is none */
} mtb_answer;

/* A flag that skips the final scores, and the tie-break that needs them. They take a walk to the
 * end of the game, which on thin tables is a search. */
#define MTB_MARGIN_ONLY 1U

/* The margin alone, with no move and no scores. */
mtb_status mtb_margin(mtb_prober *prober, const mtb_position *position, mtb_answer *answer);

/* The margin, the best move and the final scores. `flags` is 0 or MTB_MARGIN_ONLY. */
mtb_status mtb_best(mtb_prober *prober, const mtb_position *position, unsigned flags,
                    mtb_answer *answer);

/* As mtb_best, and also every legal move, best first, with the margin and scores it leads to.
 * After MTB_TIME_LIMIT or MTB_CANCELLED, `moves` and `count` hold the moves whose margins were
 * found, some of them perhaps with no scores. */
#define MTB_MAX_MOVES (MTB_MAX_CELLS * MTB_MAX_CELLS)
mtb_status mtb_moves(mtb_prober *prober, const mtb_position *position, unsigned flags,
                     mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count);

/* As mtb_best, and also the best moves from here to the full board. */
mtb_status mtb_line(mtb_prober *prober, const mtb_position *position, unsigned flags,
                    mtb_answer *answer, mtb_move line[MTB_MAX_CELLS], size_t *count);

/* Who wins if the second player is given `handicap` points, which is far cheaper to search for than
 * the margin. In place of a margin, the answer has 1 for the first player, -1 for the second, and 0
 * for a draw. */
mtb_status mtb_winner(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                      mtb_answer *answer);

/* As mtb_moves, but with no scores. Each `margin` holds a winner, as mtb_winner gives it. */
mtb_status mtb_move_winners(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                            mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count);

/* ---- Many positions, on the prober's threads ---- */

typedef enum mtb_question {
    MTB_ASK_MARGIN = 0,       /* as mtb_margin */
    MTB_ASK_WINNER = 1,       /* as mtb_winner */
    MTB_ASK_BEST = 2,         /* as mtb_best */
    MTB_ASK_BEST_MARGIN = 3,  /* the same, with MTB_MARGIN_ONLY */
    MTB_ASK_MOVES = 4,        /* as mtb_moves */
    MTB_ASK_MOVE_MARGINS = 5, /* the same, with MTB_MARGIN_ONLY */
    MTB_ASK_MOVE_WINNERS = 6  /* as mtb_move_winners */
} mtb_question;

/* What the function that the question names would give for one position. Later releases may add
 * fields at the end. It lasts until the callback returns. */
typedef struct mtb_result {
    size_t index;
    const mtb_position *position;
    mtb_status status;
    const char *message;          /* of a failure, or "" */
    const mtb_progress *progress; /* after MTB_TIME_LIMIT: how far the search got */
    mtb_answer answer;
    const mtb_answer *moves; /* if the question has them */
    size_t move_count;
} mtb_result;

/* Return false to stop with MTB_CANCELLED. */
typedef bool mtb_result_fn(void *context, const mtb_result *result);

/* Hands over a result for each position, in order, within a tenth of a second of finding it and
 * those before it. A position that fails has its own status, and the rest go on. The call itself
 * fails only with MTB_CANCELLED, MTB_NO_MEMORY, or MTB_BAD_INPUT for an unknown question. Only the
 * questions about winners use `handicap`. */
mtb_status mtb_ask(mtb_prober *prober, mtb_question question, int32_t handicap,
                   const mtb_position *positions, size_t count, mtb_result_fn *take, void *context);

/* Draws positions of a ply as random play reaches them: every choice of cells and numbers is
 * equally likely. It needs no table. A seed names one endless sample, the same on every machine,
 * and this gives `count` of it from place `first` on. MTB_BAD_INPUT for no such ply, MTB_CANCELLED,
 * MTB_NO_MEMORY. */
mtb_status mtb_sample_play(mtb_prober *prober, mtb_board board, int ply, uint64_t seed,
                           uint64_t first, mtb_position *positions, size_t count);

/* As mtb_sample_play, but it draws uniformly among the canonical positions, as tables count them.
 */
mtb_status mtb_sample(mtb_prober *prober, mtb_board board, int ply, uint64_t seed, uint64_t first,
                      mtb_position *positions, size_t count);

/* ---- Whole plies: these never search. MTB_BAD_INPUT for no such ply, table errors ---- */

/* MTB_OK if the ply has a table. */
mtb_status mtb_find_table(mtb_prober *prober, mtb_board board, int ply);

/* Whether the ply has no table, though a later one has. Thin tables stop early on purpose, so only
 * such a gap shows that something was lost. */
bool mtb_is_gap(mtb_prober *prober, mtb_board board, int ply);

/* Return false to stop the walk with MTB_CANCELLED. */
typedef bool mtb_position_fn(void *context, const mtb_position *position, int32_t margin);

/* Visits each canonical position of a ply, in order of index. */
mtb_status mtb_walk(mtb_prober *prober, mtb_board board, int ply, mtb_position_fn *visit,
                    void *context);

typedef struct mtb_ply_stats {
    uint64_t positions, first_wins, draws, second_wins;
    int32_t min, max;
} mtb_ply_stats;

mtb_status mtb_stats(mtb_prober *prober, mtb_board board, int ply, mtb_ply_stats *stats);

/* ---- The stone game ----
 *
 * A move picks piles i < j <= k, takes a stone from i, and adds one to j and one to k. A player
 * who cannot move loses. Where the stone table is missing or too short, its values are worked out,
 * unless search is off: then that is MTB_MISSING. These also fail with MTB_BAD_INPUT for more than
 * MTB_MAX_PILES piles, with the other table errors, and with MTB_CANCELLED. */

typedef struct mtb_stones_answer {
    uint64_t winning_moves; /* how many there are: the mover wins unless this is 0 */
    uint32_t grundy;
    uint32_t from, to[2]; /* the smallest winning (i, j, k), counting piles from 0 */
} mtb_stones_answer;

/* The time grows as the square of `count`, whatever the sizes. */
mtb_status mtb_stones(mtb_prober *prober, const uint64_t *sizes, size_t count,
                      mtb_stones_answer *answer);

/* Return false to stop with MTB_CANCELLED. */
typedef bool mtb_stones_fn(void *context, uint32_t from, uint32_t to_first, uint32_t to_second);

/* Visits every winning move, smallest first. There can be hundreds of millions. */
mtb_status mtb_stones_moves(mtb_prober *prober, const uint64_t *sizes, size_t count,
                            mtb_stones_fn *visit, void *context);

/* The Grundy value of one stone at each distance from the last pile, from 0 to count - 1. */
mtb_status mtb_grundy(mtb_prober *prober, uint32_t *values, size_t count);

/* ---- Listing and verifying ---- */

typedef enum mtb_check {
    MTB_CHECK_HEADER = 0, /* enough to list the file */
    MTB_CHECK_BYTES = 1,  /* every checksum, and no gap below a board's last ply */
    MTB_CHECK_SAMPLE = 2, /* that, and a fixed sample of values derived again */
    MTB_CHECK_DEEP = 3,   /* that, and every value derived again from the next ply or the rules */
    MTB_CHECK_SEARCH = 4  /* as MTB_CHECK_SAMPLE, but by search where the next ply has no table */
} mtb_check;

/* Later releases may add fields at the end. The strings last until the callback returns. */
typedef struct mtb_report {
    const char *path;
    const char *message; /* the fault, or "" */
    mtb_status status;
    mtb_check passed; /* MTB_CHECK_BYTES if deriving was asked for, but could not be done */
    mtb_board board;  /* 0x0 for the stone table */
    int ply;
    uint64_t count, bytes, content_hash; /* 0 if the header cannot be read */
    mtb_status next; /* why the next ply could not be used, if that was needed; else MTB_OK */
} mtb_report;

/* Return false to stop with MTB_CANCELLED. */
typedef bool mtb_report_fn(void *context, const mtb_report *report);

/* Reports on every table, even one that an earlier folder hides, and on each folder that cannot be
 * entered. It goes on after a fault.
 * `sample` is how many values of each ply MTB_CHECK_SAMPLE derives. Returns the status of the first
 * faulty report, or MTB_MISSING if there is no table at all. */
mtb_status mtb_verify(mtb_prober *prober, mtb_check check, uint64_t sample, mtb_report_fn *report,
                      void *context);

/* Reports on one file, whatever its name, and returns its status. Its next ply comes from the
 * tables. */
mtb_status mtb_verify_file(mtb_prober *prober, const char *path, mtb_check check, uint64_t sample,
                           mtb_report_fn *report, void *context);

#ifdef __cplusplus
}
#endif

#endif
