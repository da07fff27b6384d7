/* mtb-gen and mtb-gen-mpi: the offline generator. */
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/cli/report.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/os/program/program.h"
#include "generator/parallel/openmp.h"
#include "generator/retrograde/kernel.h"
#include "generator/run.h"

/* OpenMP answers a thread that will not start with exit(1), which here would mean bad input. */
static void correct_exit_code(void)
{
    if (omp_in_parallel())
        _exit(EXIT_RESOURCES);
}

/* Ranks on one host split its memory, and the cores that they are allowed. */
static void fill_in_defaults(struct run *run)
{
    struct options *options = &run->options;
    uint64_t sharing = (uint64_t)run->comm.on_this_host;
    if (!options->threads) {
        uint64_t cores = (uint64_t)machine_core_quota();
        if (sharing > 1)
            cores = larger(smaller(cores, (uint64_t)run->comm.host_cores) / sharing, 1);
        options->threads = (int)smaller((uint64_t)omp_get_max_threads(), cores);
    }
    if (!HAS_OPENMP && !options->quiet && comm_is_root(&run->comm))
        complain(run->comm.program,
                 "built without OpenMP, so it has one thread; for more, build it "
                 "with a compiler that has OpenMP, such as Homebrew's llvm: make clean all CC=...");
    if (!HAS_OPENMP)
        options->threads = 1;
    options->threads = (int)comm_max((uint64_t)options->threads); /* the partition depends on it */
    if (!options->ranks)
        options->ranks = run->comm.size;
    if (!options->memory)
        options->memory = machine_memory() / sharing;
}

static void print_figures(const struct run *run, double seconds)
{
    const struct figures *figures = &run->figures;
    uint64_t memory = comm_max(program_peak_memory()), traffic = comm_sum(figures->bytes_fetched);
    if (comm_is_root(&run->comm))
        printf("{\"kernel\":\"%s\",\"threads\":%d,\"ranks\":%d,\"seconds\":%.6f,"
               "\"solving_seconds\":%.6f,\"compressing_seconds\":%.6f,\"writing_seconds\":%.6f,"
               "\"syncing_seconds\":%.6f,\"memory_bytes\":%" PRIu64 ",\"disk_bytes\":%" PRIu64
               ",\"exchanged_bytes\":%" PRIu64 "}\n",
               run->options.kernel->name, run->options.threads, run->comm.size, seconds,
               figures->solving, figures->compressing, figures->writing, figures->syncing, memory,
               figures->bytes_written, traffic);
}

static mtb_status generate(struct run *run)
{
    const struct options *options = &run->options;
    bool stones = options->game == GAME_STONES;
    double started = clock_seconds();
    fill_in_defaults(run);
    meter_init(&run->meter, options->quiet || !comm_is_root(&run->comm));
    TRY(folder_init(&run->folder, options->folder ? options->folder : ".",
                    stones ? stones_id() : ply_id(options->board, 0), &run->error));
    omp_set_num_threads(options->threads);
    mtb_status status = stones ? generate_stones(run) : generate_matrix(run);
    meter_erase(&run->meter);
    TRY(status); /* exiting releases the folder */
    TRY(run_agree(run, folder_close(&run->folder, &run->error)));
    if (options->json && !options->dry_run)
        print_figures(run, clock_seconds() - started);
    return MTB_OK;
}

static enum exit_code run_command(struct run *run, int argc, char **argv)
{
    enum exit_code code = options_read(run->comm.program, comm_is_root(&run->comm), argc, argv,
                                       &run->options, &run->error);
    /* Ranks can differ here, as when only some processors have the kernel asked for. */
    (void)run_agree(run, code == EXIT_DONE ? MTB_OK : MTB_BAD_INPUT);
    code = (enum exit_code)comm_max(code);
    mtb_status status = MTB_BAD_INPUT;
    if (code == EXIT_DONE && run->options.game != NO_GAME)
        code = exit_code_of(status = generate(run));
    if (!comm_is_root(&run->comm))
        return code;
    if (code == EXIT_USAGE)
        report_usage(run->comm.program, run->options.json, &run->error);
    else if (code != EXIT_DONE)
        report_failure(run->comm.program, run->options.json, status, &run->error);
    return close_output(run->comm.program, code);
}

int main(int argc, char **argv)
{
    struct run run = {.folder.lock = -1};
    (void)signal(SIGPIPE, SIG_IGN);  /* the write then fails like any other */
    (void)atexit(correct_exit_code); /* C guarantees room for 32 */
    enum exit_code code = EXIT_RESOURCES;
    bool started = comm_start(&run.comm, &argc, &argv);
    program_start(); /* after MPI has set its own */
    if (started)
        code = run_command(&run, argc, argv);
    else
        complain(run.comm.program, "this MPI library does not allow threads");
    comm_stop();
    return (int)code;
}
