/* A team of one process, which has nobody to ask. */
#include "generator/parallel/comm.h"

/* NOLINTBEGIN(readability-non-const-parameter): mpi.c writes through these. */
bool team_start(struct team *team, int *argc, char ***argv)
{
    (void)argc, (void)argv;
    *team = (struct team){.program = "mtb-gen", .size = 1, .on_this_host = 1};
    return true;
}

void team_sum_each(int32_t *values, size_t count)
{
    (void)values, (void)count;
}
/* NOLINTEND(readability-non-const-parameter) */

void team_stop(void)
{
}

mtb_status team_first_failure(const struct team *team, mtb_status status, mtb_error *error)
{
    (void)team, (void)error;
    return status;
}

uint64_t team_sum(uint64_t value)
{
    return value;
}

uint64_t team_max(uint64_t value)
{
    return value;
}

uint64_t team_sum_before(const struct team *team, uint64_t value)
{
    (void)team, (void)value;
    return 0;
}

mtb_status team_fetch(const struct team *team, const struct row_request *request, mtb_error *error)
{
    (void)team, (void)request, (void)error;
    return MTB_OK;
}
