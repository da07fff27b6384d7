/* The time that zstd alone needs to compress every block of 3x4. */
#include "query/store/tables.h"
#include "tests/bench/bench.h"

static const mtb_board BOARD = {3, 4};

enum {
    BLOCK_BYTES = 2 * DEFAULT_BLOCK_LENGTH,
    SPAN_BLOCKS = 256 /* decoded, untimed, just before they are compressed: as warm as in mtb-gen */
};

static const struct table *ply_table(mtb_tables *tables, int ply)
{
    const struct table *table;
    REQUIRE(tables_find(tables, ply_id(BOARD, ply), &table, NULL) == MTB_OK && table);
    return table;
}

/* Every thread of a team calls this. */
static void compress_table(const struct table *table, double *seconds)
{
    static uint8_t planes[SPAN_BLOCKS][BLOCK_BYTES];
    static double started;
    uint8_t bytes[2 * BLOCK_BYTES];
    ZSTD_CCtx *compressor = ZSTD_createCCtx();
    ZSTD_DCtx *decoder = ZSTD_createDCtx();
    REQUIRE(compressor && decoder);
    for (uint64_t first = 0, blocks = header_blocks(&table->header); first < blocks;
         first += SPAN_BLOCKS) {
        size_t count = smaller(SPAN_BLOCKS, blocks - first), size;
#pragma omp for
        for (size_t i = 0; i < count; i++)
            REQUIRE(table_read_block(table, decoder, first + i, planes[i], NULL) == MTB_OK);
#pragma omp single
        started = clock_seconds();
#pragma omp for schedule(dynamic)
        for (size_t i = 0; i < count; i++)
            REQUIRE(block_compress(compressor, &table->header, first + i, planes[i], bytes,
                                   &size) == MTB_OK);
#pragma omp single
        *seconds += clock_seconds() - started;
    }
    ZSTD_freeCCtx(compressor);
    ZSTD_freeDCtx(decoder);
}

void measure_zstd(char **arguments)
{
    mtb_tables *tables;
    double seconds = 0;
    REQUIRE(mtb_tables_open(arguments[0], &tables, NULL) == MTB_OK);
#pragma omp parallel num_threads(number_in(arguments[1]))
    for (int ply = 0; ply <= board_cells(BOARD); ply++)
        compress_table(ply_table(tables, ply), &seconds);
    printf("{\"seconds\":%g}\n", seconds);
    mtb_tables_close(tables);
}
