#include "handle.h"

#include <pthread.h>

static void keep_warning(void *context, const char *message)
{
    mtb_error *error = context;
    PyOS_snprintf(error->message, sizeof error->message, "%s", message);
}

/* A folder whose tables would not be found is an error here, or a search would hide the mistake. */
static mtb_status open_folders(struct handle *handle, PyObject *folders, mtb_error *error)
{
    mtb_status status = mtb_tables_new(&handle->tables);
    for (Py_ssize_t i = 0; status == MTB_OK && i < PyTuple_GET_SIZE(folders); i++) {
        const char *folder;
        if (!PyArg_Parse(PyTuple_GET_ITEM(folders, i), "y", &folder))
            return MTB_BAD_INPUT;
        status = mtb_tables_add_folder(handle->tables, folder, error);
    }
    if (status != MTB_OK)
        return status;
    mtb_tables_inspect(handle->tables, 0, keep_warning, error);
    return *error->message ? MTB_MISSING : mtb_prober_new(handle->tables, &handle->lookup);
}

int handle_init(PyObject *self, PyObject *arguments, PyObject *Py_UNUSED(keywords))
{
    struct handle *handle = (struct handle *)self;
    PyObject *folders;
    mtb_error error = {""};
    if (handle->tables) {
        PyErr_SetString(PyExc_RuntimeError, "a Tables is opened only once");
        return -1;
    }
    if (!PyArg_ParseTuple(arguments, "O!pdnnn", &PyTuple_Type, &folders, &handle->search,
                          &handle->seconds, &handle->memory, &handle->cache, &handle->threads))
        return -1;
    mtb_status status = open_folders(handle, folders, &error);
    if (status != MTB_OK) {
        if (!PyErr_Occurred())
            raise_status(status, *error.message ? error.message : mtb_strerror(status), NULL);
        return -1;
    }
    mtb_prober_set_search(handle->lookup, false);
    if (handle->cache >= 0)
        mtb_prober_set_cache(handle->lookup, (size_t)handle->cache);
    return 0;
}

void handle_free(PyObject *self)
{
    struct handle *handle = (struct handle *)self;
    for (struct loan *loan = handle->loans, *next; loan; loan = next) {
        next = loan->next;
        mtb_prober_free(loan->prober);
        PyMem_Free(loan);
    }
    mtb_prober_free(handle->lookup);
    mtb_tables_close(handle->tables);
    PyTypeObject *type = Py_TYPE(self);
    type->tp_free(self);
    Py_DECREF(type);
}

mtb_prober *handle_lookup(PyObject *self)
{
    mtb_prober *lookup = ((struct handle *)self)->lookup;
    if (!lookup)
        PyErr_SetString(PyExc_RuntimeError, "this Tables was not opened");
    return lookup;
}

PyObject *handle_cancel(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    for (struct loan *loan = ((struct handle *)self)->loans; loan; loan = loan->next)
        if (loan->is_out)
            mtb_prober_cancel(loan->prober);
    ((struct handle *)self)->cancels++;
    Py_RETURN_NONE;
}

PyObject *handle_count_cancels(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return PyLong_FromUnsignedLong(((struct handle *)self)->cancels);
}

/* An interpreter that is exiting ends each daemon thread that asks for the GIL. But the library's
 * other threads are using this one's stack, so it stops them and stays, as Python 3.14 has it do.
 */
static void stay_until_exit(void *prober)
{
    mtb_prober_cancel(prober);
    for (;;)
        pause();
}

static bool run_callbacks(struct loan *loan, const mtb_progress *progress)
{
    PyEval_RestoreThread(loan->thread);
    if (PyErr_CheckSignals() == 0 && progress && loan->progress)
        Py_XDECREF(PyObject_CallFunction(loan->progress, "KK", (unsigned long long)progress->done,
                                         (unsigned long long)progress->total));
    bool quiet = !PyErr_Occurred();
    loan->thread = PyEval_SaveThread();
    return quiet;
}

bool loan_may_go_on(struct loan *loan, const mtb_progress *progress)
{
    bool quiet;
    pthread_cleanup_push(stay_until_exit, loan->prober);
    quiet = run_callbacks(loan, progress);
    pthread_cleanup_pop(false);
    return quiet;
}

static bool on_progress(void *loan, const mtb_progress *progress)
{
    return loan_may_go_on(loan, progress);
}

static struct loan *new_loan(struct handle *handle)
{
    struct loan *loan = PyMem_Calloc(1, sizeof *loan);
    if (!loan || mtb_prober_new(handle->tables, &loan->prober) != MTB_OK) {
        PyMem_Free(loan);
        raise_status(MTB_NO_MEMORY, mtb_strerror(MTB_NO_MEMORY), NULL);
        return NULL;
    }
    if (handle->memory >= 0)
        mtb_prober_set_memory(loan->prober, (size_t)handle->memory);
    if (handle->cache >= 0)
        mtb_prober_set_cache(loan->prober, (size_t)handle->cache);
    mtb_prober_set_threads(loan->prober, (unsigned)handle->threads);
    mtb_prober_set_search(loan->prober, handle->search);
    mtb_prober_set_time_limit(loan->prober, handle->seconds);
    mtb_prober_set_progress(loan->prober, on_progress, loan);
    loan->next = handle->loans;
    return handle->loans = loan;
}

struct loan *loan_begin(PyObject *self)
{
    struct handle *handle = (struct handle *)self;
    struct loan *loan = handle->loans;
    while (loan && loan->is_out)
        loan = loan->next;
    if (!loan && (!handle_lookup(self) || !(loan = new_loan(handle))))
        return NULL;
    loan->is_out = true;
    loan->progress = NULL;
    mtb_prober_resume(loan->prober);
    loan->thread = PyEval_SaveThread();
    return loan;
}

bool loan_end(struct loan *loan, mtb_status status)
{
    PyEval_RestoreThread(loan->thread);
    if (status != MTB_OK && !PyErr_Occurred())
        raise_status(status, mtb_prober_error(loan->prober), mtb_prober_progress(loan->prober));
    loan->is_out = false;
    return !PyErr_Occurred();
}
