/* mtb: answers from the tables. This file reads the command line, and runs the command. */
#include "base/os/program/program.h"
#include "query/cli/folders.h"
#include "query/cli/session.h"

static enum exit_code run_command(struct session *session, int argc, char **argv)
{
    struct arguments *args = &session->args;
    if (!options_parse(&MTB, argc, argv, args, &session->error))
        return session_fail_usage(session);
    if (args->wants_help)
        help_print(&MTB, args->command);
    else if (args->wants_version)
        printf("mtb %s\n", mtb_version());
    if (args->wants_help || args->wants_version)
        return EXIT_DONE;
    const struct command *command = args->command;
    mtb_status status = session_open(session);
    /* verify chooses its own folders. */
    if (status == MTB_OK && command_takes(command, &MTB.options[OPT_TABLES]) &&
        command->run != command_verify)
        status = add_table_folders(session, false, true);
    return status == MTB_OK ? command->run(session) : session_fail(session, status);
}

int main(int argc, char **argv)
{
    static char output[OUTPUT_BYTES];
    static struct session session;
    program_start();
    program_catch_lost_mapping("mtb: a table was cut short, or could not be read, while in use\n",
                               EXIT_DAMAGED);
    if (!is_terminal(stdout))
        (void)setvbuf(stdout, output, _IOFBF, sizeof output);
    enum exit_code code = run_command(&session, argc, argv);
    session_close(&session);
    return (int)close_output("mtb", code);
}
