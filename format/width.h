/* Arrays of values in memory are int16_t or int32_t, as the table's width says. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline int32_t value_at(const void *values, int width, size_t i)
{
    return width == 2 ? ((const int16_t *)values)[i] : ((const int32_t *)values)[i];
}

static inline void value_set(void *values, int width, size_t i, int32_t value)
{
    if (width == 2)
        ((int16_t *)values)[i] = (int16_t)value;
    else
        ((int32_t *)values)[i] = value;
}
