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

static void release_unless_in_use(struct handle *handle)
{
    for (struct lease *lease = handle->leases; lease; lease = lease->next)
        if (lease->is_out)
            return;
    for (struct lease *lease = handle->leases, *next; lease; lease = next) {
        next = lease->next;
        mtb_prober_free(lease->prober);
        PyMem_Free(lease);
    }
    mtb_prober_free(handle->lookup);
    mtb_tables_close(handle->tables);
    handle->leases = NULL;
    handle->lookup = NULL;
    handle->tables = NULL;
}

static bool open_lookup(struct handle *handle)
{
    mtb_error error = {""};
    mtb_status status = open_folders(handle, handle->folders, &error);
    if (status != MTB_OK) {
        release_unless_in_use(handle);
        if (!PyErr_Occurred())
            raise_status(status, *error.message ? error.message : mtb_strerror(status), NULL);
        return false;
    }
    mtb_prober_set_search(handle->lookup, handle->search);
    mtb_prober_cancel(handle->lookup);
    if (handle->cache >= 0)
        mtb_prober_set_cache(handle->lookup, (size_t)handle->cache);
    return true;
}

int handle_init(PyObject *self, PyObject *arguments, PyObject *Py_UNUSED(keywords))
{
    struct handle *handle = (struct handle *)self;
    PyObject *folders;
    if (handle->folders || handle->tables) {
        PyErr_SetString(PyExc_RuntimeError, "a Tables is opened only once");
        return -1;
    }
    if (!PyArg_ParseTuple(arguments, "O!pdnnn", &PyTuple_Type, &folders, &handle->search,
                          &handle->seconds, &handle->memory, &handle->cache, &handle->threads))
        return -1;
    Py_INCREF(folders);
    handle->folders = folders;
    return 0;
}

PyObject *handle_close(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    Py_CLEAR(((struct handle *)self)->folders);
    release_unless_in_use((struct handle *)self);
    Py_RETURN_NONE;
}

void handle_free(PyObject *self)
{
    Py_DECREF(handle_close(self, NULL));
    PyTypeObject *type = Py_TYPE(self);
    type->tp_free(self);
    Py_DECREF(type);
}

mtb_prober *handle_lookup(PyObject *self)
{
    struct handle *handle = (struct handle *)self;
    if (!handle->folders) {
        refuse("this Tables is closed");
        return NULL;
    }
    return handle->lookup || open_lookup(handle) ? handle->lookup : NULL;
}

PyObject *handle_open(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    if (!handle_lookup(self))
        return NULL;
    Py_RETURN_NONE;
}

PyObject *handle_cancel(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    for (struct lease *lease = ((struct handle *)self)->leases; lease; lease = lease->next)
        if (lease->is_out)
            mtb_prober_cancel(lease->prober);
    ((struct handle *)self)->cancels++;
    Py_RETURN_NONE;
}

PyObject *handle_count_cancels(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return PyLong_FromUnsignedLong(((struct handle *)self)->cancels);
}

/* An interpreter that is exiting ends each daemon thread that asks for the GIL. But the library's
 * other threads are using this one's stack, so it stops them and stays, as Python 3.14 has it
 * do. */
static void stay_until_exit(void *prober)
{
    mtb_prober_cancel(prober);
    for (;;)
        pause();
}

static bool run_callbacks(struct lease *lease, const mtb_progress *progress)
{
    PyEval_RestoreThread(lease->thread);
    if (PyErr_CheckSignals() == 0 && progress && lease->progress)
        Py_XDECREF(PyObject_CallFunction(lease->progress, "KK", (unsigned long long)progress->done,
                                         (unsigned long long)progress->total));
    bool quiet = !PyErr_Occurred();
    lease->thread = PyEval_SaveThread();
    return quiet;
}

bool lease_may_go_on(struct lease *lease, const mtb_progress *progress)
{
    bool quiet;
    pthread_cleanup_push(stay_until_exit, lease->prober);
    quiet = run_callbacks(lease, progress);
    pthread_cleanup_pop(false);
    return quiet;
}

static bool on_progress(void *lease, const mtb_progress *progress)
{
    return lease_may_go_on(lease, progress);
}

static struct lease *new_lease(struct handle *handle)
{
    struct lease *lease = PyMem_Calloc(1, sizeof *lease);
    if (!lease || mtb_prober_new(handle->tables, &lease->prober) != MTB_OK) {
        PyMem_Free(lease);
        raise_status(MTB_NO_MEMORY, mtb_strerror(MTB_NO_MEMORY), NULL);
        return NULL;
    }
    if (handle->memory >= 0)
        mtb_prober_set_memory(lease->prober, (size_t)handle->memory);
    if (handle->cache >= 0)
        mtb_prober_set_cache(lease->prober, (size_t)handle->cache);
    mtb_prober_set_threads(lease->prober, (unsigned)handle->threads);
    mtb_prober_set_search(lease->prober, handle->search);
    mtb_prober_set_time_limit(lease->prober, handle->seconds);
    mtb_prober_set_progress(lease->prober, on_progress, lease);
    lease->handle = handle;
    lease->next = handle->leases;
    return handle->leases = lease;
}

struct lease *lease_begin(PyObject *self)
{
    struct handle *handle = (struct handle *)self;
    if (!handle_lookup(self))
        return NULL;
    struct lease *lease = handle->leases;
    while (lease && lease->is_out)
        lease = lease->next;
    if (!lease && !(lease = new_lease(handle)))
        return NULL;
    lease->is_out = true;
    lease->progress = NULL;
    mtb_prober_resume(lease->prober);
    lease->thread = PyEval_SaveThread();
    return lease;
}

struct lease *lease_with_progress(PyObject *self, PyObject *progress)
{
    struct lease *lease = lease_begin(self);
    if (lease && progress != Py_None)
        lease->progress = progress;
    return lease;
}

bool lease_end(struct lease *lease, mtb_status status)
{
    PyEval_RestoreThread(lease->thread);
    if (status != MTB_OK && !PyErr_Occurred())
        raise_status(status, mtb_prober_error(lease->prober), mtb_prober_progress(lease->prober));
    lease->is_out = false;
    if (!lease->handle->folders)
        release_unless_in_use(lease->handle);
    return !PyErr_Occurred();
}
