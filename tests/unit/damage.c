/* Damaged and forged tables: each is refused with the right error, and none gives a wrong
 * answer. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/bytes.h"
#include "format/table.h"
#include "query/store/files.h"
#include "tests/support/forge.h"
#include "tests/unit/suites.h"

static const char TWO_BLOCKS[] = "tests/formats/v1/2x4/ply-06.mtb";

/* Copies the bytes, so that the sanitizer sees any read past their end. */
static mtb_status check_bytes(const uint8_t *bytes, size_t size, mtb_error *error)
{
    uint8_t *copy = malloc(size + !size);
    struct table *table = NULL;
    EXPECT(copy);
    memcpy(copy, bytes, size);
    mtb_status status = table_new(
        "the-file", (struct storage){STORED_BY_CALLER, {.size = size}, copy}, &table, error);
    if (status == MTB_OK)
        status = table_check(table, error);
    EXPECT(status == MTB_OK || strstr(error->message, "the-file"));
    table_close(table);
    free(copy);
    return status;
}

START_TEST(any_changed_byte_and_any_truncation_is_caught)
{
    static const char *const FILES[] = {TWO_BLOCKS, "tests/formats/v1/1x8/ply-04.mtb",
                                        "tables/stones.mtb"};
    size_t size;
    mtb_error error;
    uint8_t *file = read_file(FILES[_i], &size);
    ASSERT_OK(check_bytes(file, size, &error));
    ck_assert_int_eq(check_bytes(file, size + 1, &error), MTB_CORRUPT);
    for (size_t at = 0; at < size; at++) {
        file[at] ^= (uint8_t)(1U << at % 8);
        EXPECT(check_bytes(file, size, &error) == (at < 8 ? MTB_NOT_A_TABLE : MTB_CORRUPT));
        file[at] ^= (uint8_t)(1U << at % 8);
        EXPECT(check_bytes(file, at, &error) == (at == 0 ? MTB_NOT_A_TABLE : MTB_CORRUPT));
    }
    free(file);
}

START_TEST(a_probe_of_a_damaged_table_is_right_or_refused)
{
    size_t size;
    uint8_t *file = read_file(TWO_BLOCKS, &size);
    mtb_prober *sound = generated_tables();
    uint64_t seed = 9;
    int answered = 0, refused = 0;
    for (size_t at = HEADER_BYTES; at < size; at += at < 128 ? 1 : 13) {
        mtb_tables *tables;
        mtb_prober *prober;
        mtb_answer answer;
        mtb_position position = random_position(&seed, (mtb_board){2, 4}, 6);
        file[at] ^= 0xFF;
        EXPECT(mtb_tables_new(&tables) == MTB_OK && mtb_prober_new(tables, &prober) == MTB_OK);
        EXPECT(mtb_tables_add_memory(tables, "the-file", file, size, NULL) == MTB_OK);
        mtb_status status = mtb_margin(prober, &position, &answer);
        EXPECT(status == MTB_OK ? answer.margin == margin_of(sound, &position)
                                : status == MTB_CORRUPT);
        ++*(status == MTB_OK ? &answered : &refused);
        mtb_prober_free(prober);
        mtb_tables_close(tables);
        file[at] ^= 0xFF;
    }
    ck_assert(answered > 0 && refused > 0);
    free(file);
}

/* As `cp` does to the file that it overwrites. */
START_TEST(a_table_that_is_cut_short_in_use_is_an_error)
{
    char path[] = "/tmp/mtb-XXXXXX";
    size_t size;
    uint8_t *bytes = read_file("tables/3x3/ply-07.mtb", &size), planes[4 * DEFAULT_BLOCK_LENGTH];
    int file = mkstemp(path);
    ck_assert_int_eq(write(file, bytes, size), size);
    struct table *table;
    mtb_error error;
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    ASSERT_OK(table_open(path, path, NULL, false, &table, NULL));
    ASSERT_OK(table_read_block(table, zstd, 0, planes, NULL));
    ck_assert(unlink(path) == 0 && ftruncate(file, (off_t)size / 2 * _i) == 0 && close(file) == 0);
    ck_assert_int_eq(table_read_block(table, zstd, 20, planes, &error), MTB_CORRUPT);
    ASSERT_CONTAINS(error.message, path);
    ASSERT_CONTAINS(error.message, "cut short");
    ZSTD_freeDCtx(zstd);
    table_close(table);
    free(bytes);
}

static const struct {
    int at, size;
    uint64_t value;
    mtb_status status;
    const char *message;
} FORGERIES[] = {
    {8, 2, 2, MTB_UNSUPPORTED, "version 2 is newer"},
    {8, 2, 0, MTB_CORRUPT, "version 0"},
    {10, 1, 3, MTB_UNSUPPORTED, "kind 3"},
    {11, 1, 2, MTB_UNSUPPORTED, "encoding 2"},
    {10, 1, 2, MTB_CORRUPT, "board or ply"},
    {12, 1, 9, MTB_CORRUPT, "board or ply"},
    {14, 1, 9, MTB_CORRUPT, "board or ply"},
    {15, 1, 4, MTB_CORRUPT, "width"},
    {16, 8, UINT64_MAX, MTB_CORRUPT, "count"},
    {24, 4, 0, MTB_CORRUPT, "block length"},
    {24, 4, 1U << 31, MTB_CORRUPT, "block length"},
    {24, 4, 8191, MTB_CORRUPT, "block length"},
    {24, 4, 1024, MTB_CORRUPT, "directory"},
    {32, 8, UINT64_MAX, MTB_CORRUPT, "truncated"},
    {40, 8, 1, MTB_CORRUPT, "content hash"},
    {48, 8, 1, MTB_OK, ""},
    {64, 8, UINT64_MAX, MTB_CORRUPT, "directory"},
    {64, 8, 70, MTB_CORRUPT, "directory"},
    {64, 8, 97, MTB_CORRUPT, "right size"},
    {80, 8, 1 << 20, MTB_CORRUPT, "directory"},
    {96, 4, 0x184D2A50, MTB_CORRUPT, "right size"}, /* a skippable frame */
    {101, 2, 0xFFFF, MTB_CORRUPT, "right size"},    /* the size that the frame states */
};

START_TEST(forged_fields_are_refused)
{
    size_t size;
    mtb_error error = {""};
    uint8_t *file = read_file(TWO_BLOCKS, &size);
    store_le(file + FORGERIES[_i].at, FORGERIES[_i].size, FORGERIES[_i].value);
    repair_checksums(file, size);
    ck_assert_int_eq(check_bytes(file, size, &error), FORGERIES[_i].status);
    ASSERT_CONTAINS(error.message, FORGERIES[_i].message);
    free(file);
}

START_TEST(a_small_file_cannot_claim_a_huge_ply)
{
    uint8_t file[256] = {0};
    mtb_error error;
    struct header header = header_for_ply((mtb_board){4, 4}, 13, 1);
    header.file_length = sizeof file;
    header_encode(&header, file);
    ck_assert_int_eq(check_bytes(file, sizeof file, &error), MTB_CORRUPT);
    ASSERT_CONTAINS(error.message, "file length");
}

/* The version 1 tables, with one of them replaced by a forgery with one value changed. */
static mtb_prober *with_one_value_changed(struct table_id id, uint64_t index, int32_t change,
                                          uint8_t **file)
{
    static int16_t narrow[2 * DEFAULT_BLOCK_LENGTH];
    static int32_t values[2 * DEFAULT_BLOCK_LENGTH];
    char path[64];
    struct table *table;
    uint64_t hash = 0;
    size_t size;
    (void)snprintf(path, sizeof path, "tests/formats/v1/%s", table_name(id).text);
    ASSERT_OK(table_open(path, path, &id, false, &table, NULL));
    struct header header = table->header;
    ASSERT_OK(table_check_blocks(table, 0, header_blocks(&header), narrow, &hash, NULL));
    table_close(table);
    for (uint64_t i = 0; i < header.count; i++)
        values[i] = narrow[i] + (i == index ? change : 0);
    header.block_length = MIN_BLOCK_LENGTH;
    ck_assert_ptr_nonnull(*file = forge_table(header, values, &size));
    mtb_tables *tables;
    ASSERT_OK(mtb_tables_open("tests/formats/v1", &tables, NULL));
    ASSERT_OK(mtb_tables_add_memory(tables, "forgery", *file, size, NULL));
    return prober_for(tables);
}

static bool note_forgery(void *context, const mtb_report *report)
{
    if (strcmp(report->path, "forgery") == 0)
        *(mtb_report *)context = *report;
    return true;
}

START_TEST(only_a_deep_check_catches_one_wrong_value)
{
    const mtb_board board = {2, 4};
    const struct table_id ids[] = {ply_id(board, 0), ply_id(board, 6), ply_id(board, 8),
                                   stones_id()};
    const uint64_t indexes[] = {0, 9000, 839, 22};
    uint8_t *file;
    mtb_report report = {0};
    mtb_prober *prober = with_one_value_changed(ids[_i], indexes[_i], 1, &file);
    ASSERT_OK(mtb_verify(prober, MTB_CHECK_BYTES, 0, note_forgery, &report));
    ck_assert_int_eq(report.passed, MTB_CHECK_BYTES);
    ck_assert_int_eq(mtb_verify(prober, MTB_CHECK_DEEP, 0, note_forgery, &report), MTB_CORRUPT);
    ck_assert_int_eq(report.status, MTB_CORRUPT);
    ASSERT_CONTAINS(mtb_prober_error(prober), "wrong value");
    free(file);
}

START_TEST(the_content_hash_does_not_depend_on_the_block_length)
{
    uint8_t *forged;
    size_t size;
    uint8_t *original = read_file(TWO_BLOCKS, &size);
    mtb_report report = {0};
    mtb_prober *prober = with_one_value_changed(ply_id((mtb_board){2, 4}, 6), 0, 0, &forged);
    ASSERT_OK(mtb_verify(prober, MTB_CHECK_DEEP, 0, note_forgery, &report));
    ck_assert_int_eq(report.passed, MTB_CHECK_DEEP);
    ck_assert_uint_eq(report.content_hash, load_le(original + 40, 8));
    free(original);
    free(forged);
}

START_TEST(impossible_values_are_refused_when_used)
{
    uint8_t *files[3];
    mtb_position empty = position_of("2x4");
    mtb_answer answer;
    uint32_t values[23];
    mtb_prober *out_of_range = with_one_value_changed(ply_id(empty.board, 0), 0, 30000, &files[0]);
    ck_assert_int_eq(mtb_margin(out_of_range, &empty, &answer), MTB_CORRUPT);
    mtb_prober *unreachable = with_one_value_changed(ply_id(empty.board, 0), 0, 1, &files[1]);
    ck_assert_int_eq(mtb_best(unreachable, &empty, 0, &answer), MTB_CORRUPT);
    mtb_prober *not_rising = with_one_value_changed(stones_id(), 22, -1, &files[2]);
    ck_assert_int_eq(mtb_grundy(not_rising, values, 23), MTB_CORRUPT);
    for (int i = 0; i < COUNT(files); i++)
        free(files[i]);
}

void add_damage_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_changed_byte_and_any_truncation_is_caught, 0, 3);
    tcase_add_test(tests, a_probe_of_a_damaged_table_is_right_or_refused);
    tcase_add_loop_test(tests, a_table_that_is_cut_short_in_use_is_an_error, 0, 2);
    tcase_add_loop_test(tests, forged_fields_are_refused, 0, COUNT(FORGERIES));
    tcase_add_test(tests, a_small_file_cannot_claim_a_huge_ply);
    tcase_add_loop_test(tests, only_a_deep_check_catches_one_wrong_value, 0, 4);
    tcase_add_test(tests, the_content_hash_does_not_depend_on_the_block_length);
    tcase_add_test(tests, impossible_values_are_refused_when_used);
}
