/* What zstd alone needs for the blocks of 3x4, to compress them all and to decode some. */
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

struct target {
    mtb_position position;
    const uint8_t *bytes; /* its block */
    size_t size;
};

/* Plies 6 to 12 in turn, so that a cache of one block never hits. */
static struct target choose_target(mtb_tables *tables, int turn, uint64_t *seed)
{
    const struct table *table = ply_table(tables, 6 + turn % 7);
    uint64_t index =
        DEFAULT_BLOCK_LENGTH + random_below(seed, table->header.count - DEFAULT_BLOCK_LENGTH);
    const uint8_t *entry = table->bytes + entry_offset(index >> table->block_shift);
    uint64_t start = entry_decode(entry - ENTRY_BYTES).end;
    struct target target = {.bytes = table->bytes + start, .size = entry_decode(entry).end - start};
    position_at(&table->index, index, &target.position);
    return target;
}

void measure_cold_probe(char **arguments)
{
    enum {
        PROBES = 7000
    };
    static struct target targets[PROBES];
    uint8_t planes[BLOCK_BYTES];
    uint64_t seed = 1;
    double probing = 0, decoding = 0;
    mtb_tables *tables;
    mtb_prober *prober;
    mtb_answer answer;
    ZSTD_DCtx *decoder = ZSTD_createDCtx();
    REQUIRE(decoder && mtb_tables_open(arguments[0], &tables, NULL) == MTB_OK);
    REQUIRE(mtb_prober_new(tables, &prober) == MTB_OK);
    mtb_prober_set_cache(prober, 0);
    for (int i = 0; i < PROBES; i++)
        targets[i] = choose_target(tables, i, &seed);
    for (int run = 0; run < 5; run++) {
        double started = clock_seconds();
        for (int i = 0; i < PROBES; i++)
            REQUIRE(mtb_margin(prober, &targets[i].position, &answer) == MTB_OK);
        keep_least(&probing, started);
        started = clock_seconds();
        for (int i = 0; i < PROBES; i++)
            REQUIRE(!ZSTD_isError(ZSTD_decompressDCtx(decoder, planes, sizeof planes,
                                                      targets[i].bytes, targets[i].size)));
        keep_least(&decoding, started);
    }
    printf("{\"seconds\":%g,\"zstd_seconds\":%g}\n", probing / PROBES, decoding / PROBES);
    ZSTD_freeDCtx(decoder);
    mtb_prober_free(prober);
    mtb_tables_close(tables);
}
