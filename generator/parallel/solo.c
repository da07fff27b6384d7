/* A communicator of one process, which has nobody to ask. */
#include "generator/parallel/comm.h"

/* NOLINTBEGIN(readability-non-const-parameter): mpi.c writes through these. */
bool comm_start(struct comm *comm, int *argc, char ***argv)
{
    (void)argc, (void)argv;
    *comm = (struct comm){.program = "mtb-gen", .size = 1, .on_this_host = 1};
    return true;
}

void comm_sum_each(int32_t *values, size_t count)
{
    (void)values, (void)count;
}
/* NOLINTEND(readability-non-const-parameter) */

void comm_stop(void)
{
}

mtb_status comm_first_failure(const struct comm *comm, mtb_status status, mtb_error *error)
{
    (void)comm, (void)error;
    return status;
}

uint64_t comm_sum(uint64_t value)
{
    return value;
}

uint64_t comm_max(uint64_t value)
{
    return value;
}

uint64_t comm_sum_before(const struct comm *comm, uint64_t value)
{
    (void)comm, (void)value;
    return 0;
}

mtb_status comm_fetch(const struct comm *comm, const struct row_request *request, mtb_error *error)
{
    (void)comm, (void)request, (void)error;
    return MTB_OK;
}
