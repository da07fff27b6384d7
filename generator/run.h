/* What every part of one run of the generator works with. */
#pragma once

#include "generator/meter.h"
#include "generator/options.h"
#include "generator/output/folder.h"
#include "generator/parallel/comm.h"

/* This rank's figures. Solving and compressing are elapsed time. Writing overlaps compressing, so
 * its time is one thread's and is also counted there; syncing is the wait at the end of each
 * file. */
struct figures {
    double solving, compressing, writing, syncing;
    uint64_t bytes_written, bytes_fetched;
};

/* Each rank has one, in main. Only the thread that runs main changes it, but for the meter. After
 * run_agree, every rank has the same status and message. */
struct run {
    struct options options; /* with threads, ranks and memory filled in */
    struct comm comm;
    struct folder folder;
    struct meter meter;
    struct figures figures;
    mtb_error error;
};

static inline mtb_status run_agree(struct run *run, mtb_status status)
{
    return comm_agree(&run->comm, status, &run->error);
}

mtb_status generate_matrix(struct run *run);
mtb_status generate_stones(struct run *run);
