#include "handle.h"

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
    if (!PyArg_ParseTuple(arguments, "O!pdnn", &PyTuple_Type, &folders, &handle->search,
                          &handle->seconds, &handle->memory, &handle->cache))
        return -1;
    mtb_status status = open_folders(handle, folders, &error);
    if (status != MTB_OK) {
        if (!PyErr_Occurred())
            raise_status(status, *error.message ? error.message : mtb_strerror(status), NULL);
        return -1;
    }
    mtb_prober_set_search(handle->lookup, false);
    mtb_prober_set_cache(handle->lookup, (size_t)handle->cache);
    return 0;
}

void handle_free(PyObject *self)
{
    struct handle *handle = (struct handle *)self;
    for (struct loan *loan = handle->idle, *next; loan; loan = next) {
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

bool loan_may_go_on(struct loan *loan)
{
    PyEval_RestoreThread(loan->thread);
    bool quiet = PyErr_CheckSignals() == 0;
    loan->thread = PyEval_SaveThread();
    return quiet;
}

/* A search reports once as it starts. Waiting for the GIL then would slow the many short ones. */
static bool on_progress(void *loan, const mtb_progress *progress)
{
    return progress->seconds < 0.05 || loan_may_go_on(loan);
}

static struct loan *new_loan(const struct handle *handle)
{
    struct loan *loan = PyMem_Calloc(1, sizeof *loan);
    if (!loan || mtb_prober_new(handle->tables, &loan->prober) != MTB_OK) {
        PyMem_Free(loan);
        raise_status(MTB_NO_MEMORY, mtb_strerror(MTB_NO_MEMORY), NULL);
        return NULL;
    }
    mtb_prober_set_search(loan->prober, handle->search);
    mtb_prober_set_time_limit(loan->prober, handle->seconds);
    mtb_prober_set_memory(loan->prober, (size_t)handle->memory);
    mtb_prober_set_cache(loan->prober, (size_t)handle->cache);
    mtb_prober_set_progress(loan->prober, on_progress, loan);
    return loan;
}

struct loan *loan_begin(PyObject *self)
{
    struct handle *handle = (struct handle *)self;
    struct loan *loan = handle->idle;
    if (loan)
        handle->idle = loan->next;
    else if (!handle_lookup(self) || !(loan = new_loan(handle)))
        return NULL;
    loan->thread = PyEval_SaveThread();
    return loan;
}

bool loan_end(PyObject *self, struct loan *loan, mtb_status status)
{
    struct handle *handle = (struct handle *)self;
    PyEval_RestoreThread(loan->thread);
    if (status != MTB_OK && !PyErr_Occurred())
        raise_status(status, mtb_prober_error(loan->prober), mtb_prober_progress(loan->prober));
    loan->next = handle->idle;
    handle->idle = loan;
    return !PyErr_Occurred();
}
