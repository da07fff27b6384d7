#include "query/search/fills.h"

#include <stdlib.h>
#include <string.h>

/* While lists are built, a fill is a word with four bits for each slot. */
static int rank_in(uint64_t fill, int slot)
{
    return (int)(fill >> (4 * slot) & 15);
}

/* Adds a slot that holds `rank`. Later slots and ranks move up by one. */
static uint64_t with_slot(uint64_t fill, int slots, int slot, int rank)
{
    uint64_t result = (uint64_t)rank << (4 * slot);
    for (int i = 0; i < slots; i++) {
        int old = rank_in(fill, i);
        result |= (uint64_t)(old + (old >= rank)) << (4 * (i + (i >= slot)));
    }
    return result;
}

/* Adds a move and the rule's reply. An odd slot or number out is answered by its neighbour. */
static uint64_t with_exchange(uint64_t fill, int slots, int slot, int rank)
{
    int reply_slot = (slot ^ 1) < slots ? slot ^ 1 : slot - 1;
    int reply_rank = slots - 1 - rank == rank ? rank + 1 : slots - 1 - rank;
    fill = with_slot(fill, slots - 2, reply_slot - (reply_slot > slot),
                     reply_rank - (reply_rank > rank));
    return with_slot(fill, slots - 1, slot, rank);
}

/* Scrambled order, so that a batch is a fair sample and a failing proof fails early. The odd
 * multiplier keeps distinct fills distinct. */
static int compare_scrambled(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a * UINT64_C(0x9E3779B97F4A7C15);
    uint64_t y = *(const uint64_t *)b * UINT64_C(0x9E3779B97F4A7C15);
    return (x > y) - (x < y);
}

/* The pairing's fills, from those of two slots fewer. */
static uint64_t *extend(const uint64_t *shorter, size_t shorter_count, int slots, size_t *count)
{
    /* With no odd one out, the order of the exchanges does not matter: start with slot 0. */
    int moves = slots % 2 ? slots * slots : slots;
    size_t listed = 0;
    uint64_t *list = malloc(shorter_count * (size_t)moves * sizeof *list);
    if (!list)
        return NULL;
    for (size_t i = 0; i < shorter_count; i++)
        for (int move = 0; move < moves; move++)
            list[listed++] = with_exchange(shorter[i], slots, move / slots, move % slots);
    qsort(list, listed, sizeof *list, compare_scrambled);
    *count = 1;
    for (size_t i = 1; i < listed; i++)
        if (list[i] != list[*count - 1])
            list[(*count)++] = list[i];
    return list;
}

static uint64_t *list_pairing(int slots, size_t *count)
{
    uint64_t *list = calloc(1, sizeof *list);
    *count = 1;
    for (int n = slots % 2 + 2; list && n <= slots; n += 2) {
        uint64_t *shorter = list;
        list = extend(shorter, *count, n, count);
        free(shorter);
    }
    return list;
}

static void lay_out(const uint64_t *list, size_t count, int slots, size_t batches, uint8_t *ranks)
{
    for (size_t batch = 0; batch < batches; batch++)
        for (int slot = 0; slot < slots; slot++)
            for (size_t i = 0; i < BATCH; i++)
                *ranks++ = (uint8_t)rank_in(list[(batch * BATCH + i) % count], slot);
}

static bool fill_in(struct pairing *pairing, int slots, const uint64_t *list, size_t count,
                    const uint64_t *shorter, size_t shorter_count)
{
    pairing->batches = (count + BATCH - 1) / BATCH;
    pairing->moves = (size_t)(slots * slots + 3) / 4 * 4;
    pairing->ranks = aligned_alloc(BATCH, pairing->batches * BATCH * (size_t)slots);
    pairing->follows = calloc(pairing->batches * pairing->moves, sizeof *pairing->follows);
    if (!pairing->ranks || !pairing->follows)
        return false;
    lay_out(list, count, slots, pairing->batches, pairing->ranks);
    for (int move = 0; move < slots * slots; move++) {
        for (size_t i = 0; i < shorter_count; i++) {
            uint64_t fill = with_exchange(shorter[i], slots, move / slots, move % slots);
            const uint64_t *found = bsearch(&fill, list, count, sizeof fill, compare_scrambled);
            size_t at = (size_t)(found - list);
            pairing->follows[at / BATCH * pairing->moves + (size_t)move] |= UINT64_C(1)
                                                                            << at % BATCH;
        }
    }
    return true;
}

bool pairing_init(struct pairing *pairing, int slots)
{
    size_t count, shorter_count;
    uint64_t *shorter = list_pairing(slots - 2, &shorter_count);
    uint64_t *list = shorter ? extend(shorter, shorter_count, slots, &count) : NULL;
    bool ready = list && fill_in(pairing, slots, list, count, shorter, shorter_count);
    free(shorter);
    free(list);
    if (!ready)
        pairing_free(pairing);
    return ready;
}

void pairing_free(struct pairing *pairing)
{
    free(pairing->ranks);
    free(pairing->follows);
    *pairing = (struct pairing){0};
}

/* The fills of one parity in lexical order. Giving slot 0 rank r takes r swaps. */
static size_t list_permutations(int slots, int parity, uint64_t *list)
{
    if (slots == 1) {
        list[0] = 0;
        return parity == 0;
    }
    size_t count = 0;
    for (int rank = 0; rank < slots; rank++) {
        size_t end = count + list_permutations(slots - 1, (parity + rank) % 2, list + count);
        for (; count < end; count++)
            list[count] = with_slot(list[count], slots - 1, 0, rank);
    }
    return count;
}

static uint64_t fills_with_move(const uint64_t *list, size_t count, int slot, int rank)
{
    uint64_t mask = 0;
    for (size_t i = 0; i < count; i++)
        mask |= (uint64_t)(rank_in(list[i], slot) == rank) << i;
    return mask;
}

void endgame_init(struct endgame *endgame)
{
    enum {
        N = ENDGAME_EMPTIES
    };
    memset(endgame, 0, sizeof *endgame);
    for (int parity = 0; parity < 2; parity++) {
        uint64_t list[BATCH];
        size_t count = list_permutations(N, parity, list);
        lay_out(list, count, N, 1, endgame->ranks[parity][0]);
        for (int move = 0; move < N * N; move++)
            endgame->leaves[move][parity] = fills_with_move(list, count, move / N, move % N);
        count = list_permutations(N - 1, parity, list);
        for (int move = 0; move < 16; move++) {
            uint64_t others = ~fills_with_move(list, count, move / 4, move % 4) & 0xFFF;
            endgame->mover_wins[parity][0] = true;
            for (uint64_t lost = others; lost; lost = (lost - 1) & others)
                endgame->mover_wins[parity][lost] = true;
        }
    }
}
