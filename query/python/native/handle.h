/* The object behind mtb.Tables, and how threads share it. A lookup is so short that it keeps the
 * GIL, which then guards its prober. Anything longer borrows a prober of its own and lets go. */
#pragma once

#include "convert.h"

/* A prober that one call has to itself. */
struct lease {
    struct handle *handle;
    mtb_prober *prober;
    bool is_out;
    PyThreadState *thread; /* the holder, while it is without the GIL */
    PyObject *progress;    /* the holder's callback, or NULL */
    struct lease *next;
};

struct handle {
    PyObject base;
    PyObject *folders; /* a tuple of bytes; NULL once it is closed */
    mtb_tables *tables;
    mtb_prober *lookup; /* cancelled, so that it only looks up; NULL until the tables are open */
    struct lease *leases;
    unsigned long cancels; /* how often cancel has been called */
    int search;
    double seconds;
    Py_ssize_t memory, cache; /* negative where the default holds */
    Py_ssize_t threads;       /* 0 is every core */
};

int handle_init(PyObject *self, PyObject *arguments, PyObject *keywords);
void handle_free(PyObject *self);

/* Opens the folders now, and not at their first use. */
PyObject *handle_open(PyObject *self, PyObject *nothing);

/* Calls that are in progress go on, and the last of them lets go of the files. */
PyObject *handle_close(PyObject *self, PyObject *nothing);

/* Stops the calls in progress. */
PyObject *handle_cancel(PyObject *self, PyObject *nothing);

PyObject *handle_count_cancels(PyObject *self, PyObject *nothing);

/* The prober for lookups; NULL, with an exception, if the tables are closed or cannot be opened. */
mtb_prober *handle_lookup(PyObject *self);

/* Borrows a prober, and lets go of the GIL. NULL, with an exception, if there is no memory. */
struct lease *lease_begin(PyObject *self);

/* The same, with a callback or None. */
struct lease *lease_with_progress(PyObject *self, PyObject *progress);

/* Runs Python's signal handlers, and the holder's callback unless `progress` is NULL. False if
 * one raised an exception, as Ctrl-C's does. */
bool lease_may_go_on(struct lease *lease, const mtb_progress *progress);

/* Takes the GIL again and returns the prober. False, with an exception, unless the status is OK. */
bool lease_end(struct lease *lease, mtb_status status);
