#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/bench.h"

static void run_once(const char *input, char **command)
{
    posix_spawn_file_actions_t files;
    pid_t child;
    int status;
    REQUIRE(posix_spawn_file_actions_init(&files) == 0);
    REQUIRE(posix_spawn_file_actions_addopen(&files, STDIN_FILENO, input, O_RDONLY, 0) == 0);
    REQUIRE(posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) == 0);
    REQUIRE(posix_spawnp(&child, command[0], &files, NULL, command, environ) == 0);
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    REQUIRE(posix_spawn_file_actions_destroy(&files) == 0);
}

void measure_process(char **arguments)
{
    double seconds = 0;
    for (int run = 0; run < number_in(arguments[0]); run++) {
        double started = clock_seconds();
        run_once(arguments[1], arguments + 2);
        keep_least(&seconds, started);
    }
    printf("{\"seconds\":%g}\n", seconds);
}

void print_positions(char **arguments)
{
    uint64_t seed = 1;
    for (int left = number_in(arguments[0]); left > 0; left--) {
        mtb_position position = random_position_from(&seed, (mtb_board){3, 3}, 0);
        for (int cell = 0; cell < 9; cell++)
            putchar('0' + position.cells[cell]);
        putchar('\n');
    }
}

void print_games(char **arguments)
{
    mtb_board board;
    FILE *positions = fdopen(3, "w");
    REQUIRE(positions && mtb_parse_board(arguments[0], &board, NULL) == MTB_OK);
    uint64_t seed = 1;
    for (int left = number_in(arguments[2]); left > 0; left--) {
        char text[MTB_POSITION_TEXT];
        mtb_position position = random_position(&seed, board, number_in(arguments[1]));
        fputs(mtb_format_position(&position, text), stdout);
        fprintf(positions, "%s\n", text);
        while (mtb_ply(&position) < board_cells(board)) {
            mtb_move move = play_at_random(&seed, &position);
            printf(" r%dc%d=%d", move.row, move.col, move.number);
            fprintf(positions, "%s\n", mtb_format_position(&position, text));
        }
        putchar('\n');
    }
    REQUIRE(fclose(positions) == 0);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(char **);
        int arguments;
    } MEASURES[] = {
        {"baseline", measure_baseline, 0}, {"choices", measure_choices, 0},
        {"zstd", measure_zstd, 2},         {"cold", measure_cold_probe, 3},
        {"probe", measure_probe, 1},       {"search", measure_search, 3},
        {"process", measure_process, 3},   {"positions", print_positions, 1},
        {"games", print_games, 3},
    };
    for (size_t i = 0; i < sizeof MEASURES / sizeof *MEASURES; i++) {
        if (argc >= 2 + MEASURES[i].arguments && strcmp(argv[1], MEASURES[i].name) == 0) {
            MEASURES[i].run(argv + 2);
            return fflush(stdout) != 0;
        }
    }
    fputs("see tests/bench/bench.h\n", stderr);
    return 2;
}
