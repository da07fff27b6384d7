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
 * A function that can fail returns an mtb_status, and its comment ends with the ones that it fails
 * with. Its outputs then mean nothing, unless the comment says otherwise. A function that takes a
 * prober leaves a message in it, and the prober can be used again. Most others take an mtb_error,
 * which may be NULL. No other pointer may be NULL unless its function says so. The library has no
 * global state, never prints and never exits. Two groups of statuses recur:
 *
 *     table errors    MTB_MISSING, MTB_NOT_A_TABLE, MTB_UNSUPPORTED, MTB_CORRUPT, MTB_WRONG_TABLE,
 *                     MTB_IO_ERROR and MTB_NO_MEMORY. The message names the file.
 *     search errors   MTB_TIME_LIMIT, MTB_CANCELLED and MTB_NO_MEMORY. After a question that lacked
 *                     memory, the prober drops what it keeps, and later questions go on.
 *
 * CAVEATS
 *
 * - Threads share an mtb_tables without locks, once its folders and memory are all added. A prober
 *   belongs to one thread at a time, and a callback must not use the prober that called it.
 *   mtb_prober_cancel is the exception to both.
 * - Callbacks run on the thread that made the call. A prober's other threads end before the call
 *   returns, so a program may fork between calls.
 * - A file is opened when it is first needed, and holds a descriptor until the tables are closed.
 *   No child program inherits that. To replace a file, rename another over it, as mtb-gen does:
 *   open handles keep the old contents. Windows refuses that while the file is open, so there close
 *   the tables first, or rename the old file away before the new one takes its name. If a file is
 *   overwritten in place, a block that has changed or gone fails with MTB_CORRUPT.
 * - A ply that was looked for and not found is not looked for again, until a folder is added.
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

#define MTB_VERSION "3.1.0"

/* Returns the version of the library that is running. */
const char *mtb_version(void);

/* Returns the bytes that this process may use: the machine's memory, or its container's limit, or
 * on Linux that of `ulimit -v`. */
uint64_t mtb_machine_memory(void);

/* ---- Positions and moves: these need no tables ---- */

/* Reads a board from text such as "3x4". Boards have 1 to 8 rows, 1 to 8 columns and at most 16
 * cells. Fails with MTB_BAD_INPUT. */
mtb_status mtb_parse_board(const char *text, mtb_board *board, mtb_error *error);

/* Reads a position from `length` bytes: "000000005", ".../.../..5", "0,0,0,0/0,0,0,12", a grid of
 * lines, "3x4" for an empty board, and the other forms in mtb(1). The position must fit `board`,
 * unless that is NULL. Cells with no rows need a board, unless there are nine. Fails with
 * MTB_BAD_INPUT. */
mtb_status mtb_parse_position(const char *text, size_t length, const mtb_board *board,
                              mtb_position *position, mtb_error *error);

/* Returns whether a line of `length` bytes holds no position, but only white space, a comment, or
 * the separators of a spreadsheet's empty row. */
bool mtb_is_blank(const char *text, size_t length);

/* Reads a move from text such as "r3c1=5", which may have marks and a comment, as in a record.
 * Fails with MTB_BAD_INPUT. */
mtb_status mtb_parse_move(const char *text, mtb_move *move, mtb_error *error);

/* A handicap is points for the second player, or MTB_EVEN. That stands for the margin of the game's
 * start, so that perfect play is a draw. Outside a review, the start is the empty board. */
#define MTB_EVEN INT32_MIN

/* A game, which need not start from the empty board, and need not be finished. It names a handicap
 * of its own if either of the last two fields is not zero. */
typedef struct mtb_game {
    mtb_position start;
    uint8_t count;
    mtb_move moves[MTB_MAX_CELLS];
    bool has_handicap;
    int32_t handicap;
} mtb_game;

#define MTB_MAX_HANDICAP 1000000000 /* either way, in a record */

/* Reads a game's record from `length` bytes: its size or position, any handicap, and its moves, as
 * in "3x3 handicap=40 r1c1=5 r2c2=9". docs/notation.md has the other forms. Without its comments it
 * may have 4,096 characters. Unless `board` is NULL, the position must fit it, and may be left out.
 * Fails with MTB_BAD_INPUT, also for an illegal move, or if the text shows that one is missing. */
mtb_status mtb_parse_game(const char *text, size_t length, const mtb_board *board, mtb_game *game,
                          mtb_error *error);

/* Writes a position as text that parses back, and returns `text`. An illegal position gives "". */
#define MTB_POSITION_TEXT 48
char *mtb_format_position(const mtb_position *position, char text[MTB_POSITION_TEXT]);

/* Writes a game's record, with its handicap unless that is 0, and returns `text`. An illegal game
 * gives "". */
#define MTB_GAME_TEXT 208
char *mtb_format_game(const mtb_game *game, char text[MTB_GAME_TEXT]);

/* Returns how many numbers are placed, or -1 if the position is illegal. */
int mtb_ply(const mtb_position *position);

/* Plays a move on the position. Fails with MTB_BAD_INPUT, and then leaves the position as it
 * was. */
mtb_status mtb_play(mtb_position *position, mtb_move move, mtb_error *error);

/* Moves are twins if they differ only by a swap of two empty rows, or of two empty columns. Returns
 * the first of a move's twins, by row and column, which may be the move itself. */
mtb_move mtb_first_twin(const mtb_position *position, mtb_move move);

/* Gives the one position that stands for all of this one's row and column swaps, and its index in
 * its ply. `index` may be NULL, which is quicker. Fails with MTB_BAD_INPUT. */
mtb_status mtb_canonical(const mtb_position *position, mtb_position *canonical, uint64_t *index,
                         mtb_error *error);

/* Gives the order of the position's lines in its canonical form. Row i + 1 of that form is row
 * rows[i] of the position, counting from 1, and likewise for columns. Fails with MTB_BAD_INPUT. */
mtb_status mtb_canonical_order(const mtb_position *position, uint8_t rows[MTB_MAX_SIDE],
                               uint8_t cols[MTB_MAX_SIDE], mtb_error *error);

/* Returns how many canonical positions a ply has, or 0 if there is no such board or ply. */
uint64_t mtb_position_count(mtb_board board, int ply);

/* Gives the canonical position that has that index in the ply. Fails with MTB_BAD_INPUT if there is
 * none. */
mtb_status mtb_position_at(mtb_board board, int ply, uint64_t index, mtb_position *position,
                           mtb_error *error);

/* ---- Pairings: strategies that need no thought, and no tables ----
 *
 * A pairing splits the empty cells into pairs, and the unused numbers into pairs. Its owner answers
 * each move with the partner of its number, in the partner of its cell. So the owner is the player
 * who makes the game's last move, and with an odd count of empty cells makes one free move
 * first. */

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

/* Gives the pairing whose worst game is best for its owner. Of equal ones it is the first,
 * comparing the move, then the cells and then the numbers. Fails with MTB_BAD_INPUT if the position
 * is illegal, or has more than nine empty cells. */
mtb_status mtb_best_pairing(const mtb_position *position, mtb_pairing *pairing, mtb_error *error);

/* ---- Tables ----
 *
 * Each ply comes from the first folder that has it, and the longest stone table wins. A folder is
 * resolved when it is added, so the process may change directory afterwards. */

typedef struct mtb_tables mtb_tables;

/* Gives the tables in folders that mtb-gen wrote, separated by ':', or on Windows by ';'. Fails
 * with MTB_MISSING if a folder does not exist or no folder has a table, MTB_IO_ERROR and
 * MTB_NO_MEMORY. */
mtb_status mtb_tables_open(const char *folders, mtb_tables **tables, mtb_error *error);

/* Gives a handle with no tables yet, to add some to or for search alone. Fails with
 * MTB_NO_MEMORY. */
mtb_status mtb_tables_new(mtb_tables **tables);

/* Sets whether the files that are opened from now on are mapped into memory. By default they are
 * read by position. A mapping is a little quicker, and holds no descriptor. But if its file is cut
 * short or its disk fails, a read raises SIGBUS, so it suits a program that owns its process. */
void mtb_tables_set_mapping(mtb_tables *tables, bool maps);

/* Adds one folder, after those already added. It may be empty, and its name may contain ':'. Fails
 * with MTB_MISSING if it does not exist or is a board's own RxC folder, MTB_IO_ERROR and
 * MTB_NO_MEMORY. */
mtb_status mtb_tables_add_folder(mtb_tables *tables, const char *folder, mtb_error *error);

/* Adds folders that are separated by ':', or on Windows by ';'. They may be empty. Fails with
 * MTB_MISSING if one does not exist or is a board's own RxC folder, MTB_IO_ERROR and
 * MTB_NO_MEMORY. */
mtb_status mtb_tables_add_folders(mtb_tables *tables, const char *folders, mtb_error *error);

/* Adds a table file that is already in memory, at any alignment, ahead of all folders. The bytes
 * are not copied, and must outlive `tables`. `name` is for messages. Fails with table errors, and
 * with MTB_BAD_INPUT if that table is already added or in use. */
mtb_status mtb_tables_add_memory(mtb_tables *tables, const char *name, const void *bytes,
                                 size_t size, mtb_error *error);

/* The message lasts until the callback returns. */
typedef void mtb_warning_fn(void *context, const char *message);

#define MTB_EVERY_FILE 1U

/* Calls `warn` about tables that may have been meant but will not be found: each folder that holds
 * none, and each board's folder that is a dead link. `flags` is 0, or
 * MTB_EVERY_FILE to hear also of each file and folder that is not used. */
void mtb_tables_inspect(const mtb_tables *tables, unsigned flags, mtb_warning_fn *warn,
                        void *context);

/* Frees the tables, whose probers must be freed first. NULL is allowed. */
void mtb_tables_close(mtb_tables *tables);

/* ---- Probers: a block cache, search memory, threads, limits and the last error ---- */

typedef struct mtb_prober mtb_prober;

#define MTB_DEFAULT_CACHE (16 << 20)   /* bytes, which hold ply 5 of 4x4 */
#define MTB_DEFAULT_MEMORY (256 << 20) /* bytes */
#define MTB_DEFAULT_SECONDS 60

/* Gives a prober that answers from those tables. Fails with MTB_NO_MEMORY. */
mtb_status mtb_prober_new(mtb_tables *tables, mtb_prober **prober);

/* Frees a prober. NULL is allowed. */
void mtb_prober_free(mtb_prober *prober);

/* Returns the message of the last failure. It lasts until the next call with this prober. */
const char *mtb_prober_error(const mtb_prober *prober);

/* Bounds the decoded blocks that all the prober's threads keep, and drops all that they keep. By
 * default, blocks get a quarter of the prober's memory, and at most MTB_DEFAULT_CACHE a thread. One
 * block (at most 256 KiB) is kept however small the bound. */
void mtb_prober_set_cache(mtb_prober *prober, size_t bytes);

/* Sets whether the prober may search, which is the default. It then searches a ply that has no
 * table, and also a late ply of a large board, where that is quicker than reading. If it may not,
 * it reads every ply, and one with no table fails with MTB_MISSING. */
void mtb_prober_set_search(mtb_prober *prober, bool allowed);

/* Bounds what all the prober's threads keep for searches and, unless it has a bound of its own, for
 * the cache. It drops all that. Memory is taken only as needed. Less is slower, never wrong. Fixed
 * tables take up to 2 MB more for each thread. The default is MTB_DEFAULT_MEMORY, or more for many
 * threads, but at most half of mtb_machine_memory. */
void mtb_prober_set_memory(mtb_prober *prober, size_t bytes);

/* Sets how many threads a call about many moves or positions may use: 1 by default, and at most
 * MTB_MAX_THREADS. 0 is one for each core that the process is allowed, as far as the memory can
 * feed them. The answers are the same for any count. With -DMTB_NO_THREADS there is always one. */
void mtb_prober_set_threads(mtb_prober *prober, unsigned threads);

/* Bounds the search of one position of the matrix game, with all its moves. 0 means no limit.
 * Lookups and the stone game have none. */
void mtb_prober_set_time_limit(mtb_prober *prober, double seconds);

#define MTB_NO_BOUND INT32_MAX

/* Later releases may add fields at the end. */
typedef struct mtb_progress {
    double seconds;
    uint64_t nodes;
    /* In a call about one position, its margin is proved to be in this range, ends included. If a
     * call stopped at another position, as in a review, they are -MTB_NO_BOUND and MTB_NO_BOUND. */
    int32_t lower, upper;
    /* The steps of a call that has them, such as moves or positions; else 0. */
    uint64_t done, total;
    int missing_ply; /* after MTB_MISSING in the matrix game: the ply that has no table */
} mtb_progress;

/* Called about ten times a second during a long call. Return false to fail with MTB_CANCELLED. */
typedef bool mtb_progress_fn(void *context, const mtb_progress *progress);

/* Sets the callback for long calls. NULL removes it. */
void mtb_prober_set_progress(mtb_prober *prober, mtb_progress_fn *progress, void *context);

/* Returns how far the last call got, after MTB_TIME_LIMIT, MTB_CANCELLED or MTB_MISSING. If the
 * bounds are equal, the margin is known, and the time went on the moves or the final scores. */
const mtb_progress *mtb_prober_progress(const mtb_prober *prober);

/* Makes the call in progress fail with MTB_CANCELLED, and so every later one until
 * mtb_prober_resume. A call that takes under a millisecond may still finish. mtb_margin does so
 * exactly if it reads the margin from a table. Any thread may call this, and so may a signal
 * handler. */
void mtb_prober_cancel(mtb_prober *prober);

/* Lets calls run again after mtb_prober_cancel. */
void mtb_prober_resume(mtb_prober *prober);

/* ---- The matrix game: one position ---- */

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

/* Gives the position's margin, with no move and no scores. Fails with MTB_BAD_INPUT if the position
 * is illegal, table errors and search errors. */
mtb_status mtb_margin(mtb_prober *prober, const mtb_position *position, mtb_answer *answer);

/* Gives the position's margin, its best move and the final scores. `flags` is 0 or MTB_MARGIN_ONLY.
 * Fails with MTB_BAD_INPUT if the position is illegal, table errors and search errors. */
mtb_status mtb_best(mtb_prober *prober, const mtb_position *position, unsigned flags,
                    mtb_answer *answer);

/* Gives every legal move, best first, each with the margin and final scores that it leads to.
 * `answer` is that of the best. `flags` is 0 or MTB_MARGIN_ONLY. Fails with MTB_BAD_INPUT if the
 * position is illegal, table errors and search errors. After MTB_TIME_LIMIT or MTB_CANCELLED,
 * `moves` and `count` hold the moves whose margins were found, some perhaps with no scores. */
#define MTB_MAX_MOVES (MTB_MAX_CELLS * MTB_MAX_CELLS)
mtb_status mtb_moves(mtb_prober *prober, const mtb_position *position, unsigned flags,
                     mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count);

/* Gives the best moves from the position to the full board. `answer` has the margin, the first of
 * those moves and the final scores. `flags` is 0 or MTB_MARGIN_ONLY. Fails with MTB_BAD_INPUT if
 * the position is illegal, table errors and search errors. */
mtb_status mtb_line(mtb_prober *prober, const mtb_position *position, unsigned flags,
                    mtb_answer *answer, mtb_move line[MTB_MAX_CELLS], size_t *count);

/* Gives the points that a handicap stands for in a game from `start`: itself, unless it is
 * MTB_EVEN. Then this fails with MTB_BAD_INPUT if the start is illegal, table errors and search
 * errors. */
mtb_status mtb_handicap_points(mtb_prober *prober, const mtb_position *start, int32_t handicap,
                               int32_t *points);

/* Gives who wins if the second player has `handicap` points more, which is far cheaper to search
 * for than the margin. In place of a margin, the answer has 1 for the first player, -1 for the
 * second, and 0 for a draw. Fails with MTB_BAD_INPUT if the position is illegal, table errors and
 * search errors. */
mtb_status mtb_winner(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                      mtb_answer *answer);

/* Gives every legal move, best first, with who wins after it if the second player has `handicap`
 * points more. Each `margin` is 1 for the first player, -1 for the second, or 0 for a draw, and
 * `answer` is that of the best move. Fails with MTB_BAD_INPUT if the position is illegal, table
 * errors and search errors. After MTB_TIME_LIMIT or MTB_CANCELLED, `moves` and `count` hold the
 * moves that were decided. */
mtb_status mtb_move_winners(mtb_prober *prober, const mtb_position *position, int32_t handicap,
                            mtb_answer *answer, mtb_answer moves[MTB_MAX_MOVES], size_t *count);

/* ---- An opponent ---- */

/* What one move may lose. The points are those of 3x3, and grow with the scores of a larger board:
 * on 4x4 they are 30 times as many. */
typedef enum mtb_level {
    MTB_PERFECT = 0,  /* nothing: it plays the best move */
    MTB_GOOD = 1,     /* 20 points */
    MTB_CARELESS = 2, /* 100 points */
    MTB_RANDOM = 3    /* any number, so it needs no table and no search */
} mtb_level;

/* Gives a move of that level, or all zeros on a full board. Below MTB_PERFECT, each move that the
 * level allows is equally likely, with twins counted as one. A seed gives the same move on every
 * machine, and one seed can serve for a whole game. Fails with MTB_BAD_INPUT if the position or the
 * level is illegal, table errors and search errors. */
mtb_status mtb_choose_move(mtb_prober *prober, const mtb_position *position, mtb_level level,
                           uint64_t seed, mtb_move *move);

/* ---- Reviewing a game ----
 *
 * A winner is 1 for the first player, -1 for the second, and 0 for a draw. It counts the handicap,
 * which is points for the second player. Margins and losses do not. */

typedef struct mtb_reviewed_move {
    mtb_move move;
    mtb_move best;    /* a move that would have lost nothing; all zeros if this one lost nothing */
    bool first_moves; /* or else the second player made it */
    bool blunder;     /* it changed the winner */
    int8_t winner;    /* after it */
    int32_t margin;   /* after it */
    int32_t loss;     /* what it gave away, which is never negative */
} mtb_reviewed_move;

typedef struct mtb_review {
    /* After the last move: the game's result if it is finished, and else that of perfect play. */
    int winner;
    int32_t margin;
    bool finished;
    int32_t first_score, second_score; /* MTB_NO_SCORE unless it is finished */
    mtb_position final_position;

    /* Where the game began, and the outcome of perfect play from there. */
    mtb_position start_position;
    int start_winner;
    int32_t start_margin;

    int32_t handicap;                /* the points that were counted */
    int64_t first_loss, second_loss; /* the sums of each side's losses */
    int decided_at; /* the number of the last blunder, counted from the empty board; or 0 */
    int decisive;   /* its place in `moves`; or -1 */
    int count;
    mtb_reviewed_move moves[MTB_MAX_CELLS];
    char record[MTB_GAME_TEXT]; /* with those points as its handicap */
} mtb_review;

/* Gives a game's result, and what each move lost. `handicap` is for a game that names none. The
 * time limit is for each position. Fails with MTB_BAD_INPUT if the start or a move is illegal,
 * table errors and search errors. */
mtb_status mtb_review_game(mtb_prober *prober, const mtb_game *game, int32_t handicap,
                           mtb_review *review);

/* ---- Many positions, on the prober's threads ---- */

typedef enum mtb_question {
    MTB_ASK_MARGIN = 0,       /* mtb_margin */
    MTB_ASK_WINNER = 1,       /* mtb_winner */
    MTB_ASK_BEST = 2,         /* mtb_best */
    MTB_ASK_BEST_MARGIN = 3,  /* the same with MTB_MARGIN_ONLY */
    MTB_ASK_MOVES = 4,        /* mtb_moves */
    MTB_ASK_MOVE_MARGINS = 5, /* the same with MTB_MARGIN_ONLY */
    MTB_ASK_MOVE_WINNERS = 6  /* mtb_move_winners */
} mtb_question;

/* What the function that the question names would give for one position. Later releases may add
 * fields at the end. It lasts until the callback returns. */
typedef struct mtb_result {
    size_t index;
    const mtb_position *position;
    mtb_status status;
    const char *message;          /* of a failure, or "" */
    const mtb_progress *progress; /* after MTB_TIME_LIMIT or MTB_MISSING: how far it got */
    mtb_answer answer;
    const mtb_answer *moves; /* if the question has them */
    size_t move_count;
    const mtb_review *review; /* from mtb_review_games, which gives no answer and no moves */
    int32_t handicap;         /* the points that were counted, or 0 if the question uses none */
} mtb_result;

/* Return false to stop with MTB_CANCELLED. */
typedef bool mtb_result_fn(void *context, const mtb_result *result);

/* Asks one question about each of `count` positions. It calls `take` with each result, in order,
 * within a tenth of a second of finding it and those before it. A position that fails has its own
 * status, and the rest go on. Only the questions about winners use `handicap`. Fails with
 * MTB_CANCELLED, MTB_NO_MEMORY, and MTB_BAD_INPUT for an unknown question. */
mtb_status mtb_ask(mtb_prober *prober, mtb_question question, int32_t handicap,
                   const mtb_position *positions, size_t count, mtb_result_fn *take, void *context);

/* Reviews each of `count` games, and calls `take` with each result, in order. A result's position
 * is its game's start. A game that fails has its own status, and the rest go on. `handicap` is for
 * the games that name none. Fails with MTB_CANCELLED and MTB_NO_MEMORY. */
mtb_status mtb_review_games(mtb_prober *prober, int32_t handicap, const mtb_game *games,
                            size_t count, mtb_result_fn *take, void *context);

/* ---- Samples ----
 *
 * These need no table. A seed names one endless sample of independent positions, which is the same
 * on every machine. */

/* A flag that draws canonical positions, each equally likely. */
#define MTB_CANONICAL 2U

/* Gives `count` positions of a ply, from place `first` of the seed's sample. They are as random
 * play reaches them: every choice of cells and numbers is equally likely, and one seed gives the
 * same games at every ply. `flags` is 0 or MTB_CANONICAL. Fails with MTB_BAD_INPUT if there is no
 * such ply, and MTB_CANCELLED. */
mtb_status mtb_sample(mtb_prober *prober, mtb_board board, int ply, uint64_t seed, uint64_t first,
                      unsigned flags, mtb_position *positions, size_t count);

/* ---- Puzzles ----
 *
 * A puzzle is a position in which exactly one move wins for the mover, and some other move does
 * not. Twins count as one move, and a draw is no win. Its trap is the move that looks best of those
 * that do not win: after it, the mean margin of all ways to fill the board is best for the mover. A
 * tie goes to the lowest row, column and number. A puzzle is hard if its trap looks strictly better
 * than its winning move. */

/* Later releases may add fields at the end. It lasts until the callback returns. */
typedef struct mtb_puzzle {
    mtb_position position;
    int32_t margin;
    int32_t handicap; /* the points that were counted. Margins do not count them. */
    bool hard;
    int solution_count;
    mtb_move solutions[MTB_MAX_CELLS]; /* the winning move and its twins, by row and column */
    mtb_move trap, trap_reply;         /* and the best move after the trap */
    int32_t trap_margin;               /* after the trap */
} mtb_puzzle;

/* Which puzzles to find. */
typedef struct mtb_hunt {
    mtb_board board;
    int ply;
    uint64_t count, seed;
    bool hard; /* for hard ones alone */
    int32_t handicap;
} mtb_hunt;

/* Return false to stop with MTB_CANCELLED. */
typedef bool mtb_puzzle_fn(void *context, const mtb_puzzle *puzzle);

/* Calls `take` with each of `count` puzzles, or with all that the ply has, if those are fewer. No
 * two differ only by swaps of rows or columns. A seed gives the same ones in the same order, on
 * every machine and any number of threads. The time limit also bounds the wait for each next
 * puzzle. Fails with MTB_BAD_INPUT if there is no such ply, table errors and search errors. */
mtb_status mtb_puzzles(mtb_prober *prober, const mtb_hunt *hunt, mtb_puzzle_fn *take,
                       void *context);

/* Returns true if the board's products alone show that no move can change the winner, with that
 * many points for the second player. That holds for an oblong board with none. Such a game has no
 * puzzles. */
bool mtb_is_decided(mtb_board board, int32_t points);

/* ---- Whole plies: these need a table ---- */

/* Succeeds if the ply has a table. Fails with MTB_BAD_INPUT if there is no such ply, and table
 * errors. */
mtb_status mtb_find_table(mtb_prober *prober, mtb_board board, int ply);

/* Returns whether the ply has no table, though a later one has. Thin tables stop early on purpose,
 * so only such a gap shows that something was lost. */
bool mtb_is_gap(mtb_prober *prober, mtb_board board, int ply);

/* Return false to stop the walk with MTB_CANCELLED. */
typedef bool mtb_position_fn(void *context, const mtb_position *position, int32_t margin);

/* Calls `visit` with each canonical position of a ply and its margin, in order of index. Fails with
 * MTB_BAD_INPUT if there is no such ply, table errors and MTB_CANCELLED. */
mtb_status mtb_walk(mtb_prober *prober, mtb_board board, int ply, mtb_position_fn *visit,
                    void *context);

/* The same as mtb_walk, for those of the indexes from `first` up to `end` that the ply has. */
mtb_status mtb_walk_range(mtb_prober *prober, mtb_board board, int ply, uint64_t first,
                          uint64_t end, mtb_position_fn *visit, void *context);

typedef struct mtb_ply_stats {
    uint64_t positions, first_wins, draws, second_wins;
    int32_t min, max;
} mtb_ply_stats;

/* Counts who wins the canonical positions of a ply if the second player has `handicap` points more,
 * and gives their least and greatest margin. Fails with MTB_BAD_INPUT if there is no such ply,
 * table errors and search errors. */
mtb_status mtb_stats(mtb_prober *prober, mtb_board board, int ply, int32_t handicap,
                     mtb_ply_stats *stats);

/* ---- The stone game ----
 *
 * A move picks piles i < j <= k, takes a stone from i, and adds one to j and one to k. A player who
 * cannot move loses. Where the stone table is missing or too short, its values are worked out,
 * unless search is off. */

typedef struct mtb_stones_answer {
    uint64_t winning_moves; /* how many there are: the mover wins unless this is 0 */
    uint32_t grundy;
    uint32_t from, to[2]; /* the smallest winning (i, j, k), counting piles from 0 */
} mtb_stones_answer;

/* Gives the outcome of `count` piles of those sizes, in time that grows as the square of `count`.
 * Fails with MTB_BAD_INPUT past MTB_MAX_PILES, table errors and MTB_CANCELLED. */
mtb_status mtb_stones(mtb_prober *prober, const uint64_t *sizes, size_t count,
                      mtb_stones_answer *answer);

/* Return false to stop with MTB_CANCELLED. */
typedef bool mtb_stones_fn(void *context, uint32_t from, uint32_t to_first, uint32_t to_second);

/* Calls `visit` with every winning move from `count` piles, smallest first. There can be hundreds
 * of millions. Fails with MTB_BAD_INPUT past MTB_MAX_PILES, table errors and MTB_CANCELLED. */
mtb_status mtb_stones_moves(mtb_prober *prober, const uint64_t *sizes, size_t count,
                            mtb_stones_fn *visit, void *context);

/* Gives the Grundy value of one stone at each distance from the last pile, from 0 to count - 1.
 * Fails with MTB_BAD_INPUT past MTB_MAX_PILES, table errors and MTB_CANCELLED. */
mtb_status mtb_grundy(mtb_prober *prober, uint32_t *values, size_t count);

/* ---- Listing and verifying ---- */

typedef enum mtb_check {
    MTB_CHECK_HEADER = 0, /* enough to list the file */
    MTB_CHECK_BYTES = 1,  /* every checksum, and no gap below a board's last ply */
    MTB_CHECK_SAMPLE = 2, /* the bytes, and a fixed sample of values derived from the next ply */
    MTB_CHECK_DEEP = 3,   /* the bytes, and every value derived from the next ply or the rules */
    MTB_CHECK_SEARCH = 4  /* the bytes, and a sample, by search where the next ply has no table */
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

/* Checks every table, even one that an earlier folder hides, and calls `report` about each, and
 * about each folder that cannot be entered. `sample` is how many values of a ply a sample has. It
 * runs on the prober's threads, and its steps of progress are the values of all the tables. To
 * derive every value, it holds one ply, if that fits in the memory that was set, or else in half of
 * mtb_machine_memory. It goes on after a fault. Fails with the status of the first faulty report,
 * MTB_MISSING if there is no table at all, MTB_BAD_INPUT for an unknown check or an empty sample,
 * and MTB_CANCELLED. */
mtb_status mtb_verify(mtb_prober *prober, mtb_check check, uint64_t sample, mtb_report_fn *report,
                      void *context);

/* Checks one file, whatever its name, and calls `report` about it. Its next ply comes from the
 * file's own folder, or else from the prober's tables. `sample` is how many values a sample has.
 * Fails with the status of the report, MTB_BAD_INPUT for an unknown check or an empty sample, and
 * MTB_CANCELLED. */
mtb_status mtb_verify_file(mtb_prober *prober, const char *path, mtb_check check, uint64_t sample,
                           mtb_report_fn *report, void *context);

#ifdef __cplusplus
}
#endif

#endif
