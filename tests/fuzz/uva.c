/* The UVa parser: each case is within the limits, and each refusal has a cause. */
#include "query/cli/stones/piles.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct piles piles;
    if (size == 0)
        return 0;
    uint8_t *text = copy_of(data, size);
    struct pile_reader reader = {.stream = fmemopen(text, size, "r")};
    mtb_error error = {""};
    mtb_status status;
    bool found;
    require(reader.stream);
    while ((status = read_case(&reader, &piles, &found, &error)) == MTB_OK && found)
        for (size_t i = 0; i < piles.count; i++)
            require(i < MTB_MAX_PILES && piles.sizes[i] <= INT64_MAX);
    require(status == MTB_OK || (status == MTB_BAD_INPUT && error.message[0]));
    require(fclose(reader.stream) == 0);
    free(text);
    return 0;
}
