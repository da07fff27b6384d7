#include "query/search/fills.h"

#include <stdlib.h>
#include <string.h>

/* While lists are built, a fill is a word with four bits for each slot. */
static int pick_in(uint64_t fill, int slot)
{
    return (int)(fill >> (4 * slot) & 15);
}

/* Adds a slot that holds `pick`. Later slots and picks move up by one. */
static uint64_t with_slot(uint64_t fill, int slots, int slot, int pick)
{
    uint64_t result = (uint64_t)pick << (4 * slot);
    for (int i = 0; i < slots; i++) {
        int old = pick_in(fill, i);
        result |= (uint64_t)(old + (old >= pick)) << (4 * (i + (i >= slot)));
    }
    return result;
}

static void lay_out(const uint64_t *list, size_t count, int slots, int lane_bytes, size_t batches,
                    uint8_t *shuffles)
{
    const uint8_t zero = 0x80; /* as an index, on every instruction set */
    bool whole = fetches_lanes(slots, lane_bytes);
    for (size_t i = 0; i < batches * BATCH; i++) {
        int fill = (int)(i % BATCH), run = fill % lane_bytes;
        uint8_t *lane =
            shuffles + i / BATCH * batch_bytes(slots, lane_bytes) + run * BATCH + (fill - run);
        uint64_t picks = list[i % count];
        for (int slot = 0; slot < slots; slot++, lane += lane_bytes * BATCH) {
            int pick = pick_in(picks, slot);
            for (int byte = 0; byte < lane_bytes; byte++)
                lane[byte] = whole ? (uint8_t)(pick * lane_bytes + byte) : zero;
            if (!whole)
                lane[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? lane_bytes - 1 : 0] = (uint8_t)pick;
        }
    }
}

/* An odd one out is answered by the one before it. */
static int neighbour(int i, int count)
{
    return (i ^ 1) < count ? i ^ 1 : i - 1;
}

/* The middle one is answered by the one after it. */
static int mirror(int i, int count)
{
    return count - 1 - i == i ? i + 1 : count - 1 - i;
}

/* Adds a move and the rule's reply. */
static uint64_t with_exchange(uint64_t fill, int slots, int move, enum reply reply)
{
    int slot = move / slots, reply_slot = neighbour(slot, slots);
    int pick = move % slots, reply_pick = (reply == MIRROR ? mirror : neighbour)(pick, slots);
    fill = with_slot(fill, slots - 2, reply_slot - (reply_slot > slot),
                     reply_pick - (reply_pick > pick));
    return with_slot(fill, slots - 1, slot, pick);
}

/* Scrambled order, so that a batch is a fair sample and a failing proof fails early. The odd
 * multiplier keeps distinct fills distinct. */
static int compare_scrambled(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a * UINT64_C(0x9E3779B97F4A7C15);
    uint64_t y = *(const uint64_t *)b * UINT64_C(0x9E3779B97F4A7C15);
    return (x > y) - (x < y);
}

struct fill_list {
    uint64_t *fills; /* NULL when out of memory */
    size_t count;
};

/* The pairing's fills, from those of two slots fewer. */
static struct fill_list extend(struct fill_list shorter, int slots, enum reply reply)
{
    /* With no odd one out, the order of the exchanges does not matter: start with slot 0. */
    int moves = slots % 2 ? slots * slots : slots;
    size_t listed = 0;
    struct fill_list list = {malloc(shorter.count * (size_t)moves * sizeof *list.fills), 1};
    if (!list.fills)
        return list;
    for (size_t i = 0; i < shorter.count; i++)
        for (int move = 0; move < moves; move++)
            list.fills[listed++] = with_exchange(shorter.fills[i], slots, move, reply);
    qsort(list.fills, listed, sizeof *list.fills, compare_scrambled);
    for (size_t i = 1; i < listed; i++)
        if (list.fills[i] != list.fills[list.count - 1])
            list.fills[list.count++] = list.fills[i];
    return list;
}

static struct fill_list list_pairing(int slots, enum reply reply)
{
    struct fill_list list = {calloc(1, sizeof *list.fills), 1};
    for (int n = slots % 2 + 2; list.fills && n <= slots; n += 2) {
        struct fill_list shorter = list;
        list = extend(shorter, n, reply);
        free(shorter.fills);
    }
    return list;
}

static void find_follows(struct fill_list list, struct fill_list shorter, int slots,
                         enum reply reply, slot_moves *follows)
{
    for (int move = 0; move < slots * slots; move++) {
        for (size_t i = 0; i < shorter.count; i++) {
            uint64_t fill = with_exchange(shorter.fills[i], slots, move, reply);
            const uint64_t *found =
                bsearch(&fill, list.fills, list.count, sizeof fill, compare_scrambled);
            follows[found - list.fills] |= (slot_moves)1 << move;
        }
    }
}

bool pairing_init(struct pairing *pairing, int slots, enum reply reply, int lane_bytes)
{
    struct fill_list shorter = list_pairing(slots - 2, reply);
    struct fill_list list = shorter.fills ? extend(shorter, slots, reply) : shorter;
    pairing->batches = (list.count + BATCH - 1) / BATCH;
    pairing->shuffles = aligned_alloc(BATCH, pairing->batches * batch_bytes(slots, lane_bytes));
    pairing->follows = calloc(pairing->batches * BATCH, sizeof *pairing->follows);
    bool ready = list.fills && pairing->shuffles && pairing->follows;
    if (ready) {
        lay_out(list.fills, list.count, slots, lane_bytes, pairing->batches, pairing->shuffles);
        find_follows(list, shorter, slots, reply, pairing->follows);
    } else {
        pairing_free(pairing);
    }
    free(shorter.fills);
    free(list.fills);
    return ready;
}

void pairing_free(struct pairing *pairing)
{
    free(pairing->shuffles);
    free(pairing->follows);
    *pairing = (struct pairing){0};
}

/* The fills of one parity. Giving slot 0 the pick p takes p swaps. */
static size_t list_permutations(int slots, int parity, uint64_t *list)
{
    if (slots == 1) {
        list[0] = 0;
        return parity == 0;
    }
    size_t count = 0;
    for (int pick = 0; pick < slots; pick++) {
        size_t end = count + list_permutations(slots - 1, (parity + pick) % 2, list + count);
        for (; count < end; count++)
            list[count] = with_slot(list[count], slots - 1, 0, pick);
    }
    return count;
}

/* Any two placements of a fill are a move and an answer that leave it. */
static void add_answers(uint64_t fill, uint8_t answers[2][ENDGAME_MOVE_BYTES])
{
    for (int slot = 0; slot < ENDGAME_EMPTIES; slot++) {
        int pick = pick_in(fill, slot);
        for (int other = 0; other < ENDGAME_EMPTIES - 1; other++) {
            int other_pick = pick_in(fill, other + (other >= slot));
            int answer = other * 4 + other_pick - (other_pick > pick);
            answers[answer / 8][slot * ENDGAME_EMPTIES + pick] |= (uint8_t)(1 << answer % 8);
        }
    }
}

void endgame_init(struct endgame *endgame, int lane_bytes)
{
    uint64_t list[BATCH];
    size_t count = list_permutations(ENDGAME_EMPTIES, 0, list);
    lay_out(list, count, ENDGAME_EMPTIES, lane_bytes, 1, endgame->shuffles);
    for (size_t first = 0; first < count; first += 4) {
        uint8_t(*sets)[2][ENDGAME_MOVE_BYTES] = endgame->answers[first / 4];
        memset(sets[0], 0, sizeof *sets);
        for (unsigned set = 1; set < 16; set++) {
            memcpy(sets[set], sets[set & (set - 1)], sizeof *sets);
            add_answers(list[first + __builtin_ctz(set)], sets[set]);
        }
    }
}
