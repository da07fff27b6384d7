#include "generator/retrograde/batch.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    BATCH_BYTES = 8 << 20, /* of child rows, if none is shared */
    MAX_SHAPES = 1024,
    TASK_SHAPES = 8,
    OFFSET_BITS = 47, /* a place is its rank, then its offset, so sorting groups it by rank */
};

struct wanted_row {
    uint64_t place;
    size_t child; /* in batch->children */
};

static size_t children_of_a_shape(const struct partition *child_partition)
{
    struct table_id id = child_partition->header.id;
    return (size_t)id.ply * (size_t)(board_cells(id.board) - id.ply + 1);
}

size_t batch_capacity(const struct partition *child_partition, int threads)
{
    size_t fitting =
        BATCH_BYTES / (children_of_a_shape(child_partition) * row_bytes(child_partition));
    return larger(smaller(fitting, MAX_SHAPES), 2 * (size_t)threads);
}

uint64_t batch_memory(const struct partition *child_partition, int threads)
{
    uint64_t rows = batch_capacity(child_partition, threads) * children_of_a_shape(child_partition);
    uint64_t fetched = smaller(rows, child_partition->header.count / child_partition->row);
    return rows * (sizeof(void *) + sizeof(uint64_t)) +
           (child_partition->ranks > 1
                ? fetched *
                      (row_bytes(child_partition) + sizeof(struct wanted_row) + sizeof(uint64_t)) /
                      2
                : 0);
}

mtb_status batch_init(struct batch *batch, const struct kernel_ply *ply,
                      const struct partition *child_partition, int threads, mtb_error *error)
{
    size_t capacity = batch_capacity(child_partition, threads), rows = capacity * ply->children;
    size_t remote = child_partition->ranks > 1 ? rows : 1;
    *batch = (struct batch){
        .ply = ply,
        .child_partition = child_partition,
        .capacity = capacity,
        .children = malloc(rows * sizeof *batch->children),
        .places = malloc(rows * sizeof *batch->places),
        .wanted = malloc(remote * sizeof *batch->wanted),
        .offsets = malloc(remote * sizeof *batch->offsets),
        .counts = malloc(child_partition->ranks * sizeof *batch->counts),
        .fetched = pages_new(remote * row_bytes(child_partition) + MAX_VECTOR_BYTES),
    };
    bool ready = batch->children && batch->places && batch->wanted && batch->offsets &&
                 batch->counts && batch->fetched.bytes;
    return ready ? MTB_OK : FAIL_MEMORY(error);
}

void batch_free(struct batch *batch)
{
    free(batch->children);
    free(batch->places);
    free(batch->offsets);
    free(batch->wanted);
    free(batch->counts);
    pages_free(&batch->fetched);
}

static int compare_places(const void *a, const void *b)
{
    uint64_t x = ((const struct wanted_row *)a)->place, y = ((const struct wanted_row *)b)->place;
    return (x > y) - (x < y);
}

/* Turns the rows wanted into a request. */
static size_t list_request(struct batch *batch, size_t wanted)
{
    size_t distinct = 0;
    qsort(batch->wanted, wanted, sizeof *batch->wanted, compare_places);
    memset(batch->counts, 0, batch->child_partition->ranks * sizeof *batch->counts);
    for (size_t i = 0; i < wanted; i++) {
        uint64_t place = batch->wanted[i].place;
        if (i == 0 || place != batch->wanted[i - 1].place) {
            batch->counts[place >> OFFSET_BITS]++;
            batch->offsets[distinct++] = place & ((UINT64_C(1) << OFFSET_BITS) - 1);
        }
        batch->children[batch->wanted[i].child] =
            batch->fetched.bytes + (distinct - 1) * row_bytes(batch->child_partition);
    }
    return distinct;
}

size_t batch_locate(struct batch *batch, int rank, const uint8_t *share, uint64_t first,
                    size_t count)
{
    size_t children = batch->ply->children, wanted = 0;
#pragma omp parallel for schedule(static)
    for (size_t at = 0; at < count; at += TASK_SHAPES) {
        size_t shapes = smaller(TASK_SHAPES, count - at);
        uint64_t child_shapes[TASK_SHAPES * MAX_CHILDREN];
        const uint64_t *child = child_shapes;
        kernel_list_children(batch->ply, first + at, shapes, child_shapes);
        for (size_t i = at * children; i < (at + shapes) * children; i++) {
            struct row_place place = partition_row(batch->child_partition, *child++);
            batch->places[i] = place.rank << OFFSET_BITS | place.offset;
            batch->children[i] =
                share && place.rank == (uint64_t)rank ? share + place.offset : NULL;
        }
    }
    for (size_t i = 0; batch->child_partition->ranks > 1 && i < count * children; i++)
        if (batch->places[i] >> OFFSET_BITS != (uint64_t)rank)
            batch->wanted[wanted++] = (struct wanted_row){batch->places[i], i};
    return list_request(batch, wanted);
}

mtb_status batch_fetch(struct batch *batch, struct run *run, const uint8_t *share)
{
    struct row_request request = {batch->counts, batch->offsets, row_bytes(batch->child_partition),
                                  share, batch->fetched.bytes};
    for (int rank = 0; rank < run->comm.size; rank++)
        run->figures.bytes_fetched += (uint64_t)batch->counts[rank] * request.row_bytes;
    return comm_fetch(&run->comm, &request, &run->error);
}
