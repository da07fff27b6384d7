#include "query/cli/usage.h"

#include <limits.h>

#include "base/os/which.h"
#include "query/mtb.h"

#define EACH_LINE                                                                                  \
    "`- < FILE` reads one from each line, with no other columns (see `cut -f`, `csvcut -c` or "    \
    "`jq -r`)"
#define POSITIONS "for a position with no rows give --board, and " EACH_LINE
#define GAMES "for a game with no start give --board, and " EACH_LINE
#define ONE_BOARD "for a position with no rows give --board, and `-` reads just one board here"

static const struct command COMMANDS[] = {
    {"score", "POSITION...", "the margin", 1, INT_MAX, command_score, POSITIONS},
    {"best", "POSITION...", "the best move, who wins, and the final scores", 1, INT_MAX,
     command_best, POSITIONS},
    {"moves", "POSITION...", "the board, with the margin of every move", 1, INT_MAX, command_moves,
     ONE_BOARD},
    {"line", "POSITION", "the best moves to the end", 1, INT_MAX, command_line, ONE_BOARD},
    {"review", "POSITION MOVE...", "what each move of a game lost; - reads one game a line", 1,
     INT_MAX, command_review, GAMES},
    {"strategy", "POSITION", "one side's move wherever its best moves can lead", 1, INT_MAX,
     command_strategy, ONE_BOARD},
    {"pairing", "POSITION", "the best way to finish by mirroring", 1, INT_MAX, command_pairing,
     ONE_BOARD},
    {"canon", "POSITION...", "the canonical form", 1, INT_MAX, command_canon, POSITIONS},
    {"play", "[RxC|POSITION]", "a game against perfect play", 0, 1, command_play},
    {"play stones", "[SIZE...]", "the stone game against perfect play", 0, INT_MAX,
     command_play_stones},
    {"puzzles", "RxC PLY N", "N positions in which just one move wins, with answers", 3, 3,
     command_puzzles},
    {"stats", "RxC", "the outcomes of each ply", 1, 1, command_stats},
    {"dump", "RxC PLY", "each position of a ply, with its margin", 2, 2, command_dump},
    {"sample", "RxC PLY N", "N positions of a ply, as random play reaches them", 3, 3,
     command_sample},
    {"stones", "SIZE...|[FILE]", "whether the mover wins the stone game, and how", 0, INT_MAX,
     command_stones},
    {"grundy", "N", "the first N Grundy values of the stone game", 1, 1, command_grundy},
    {"info", "", "the tables found", 0, 0, command_info},
    {"verify", "[PATH...]", "a check of every byte of the tables, or of those paths", 0, INT_MAX,
     command_verify},
    {0},
};

/* The commands that may search the matrix game, and those on the stone game. */
#define SEARCHING "score, best, moves, line, review, strategy, play, puzzles"
#define STONES "stones, grundy, play stones"

static const struct option_spec OPTIONS[OPTION_COUNT + 1] = {
    [OPT_JSON] =
        {"json", NULL,
         "score, best, moves, line, review, strategy, pairing, canon, stats, dump, sample, "
         "puzzles, stones, grundy, info, verify",
         "one JSON object a line"},
    [OPT_TSV] = {"tsv", NULL, "score, best, review",
                 "one row of a table a line, with tabs between its columns", .excludes = "json"},
    [OPT_BOARD] = {"board", "RxC",
                   "score, best, moves, line, review, strategy, play, pairing, canon",
                   "the board that positions must fit", TEXT},
    [OPT_AFTER] = {"after", "MOVE", "score, best, moves, line, strategy, play, pairing, canon",
                   "play this move first, such as r3c1=5; may be repeated", TEXTS},
    [OPT_MARGIN_ONLY] = {"margin-only", NULL, "best, moves, line, play",
                         "skip the final scores, and the tie-break that needs them"},
    [OPT_WINNER_ONLY] = {"winner-only", NULL, "score, moves",
                         "only who wins, which is far quicker to search for",
                         .excludes = "margin-only"},
    [OPT_HANDICAP] = {"handicap", "N|even",
                      "score, best, moves, line, review, stats, play, puzzles",
                      "give the second player N points, or enough for a draw", INTEGER, -1000000000,
                      1000000000},
    [OPT_SIDE] = {"side", "first|second", "strategy, play, play stones",
                  "whose strategy, or which side you play"},
    [OPT_OPPONENT] = {"opponent", "perfect|good|careless|random", "play", "how well mtb plays"},
    [OPT_PLIES] = {"plies", "K", "strategy",
                   "stop a strategy before ply K; required above 12 cells", INTEGER, 0, INT64_MAX},
    [OPT_SEED] = {"seed", "S", "play, puzzles, sample",
                  "draw the same each time; default: a new seed", INTEGER, 0, INT64_MAX},
    [OPT_HARD] = {"hard", NULL, "puzzles",
                  "only those in which a wrong move looks better than the right one"},
    [OPT_CANONICAL] = {"canonical", NULL, "sample", "draw uniformly among canonical positions"},
    [OPT_UVA] = {"uva", NULL, "stones", "read FILE or standard input in the format of UVa 1378"},
    [OPT_HNOI] = {"hnoi", NULL, "stones", "the same in the format of HNOI 2007", .excludes = "uva"},
    [OPT_ALL] = {"all", NULL, "stones", "list every winning move of the stone game"},
    [OPT_DEEP] = {"deep", NULL, "verify", "also derive every value again"},
    [OPT_SAMPLE] = {"sample", "N", "verify", "derive only N values of each ply", INTEGER, 1,
                    INT64_MAX, .excludes = "deep"},
    [OPT_SEARCH] = {"search", NULL, "verify",
                    "with --deep or --sample: solve a thin table's last ply again"},
    [OPT_EXPECT] = {"expect", "FILE", "verify", "hold the tables to this output of mtb info --json",
                    TEXT},
    [OPT_TABLES] = {"tables", "DIR[" BETWEEN_FOLDERS "DIR]",
                    SEARCHING ", " STONES ", stats, dump, info, verify",
                    "look only here; default: $MTB_TABLES, then the shipped tables", TEXTS},
    [OPT_NO_SEARCH] = {"no-search", NULL, SEARCHING ", " STONES,
                       "refuse what no table holds, rather than work it out"},
    [OPT_TIME_LIMIT] = {"time-limit", "SECONDS", SEARCHING ", verify",
                        "for each position's search; default 60, and 0 for none", SECONDS},
    [OPT_THREADS] = {"threads", "N",
                     "score, best, moves, review, strategy, play, puzzles, stats, verify",
                     "default: every core", INTEGER, 1, MTB_MAX_THREADS},
    [OPT_MEMORY] = {"memory", "SIZE", SEARCHING ", verify",
                    "the most that a search or a check may take, on all threads together", SIZE},
    [OPT_CACHE] = {"cache", "SIZE", SEARCHING ", verify",
                   "for decoded blocks; default up to 16M a thread", SIZE},
};
_Static_assert((int)OPTION_COUNT <= MAX_OPTIONS, "a command line has room for each option");

const struct program MTB = {
    "mtb",
    "Perfect play in the matrix game and the stone game. A margin is the first player's\n"
    "score (row products) minus the second player's (column products).\n"
    "\n"
    "A position is 000000005, .../.../..5, 0,0,0,0/0,0,0,0/0,0,0,12, or 3x4 for an empty\n"
    "board. In place of it, - reads standard input: one a line for score, best and canon.\n",
    COMMANDS,
    OPTIONS,
    "Examples:\n"
    "  mtb best 000000000\n"
    "  mtb moves 3x3 --after r3c3=5\n"
    "  mtb score --json - < positions.txt\n"
    "  mtb strategy 3x3 --side first --plies 3\n"
    "  mtb play --side second --handicap 40\n"
    "  mtb stones 1 0 1 100\n"
    "\n"
    "Exit codes: 0 done, 1 input refused, 2 wrong usage, 3 table missing, 4 table damaged\n"
    "or too new, 5 not enough memory or time, 6 a read or write failed.\n",
};
