/* A communicator of MPI ranks. A failed MPI call ends the whole job with a message, which is MPI's
 * default, so no result needs checking. Only the main thread calls MPI.
 *
 * MPI counts are ints. Here they count the rows of one batch or a slice of an array, both far below
 * 2^31; offsets and sums travel as 64-bit data. */
#include "generator/parallel/comm.h"

#include <limits.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/os/os.h"

static int count_cores(MPI_Comm host)
{
    struct core_set allowed = machine_core_set();
    MPI_Allreduce(MPI_IN_PLACE, &allowed, sizeof allowed, MPI_BYTE, MPI_BOR, host);
    return core_set_count(allowed);
}

bool comm_start(struct comm *comm, int *argc, char ***argv)
{
    int threading;
    MPI_Comm host;
    comm->program = "mtb-gen-mpi";
    MPI_Init_thread(argc, argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &comm->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &comm->size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_size(host, &comm->on_this_host);
    comm->host_cores = count_cores(host);
    MPI_Comm_free(&host);
    return threading >= MPI_THREAD_FUNNELED;
}

void comm_stop(void)
{
    MPI_Finalize();
}

mtb_status comm_first_failure(const struct comm *comm, mtb_status status, mtb_error *error)
{
    int failed = status == MTB_OK ? INT_MAX : comm->rank, code = (int)status;
    MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (failed == INT_MAX)
        return MTB_OK;
    MPI_Bcast(&code, 1, MPI_INT, failed, MPI_COMM_WORLD);
    MPI_Bcast(error->message, sizeof error->message, MPI_CHAR, failed, MPI_COMM_WORLD);
    return (mtb_status)code;
}

uint64_t comm_sum(uint64_t value)
{
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    return value;
}

uint64_t comm_max(uint64_t value)
{
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD);
    return value;
}

uint64_t comm_sum_before(const struct comm *comm, uint64_t value)
{
    uint64_t sum = 0;
    MPI_Exscan(&value, &sum, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    return comm_is_root(comm) ? 0 : sum; /* MPI leaves rank 0's undefined */
}

void comm_sum_each(int32_t *values, size_t count)
{
    enum {
        SLICE = 1 << 16
    };
    for (size_t at = 0; at < count; at += SLICE)
        MPI_Allreduce(MPI_IN_PLACE, values + at, (int)smaller(SLICE, count - at), MPI_INT32_T,
                      MPI_SUM, MPI_COMM_WORLD);
}

_Static_assert(sizeof(MPI_Aint) == sizeof(uint64_t), "offsets are used as MPI displacements");

/* Rows go straight from where they lie, so a rank that everyone asks needs no buffer for them. */
static void send_rows(const struct row_request *request, MPI_Datatype row, const MPI_Aint *offsets,
                      int count, int to, MPI_Request *sending)
{
    MPI_Datatype rows;
    MPI_Type_create_hindexed_block(count, 1, offsets, row, &rows);
    MPI_Type_commit(&rows);
    MPI_Isend(request->memory, 1, rows, to, 0, MPI_COMM_WORLD, sending);
    MPI_Type_free(&rows);
}

/* By rank: how many rows it asks of this one, and where each side's list of offsets starts. */
struct traffic {
    int *asked, *asked_at, *wanted_at;
    MPI_Request *pending;
};

static void exchange(const struct comm *comm, const struct row_request *request,
                     const struct traffic *traffic, MPI_Aint *offsets)
{
    MPI_Alltoallv(request->offsets, request->counts, traffic->wanted_at, MPI_AINT, offsets,
                  traffic->asked, traffic->asked_at, MPI_AINT, MPI_COMM_WORLD);
    MPI_Datatype row;
    MPI_Type_contiguous((int)request->row_bytes, MPI_BYTE, &row);
    MPI_Type_commit(&row);
    int pending = 0;
    for (int other = 0; other < comm->size; other++) {
        char *to = (char *)request->rows + (size_t)traffic->wanted_at[other] * request->row_bytes;
        if (request->counts[other] > 0)
            MPI_Irecv(to, request->counts[other], row, other, 0, MPI_COMM_WORLD,
                      &traffic->pending[pending++]);
        if (traffic->asked[other] > 0)
            send_rows(request, row, offsets + traffic->asked_at[other], traffic->asked[other],
                      other, &traffic->pending[pending++]);
    }
    MPI_Waitall(pending, traffic->pending, MPI_STATUSES_IGNORE);
    MPI_Type_free(&row);
}

static mtb_status fetch_with(const struct comm *comm, const struct row_request *request,
                             const struct traffic *traffic, mtb_error *error)
{
    MPI_Alltoall(request->counts, 1, MPI_INT, traffic->asked, 1, MPI_INT, MPI_COMM_WORLD);
    size_t asked = 0, wanted = 0;
    for (int other = 0; other < comm->size; other++) {
        traffic->asked_at[other] = (int)asked;
        traffic->wanted_at[other] = (int)wanted;
        asked += (size_t)traffic->asked[other];
        wanted += (size_t)request->counts[other];
    }
    MPI_Aint *offsets = asked < INT_MAX ? malloc((asked + 1) * sizeof *offsets) : NULL;
    mtb_status status = comm_agree(comm, offsets ? MTB_OK : FAIL_MEMORY(error), error);
    if (status == MTB_OK)
        exchange(comm, request, traffic, offsets);
    free(offsets);
    return status;
}

mtb_status comm_fetch(const struct comm *comm, const struct row_request *request, mtb_error *error)
{
    size_t size = (size_t)comm->size;
    int *counts = malloc(3 * size * sizeof *counts);
    MPI_Request *pending = malloc(2 * size * sizeof(MPI_Request));
    mtb_status status = comm_agree(comm, counts && pending ? MTB_OK : FAIL_MEMORY(error), error);
    if (status == MTB_OK) {
        struct traffic traffic = {counts, counts + size, counts + 2 * size, pending};
        status = fetch_with(comm, request, &traffic, error);
    }
    free(counts);
    free(pending);
    return status;
}
