#include "generator/parallel/pages.h"

#include <sys/mman.h>

#include "base/os/program/program.h"

struct pages pages_new(size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED)
        return (struct pages){0};
    /* Small buffers go without, because a huge page is held whole once touched. */
    if (size >= 16 << 20)
        memory_prefer_huge_pages(bytes, size);
    return (struct pages){bytes, size};
}

void pages_free(struct pages *pages)
{
    if (pages->bytes)
        (void)munmap(pages->bytes, pages->size);
    *pages = (struct pages){0};
}
