/* Table files that lie, with valid checksums, to reach the checks behind those. */
#pragma once

#include "format/header.h"

/* Makes every checksum that can be found match the bytes as they are. */
void repair_checksums(uint8_t *file, size_t size);

/* Encodes any values as a whole file, for the caller to free; NULL on failure. */
uint8_t *forge_table(struct header header, const int32_t *values, size_t *size);
